// @ts-check
"use strict";

/** @typedef {{subject: string, cause: string, remedy: string}} Fault */
/** @typedef {{name: string, colour: string, strokes: number, visits_today: number, in_play: boolean}} Station */
/** @typedef {{open: boolean, muted: boolean, volume: number, due_open: boolean, overruled: ?string,
 *    faults: Fault[], stations: Station[]}} Status */

const ASK_EVERY_MS = 150;
const ASK_AGAIN_MS = 1000;
const PATIENCE_MS = 5000;
const LIT_MS = 90;

/** Every element that is read or set as a field is one. */
const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

let password = sessionStorage.getItem("password") ?? "";
/** @type {?Status} */
let shown = null;
let shownFaults = "";
/** An answer that was asked for before the last touch of a control is out of date. */
let touchedAt = 0;
let isSliding = false;

/** @param {string} path */
function ask(path, method = "GET", patience = PATIENCE_MS) {
  // A header takes bytes, not letters.
  const bytes = String.fromCharCode(...new TextEncoder().encode(password));
  const headers = new Headers(password ? { Authorization: `Bearer ${bytes}` } : {});
  const request = new AbortController();
  setTimeout(() => request.abort(), patience);
  return fetch(path, { method, headers, signal: request.signal });
}

/**
 * A screen reader would say it again if it were set anew.
 * @param {Element} element
 * @param {string} text
 */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} headline @param {boolean} isWell @param {Fault[]} faults */
function showVerdict(headline, isWell, faults) {
  say(byId("headline"), headline);
  document.title = `${headline} · World Tree`;
  byId("verdict").className = isWell ? "well" : "ill";
  if (shownFaults === JSON.stringify(faults)) return;
  shownFaults = JSON.stringify(faults);
  byId("faults").replaceChildren(...faults.map((fault) => {
    const [item, cause, remedy] = ["li", "b", "span"].map((name) => document.createElement(name));
    cause.textContent = [fault.subject, fault.cause].filter(Boolean).join(": ");
    remedy.textContent = fault.remedy;
    item.append(cause, remedy);
    return item;
  }));
}

/** @param {number} count */
const headlineFor = (count) => (count ? `✕ ${count} ${count > 1 ? "faults" : "fault"}` : "✓ All is well");

/** @param {Station[]} stations */
function showDrums(stations) {
  const list = byId("drums");
  const model = /** @type {HTMLTemplateElement} */ (document.getElementById("drum"));
  while (list.children.length > stations.length) list.lastElementChild?.remove();
  while (list.children.length < stations.length) list.append(model.content.cloneNode(true));
  stations.forEach((station, index) => {
    const item = list.children[index];
    const [skin, name, visits] = /** @type {NodeListOf<HTMLElement>} */ (item.querySelectorAll("span, b, small"));
    const [tick] = item.querySelectorAll("input");
    item.className = station.in_play ? "" : "out";
    skin.style.setProperty("--colour", station.colour);
    say(skin, `${index + 1}`);
    say(name, station.name);
    say(visits, `${station.visits_today} today`);
    tick.checked = station.in_play;
    tick.setAttribute("aria-label", `${station.name || `Drum ${index + 1}`} in play`);
    tick.onchange = () => control(`/station?number=${index + 1}&in_play=${tick.checked}`);
    if (station.strokes > (shown?.stations[index]?.strokes ?? Infinity)) {
      skin.classList.add("hit");
      setTimeout(() => skin.classList.remove("hit"), LIT_MS);
    }
  });
}

/** @param {Status} status */
function show(status) {
  showVerdict(headlineFor(status.faults.length), !status.faults.length, status.faults);
  say(byId("state"), status.overruled ?? (status.open ? "Open" : "Closed until opening time"));
  byId("state").className = status.overruled ? "overruled" : "";
  say(byId("mute"), status.muted ? "Unmute" : "Mute");
  say(byId("sleep"), status.open ? "Sleep" : "Wake");
  byId("mute").className = status.muted ? "undoes" : "";
  byId("sleep").className = status.open === status.due_open ? "" : "undoes";
  if (!isSliding) byId("volume").valueAsNumber = Math.round(status.volume * 100);
  say(byId("percent"), `${byId("volume").value}%`);
  say(byId("visits"), `${status.stations.reduce((sum, it) => sum + it.visits_today, 0)}`);
  showDrums(status.stations);
  [byId("desk").hidden, byId("desk").inert, byId("login").hidden] = [false, false, true];
  shown = status;
}

/** Green or red needs no password. */
async function showLogin() {
  /** @type {{faults: string[]}} */
  const health = await (await ask("/health")).json();
  const faults = health.faults.map((cause) => ({ subject: "", cause, remedy: "" }));
  showVerdict(headlineFor(faults.length), !faults.length, faults);
  say(byId("state"), "");
  byId("desk").hidden = true;
  if (byId("login").hidden) {
    byId("login").hidden = false;
    byId("password").focus();
  }
}

/** @returns {Promise<boolean>} whether the show told how it stands */
async function look() {
  const [askedAt, offered] = [performance.now(), password];
  const answer = await ask("/status");
  if (answer.status === 401) {
    if (offered && offered === password) {
      say(byId("refusal"), await answer.text());
      password = "";
      sessionStorage.removeItem("password");
    }
    await showLogin();
  } else if (answer.ok) {
    const status = await answer.json();
    if (askedAt > touchedAt) show(status);
  }
  return answer.ok;
}

async function watch() {
  const isTold = await look().catch(() => look()).catch(() => {
    const remedy = "check this device's network, and that the show's computer is on";
    showVerdict("✕ No answer", false, [{ subject: "", cause: "the show cannot be reached", remedy }]);
    say(byId("state"), "");
    byId("desk").inert = true;
    return false;
  });
  setTimeout(watch, isTold && !document.hidden ? ASK_EVERY_MS : ASK_AGAIN_MS);
}

/** @param {string} path */
async function control(path) {
  touchedAt = Infinity;
  const answer = await ask(path, "POST").catch(() => null);
  touchedAt = performance.now();
  say(byId("trouble"), answer?.ok ? "" : (await answer?.text()) ?? "That did not reach the show.");
}

byId("mute").onclick = () => control(shown?.muted ? "/unmute" : "/mute");
byId("sleep").onclick = () => control(shown?.open ? "/sleep" : "/wake");
byId("volume").oninput = () => {
  isSliding = true;
  say(byId("percent"), `${byId("volume").value}%`);
};
byId("volume").onchange = () => {
  isSliding = false;
  control(`/volume?to=${byId("volume").valueAsNumber / 100}`);
};
byId("login").onsubmit = (event) => {
  event.preventDefault();
  password = byId("password").value.trim();
  sessionStorage.setItem("password", password);
  byId("password").value = "";
  say(byId("refusal"), "");
};
byId("reporting").onsubmit = async (event) => {
  event.preventDefault();
  const dates = new URLSearchParams({ from: byId("from").value, to: byId("to").value });
  const answer = await ask(`/report?${dates}`, "GET", 10 * PATIENCE_MS).catch(() => null);
  if (!answer?.ok) return say(byId("trouble"), (await answer?.text()) ?? "The report did not come.");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await answer.blob());
  if (event.submitter === byId("save")) link.download = "worldtree-report.html";
  link.click();
};
watch();
