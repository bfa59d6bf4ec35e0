// Keys, clicks and touches.

/** These work the page or the browser, and play nothing. */
const FOR_THE_BROWSER = /^(Tab|Escape|F\d+|Shift|Control|Alt|AltGraph|Meta|OS|ContextMenu|Audio.*|Media.*|Browser.*|Brightness.*)$/;
/** These work a control that has the focus. */
const FOR_A_CONTROL = /^( |Enter|Arrow.*|Home|End|Page.*)$/;

/**
 * @param {HTMLElement} picture
 * @param {import("./clock.js").Clock} clock
 * @param {(event: import("./types").PageEvent) => void} play
 */
export function listenToHands(picture, clock, play) {
  addEventListener("keydown", (event) => {
    const { key, code, target } = event;
    const isOnControl = target instanceof Element && target.matches("button, input, select, summary, a");
    if (event.ctrlKey || event.metaKey || event.altKey || FOR_THE_BROWSER.test(key)) return;
    if (isOnControl && FOR_A_CONTROL.test(key)) return;
    event.preventDefault();
    if (!event.repeat) play({ kind: "key", key, code, ms: clock.at(event.timeStamp) });
  });
  picture.addEventListener("pointerdown", (event) => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    const ms = clock.at(event.timeStamp);
    play({ kind: "touch", at: [event.clientX - left, event.clientY - top], size: [width, height], ms });
    picture.focus();
  });
  // A finger that rests must open no menu, and quick taps must not zoom.
  for (const name of ["contextmenu", "touchend"]) picture.addEventListener(name, (event) => event.preventDefault());
  // After a click, Space is a drum again.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element && target.closest("button, summary")) picture.focus();
  });
}
