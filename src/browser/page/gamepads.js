// Game drums. A browser tells of them only when it is asked.

import { say } from "./elements.js";

/** Chromium reads them this often. */
const POLL_EVERY_MS = 4;

/**
 * A page that may not use gamepads has none.
 * @returns {Gamepad[] | null}
 */
function gamepads() {
  try {
    return [...navigator.getGamepads()].flatMap((gamepad) => gamepad ?? []);
  } catch {
    return null;
  }
}

/**
 * Returns a function that looks for them, and says what it finds.
 * @param {import("./clock.js").Clock} clock
 * @param {(event: import("./types").PageEvent) => void} play
 */
export function listenToGamepads(clock, play) {
  /**
   * By index: the buttons that were down.
   * @type {string[]}
   */
  const before = [];
  let timer = 0;
  const poll = () => {
    for (const { index, id, mapping, buttons } of gamepads() ?? []) {
      const down = buttons.flatMap((button, number) => (button.pressed ? [number] : []));
      if (before[index] === String(down)) continue;
      before[index] = String(down);
      play({ kind: "gamepad", index, name: id, is_standard: mapping === "standard", down, ms: clock.at() });
    }
  };
  const look = () => {
    const found = gamepads();
    clearInterval(timer);
    if (!found) return say("This browser cannot read game drums here. Keys and touch still play.");
    if (found.length === 0) return say("Plug in a game drum, and strike it once.");
    timer = setInterval(poll, POLL_EVERY_MS);
    poll();
    say("Listening to your game drum.");
  };
  addEventListener("gamepadconnected", look);
  addEventListener("gamepaddisconnected", look);
  return look;
}
