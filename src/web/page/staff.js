// The buttons, signing in, and following the show.

const ASK_EVERY_MS = 150;
const ASK_AGAIN_MS = 1000;
/** A wake is for guests who will leave, so it never lasts all night unasked. */
const WAKE_MINUTES = "120";

/** @param {Element} inCard */
const lengthChoice = (inCard) => /** @type {HTMLSelectElement} */ (inCard.closest("section")?.querySelector("select"));

/** @param {HTMLElement} button @param {string} title @param {string} note @param {boolean} isOn */
function label(button, title, note, isOn) {
  if (button.textContent !== `${title} ${note}`) button.replaceChildren(`${title} `, element("small", note));
  button.className = isOn ? "on" : "";
}

/**
 * Makes a button begin an override, for as long as the choice in its card says.
 * @param {HTMLElement} button @param {Status} status @param {string} title @param {string} path @param {Outcome} isDone
 */
function offer(button, status, title, path, isDone, usualMinutes = "") {
  const choice = lengthChoice(button);
  const minutes = () => choice.value || usualMinutes;
  const usual = status.due_open ? (status.has_hours ? "until closing" : "until 04:00") : "until opening";
  const length = [...choice.options].find((it) => it.value === minutes())?.text;
  label(button, title, minutes() ? `for ${length}` : usual, false);
  button.onclick = () => {
    control(minutes() ? `${path}${path.includes("?") ? "&" : "?"}minutes=${minutes()}` : path, isDone);
    choice.value = "";
  };
}

/** @param {HTMLElement} button @param {string} title @param {string} path @param {Outcome} isDone */
function offerEnd(button, title, path, isDone) {
  label(button, title, "", true);
  button.onclick = () => control(path, isDone);
}

/** @param {Status} status */
function showSoundAndPicture(status) {
  const [mute, sleep, stay] = ["mute", "sleep", "stay"].map(byId);
  const asTheHoursSay = status.due_open ? "wake" : "sleep";
  const isUsual = (/** @type {Status} */ it) => it.kept_open === null;
  if (status.muted) offerEnd(mute, "Unmute", "unmute", (it) => !it.muted);
  else offer(mute, status, "Mute", "mute", (it) => it.muted);

  if (status.open !== status.due_open) offerEnd(sleep, status.open ? "Sleep" : "Wake", asTheHoursSay, isUsual);
  else if (status.open) offer(sleep, status, "Sleep", "sleep", (it) => !it.open);
  else offer(sleep, status, "Wake", "wake", (it) => it.open, WAKE_MINUTES);

  stay.hidden = !status.has_hours;
  stay.disabled = !status.open;
  if (status.kept_open && status.due_open) offerEnd(stay, "Close as usual", asTheHoursSay, isUsual);
  else offer(stay, status, "Stay open", "wake", (it) => it.kept_open === true, WAKE_MINUTES);
}

/** @param {Status} status */
function showPresets(status) {
  const list = byId("presets");
  byId("choosing").hidden = !status.presets.length;
  while (list.children.length > status.presets.length + 1) list.lastElementChild?.remove();
  while (list.children.length < status.presets.length + 1) list.append(element("button"));
  ["", ...status.presets].forEach((name, index) => {
    const button = /** @type {HTMLElement} */ (list.children[index]);
    const isChosen = (/** @type {Status} */ it) => (it.chosen_preset ?? "") === name;
    const path = `preset?name=${encodeURIComponent(name)}`;
    if (name) {
      offer(button, status, name, path, isChosen);
      button.classList.toggle("on", isChosen(status));
    } else {
      label(button, "Timetable", isChosen(status) ? `now: ${status.preset ?? "no preset"}` : "go back to it", isChosen(status));
      button.onclick = () => control(path, isChosen);
    }
    button.setAttribute("aria-pressed", `${isChosen(status)}`);
  });
}

/** @param {Status} status */
const hasFinale = (status) => status.act !== null && status.act !== "lull";

/** @param {Status} status */
function showWorkshop(status) {
  if (status.held) offerEnd(byId("hold"), "Let go", "hold?on=false", (it) => !it.held);
  else offer(byId("hold"), status, "Hold", "hold?on=true", (it) => it.held);
  byId("finale").className = hasFinale(status) ? "on" : "";
  byId("finale").disabled = status.obstacles.to_finale !== null;
  for (const button of byId("games").querySelectorAll("button")) {
    button.className = status.game === button.value ? "on" : "";
    button.disabled = status.obstacles.to_games !== null;
    button.onclick = () => control(`game?name=${button.value}`, (it) => it.game === button.value);
  }
  say(byId("obstacle"), status.obstacles.to_games ? `${status.obstacles.to_games}.` : "");
}

/** @param {Status} status */
function show(status) {
  for (const part of [showHealth, showSoundAndPicture, showPresets, showWorkshop, settleDoubt]) part(status);
  showVolume(status.volume);
  showDrums(status.stations);
  say(byId("visits"), `${status.stations.reduce((sum, it) => sum + it.visits_today, 0)}`);
  byId("logout").hidden = !status.has_password;
  [byId("desk").hidden, byId("desk").inert, byId("login").hidden] = [false, false, true];
}

async function showLogin() {
  await showPublicHealth();
  byId("desk").hidden = true;
  if (byId("login").hidden) {
    byId("login").hidden = false;
    byId("password").focus();
  }
}

/** @returns {Promise<boolean>} whether the show told how it stands */
async function look() {
  const askedAt = performance.now();
  const answer = await ask("status");
  if (answer.status === 401) {
    await showLogin();
  } else if (answer.status !== 429) {
    const status = await answer.json();
    if (askedAt > answeredAt) show(status);
  }
  return answer.ok;
}

async function watch() {
  const isTold = await look().catch(() => look()).catch(() => {
    showHeading("✕ No answer", "ill", "");
    showFaults([["The show cannot be reached", "check this device's network, and that the show's computer is on"]]);
    byId("desk").inert = true;
    return false;
  });
  settleDoubt(null);
  setTimeout(watch, isTold && !document.hidden ? ASK_EVERY_MS : ASK_AGAIN_MS);
}

for (const id of ["mute", "presets", "hold"]) byId(id).closest("section")?.querySelector("h2")?.after(copyOf("lengths"));
byId("restart").onclick = () => control("restart", () => false);
byId("finale").onclick = () => control("finale", hasFinale);
byId("logout").onclick = () => control("logout", () => false);
byId("login").onsubmit = async (event) => {
  event.preventDefault();
  // A header takes bytes, not letters.
  const bytes = String.fromCharCode(...new TextEncoder().encode(byId("password").value.trim()));
  byId("password").value = "";
  const answer = await ask("login", "POST", { Authorization: `Bearer ${bytes}` }).catch(() => null);
  say(byId("refusal"), answer?.ok ? "" : (await answer?.text()) ?? "No answer came. Try again.");
  if (!answer?.ok) return;
  // This page also stands in for a report that needs the password.
  if (location.pathname.endsWith("/")) await look();
  else location.reload();
};
watch();
