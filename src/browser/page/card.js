// The card that follows a visit.

import { element, onPress } from "./elements.js";
import { keep, recall } from "./storage.js";

const TYPES = new Map([["picture", "image/png"], ["recording", "audio/midi"]]);
/** Nearer to the band than this, nobody hears early or late. */
const ON_THE_BEAT_MS = 5;
const BEST_GRADE = 5;

export class Card {
  #card = element("card", HTMLElement);
  #again = element("last-card", HTMLButtonElement);
  /** @type {Map<string, Blob>} */
  #attachments = new Map();

  constructor() {
    onPress("close-card", () => this.hide());
    onPress("last-card", () => {
      element("menu", HTMLDetailsElement).open = false;
      this.#card.hidden = false;
      element("close-card", HTMLButtonElement).focus();
    });
  }

  hide() {
    if (this.#card.contains(document.activeElement)) element("picture", HTMLElement).focus();
    this.#card.hidden = true;
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  attach(name, bytes) {
    this.#attachments.set(name, new Blob([bytes], { type: TYPES.get(name) }));
  }

  /** @param {import("./types").Card} card */
  show({ grade, timing }) {
    element("menu", HTMLDetailsElement).open = false;
    for (const name of TYPES.keys()) {
      const [link, file] = [element(`save-${name}`, HTMLAnchorElement), this.#attachments.get(name)];
      URL.revokeObjectURL(link.href);
      link.hidden = !file;
      if (file) link.href = URL.createObjectURL(file);
    }
    this.#attachments.clear();
    const [portrait, saved] = [element("portrait", HTMLImageElement), element("save-picture", HTMLAnchorElement)];
    portrait.hidden = saved.hidden || grade === null;
    if (!portrait.hidden) portrait.src = saved.href;

    const before = recall("best", { steadiness_ms: Infinity, bpm: 0 });
    const best = timing && timing.steadiness_ms < before.steadiness_ms ? timing : before;
    if (best === timing) keep("best", { steadiness_ms: best.steadiness_ms, bpm: best.bpm });
    element("card-title", HTMLElement).textContent = best === timing && before.bpm > 0 ? "Your steadiest visit yet" : "Your visit";
    /** @type {Record<string, string | null>} */
    const rows = {
      bird: grade === null ? "None hatched this time" : `Grade ${grade} of ${BEST_GRADE}`,
      tempo: timing ? `${Math.round(timing.bpm)} beats a minute` : "Not found: play evenly for longer",
      steadiness: timing && `±${Math.round(timing.steadiness_ms)} ms`,
      lateness: timing && latenessInWords(timing.late_ms),
      best: best.bpm > 0 ? `±${Math.round(best.steadiness_ms)} ms at ${Math.round(best.bpm)} a minute` : null,
    };
    for (const [id, words] of Object.entries(rows)) {
      const value = element(id, HTMLElement);
      value.textContent = words;
      value.parentElement?.toggleAttribute("hidden", !words);
    }
    this.#card.hidden = this.#again.hidden = false;
  }
}

/** @param {number | null} ms */
function latenessInWords(ms) {
  if (ms === null) return null;
  return Math.abs(ms) < ON_THE_BEAT_MS ? "Right on the beat" : `${Math.round(Math.abs(ms))} ms ${ms < 0 ? "early" : "late"}`;
}
