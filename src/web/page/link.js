// The way to the show, and the controls that travel on it.
"use strict";

/** @typedef {{subject: string, cause: string, remedy: string, is_on_a_tile: boolean}} Fault */
/** @typedef {{name: string, colour: string, strokes: number, visits_today: number, in_play: boolean,
 *    trouble: ?[string, string]}} Station */
/** @typedef {{name: string, open: boolean, muted: boolean, volume: number, silent: boolean,
 *    has_hours: boolean, due_open: boolean, kept_open: ?boolean, held: boolean, overruled: ?string,
 *    presets: string[], preset: ?string, chosen_preset: ?string, act: ?string, game: ?string,
 *    obstacles: {to_finale: ?string, to_games: ?string}, has_password: boolean,
 *    faults: Fault[], stations: Station[]}} Status */
/** @typedef {(status: Status) => boolean} Outcome Whether a status shows that a control has been obeyed. */

const PATIENCE_MS = 5000;
const TROUBLE_MS = 8000;
/** A second tap so soon is part of the first: on the same control, or on one that has slid under the finger. */
const DOUBLE_TAP_MS = { same: 1000, other: 400 };

/** Every element that is read or set as a field is one. */
const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const copyOf = (/** @type {string} */ id) =>
  /** @type {HTMLTemplateElement} */ (document.getElementById(id)).content.cloneNode(true);

/** A status that was asked for before the last control was answered is out of date. */
let answeredAt = 0;
/** @type {?{isDone: Outcome, until: number}} */
let doubt = null;
/** @type {{target: ?Element, at: number}} */
let lastTap = { target: null, at: -Infinity };

/**
 * No other site can make a browser send the page's own header.
 * @param {string} path
 * @param {Record<string, string>} headers
 */
function ask(path, method = "GET", headers = {}) {
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  return fetch(path, { method, headers: { "X-Staff-Page": "1", ...headers }, signal: request.signal });
}

/**
 * A screen reader would say it again if it were set anew.
 * @param {Element} element
 * @param {string} text
 */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} path @param {Outcome} isDone */
async function control(path, isDone) {
  const answer = await ask(path, "POST").catch(() => null);
  answeredAt = performance.now();
  // A proxy's own error says nothing of what the show did.
  const refusal = answer && !answer.ok && answer.status < 500 ? await answer.text().catch(() => "") : "";
  doubt = answer?.ok ? null : { isDone, until: performance.now() + TROUBLE_MS };
  say(byId("trouble"), answer?.ok ? "" : refusal || "No answer came, so that may not have worked.");
}

/**
 * Only the answer may have been lost.
 * @param {?Status} status
 */
function settleDoubt(status) {
  if (doubt && ((status && doubt.isDone(status)) || performance.now() > doubt.until)) {
    doubt = null;
    say(byId("trouble"), "");
  }
}

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  const target = /** @type {Element} */ (event.target).closest("#desk button, #desk [type=checkbox]");
  if (!target) return;
  const [since, isByKey] = [event.timeStamp - lastTap.at, event.detail === 0];
  if (target === lastTap.target ? since < DOUBLE_TAP_MS.same : !isByKey && since < DOUBLE_TAP_MS.other) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { target, at: event.timeStamp };
  }
}

document.addEventListener("click", dropSecondTap, true);
