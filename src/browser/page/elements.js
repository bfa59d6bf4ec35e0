// Finding the page's parts, and saying things in them.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`index.html lacks #${id}`);
}

const NOTICE_MS = 12_000;
let timer = 0;

/**
 * Shows a sentence for a while.
 * @param {string} sentence
 */
export function say(sentence) {
  const notice = element("notice", HTMLElement);
  notice.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

/**
 * @param {string} id
 * @param {() => unknown} act
 */
export function onPress(id, act) {
  element(id, HTMLButtonElement).addEventListener("click", act);
}
