// The page's handle on the show's worker, and the canvas that it draws on.

import { sleptMs } from "./clock.js";

/** @typedef {import("./types").ToShow} ToShow */

/** Finer pixels than these cost frames, and nobody sees them. */
const MOST_PIXEL_RATIO = 2;
const MOST_PIXELS = 2560 * 1440;

export class Show {
  #worker = new Worker(new URL("show-worker.js", import.meta.url), { type: "module" });
  #canvas = document.createElement("canvas");
  #observer = new ResizeObserver(() => this.#fit());

  /**
   * @param {HTMLElement} place
   * @param {import("./types").ShowStart} start
   * @param {boolean} wantsPicture
   * @param {(message: import("./types").FromShow) => void} onMessage
   */
  constructor(place, start, wantsPicture, onMessage) {
    place.replaceChildren(this.#canvas);
    this.#worker.onmessage = ({ data }) => onMessage(data);
    this.#worker.onerror = () => onMessage({ kind: "picture_lost" });
    this.#fit();
    this.#observer.observe(this.#canvas);
    const canvas = (wantsPicture && /** @type {any} */ (this.#canvas).transferControlToOffscreen?.()) || null;
    this.#worker.postMessage({ kind: "start", ...start, canvas, sleptMs: sleptMs() }, canvas ? [canvas] : []);
  }

  /** @param {ToShow} message */
  post(message) {
    this.#worker.postMessage(message);
  }

  end() {
    this.#observer.disconnect();
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }

  #fit() {
    const { clientWidth, clientHeight } = this.#canvas;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(1, Math.round(side * ratio)));
    this.post({ kind: "size", width, height });
  }
}
