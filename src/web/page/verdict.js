// The heading, and the list of faults.

let shownFaults = "";

/** @param {string} headline @param {string} mood @param {string} state */
function showHeading(headline, mood, state) {
  say(byId("headline"), headline);
  say(byId("state"), state);
  document.title = `${headline} · ${byId("exhibit").textContent}`;
  byId("verdict").className = mood;
}

/** @param {string} name @param {(Node | string)[]} parts */
function element(name, ...parts) {
  const made = document.createElement(name);
  made.append(...parts);
  return made;
}

/** @param {[string, string][]} faults each cause with its remedy @param {string[]} technical */
function showFaults(faults, technical = []) {
  if (shownFaults === JSON.stringify([faults, technical])) return;
  shownFaults = JSON.stringify([faults, technical]);
  const items = faults.map(([cause, remedy]) => element("li", element("b", cause), element("span", remedy)));
  const lines = technical.map((line) => element("span", line));
  if (lines.length) items.push(element("li", element("details", element("summary", "For the technician"), ...lines)));
  byId("faults").replaceChildren(...items);
}

/** @param {number} faults @param {(string | false)[]} oddities @param {string} well @param {string} state */
function showVerdict(faults, oddities, well, state) {
  const parts = [faults > 0 && `✕ ${faults} ${faults > 1 ? "faults" : "fault"}`, ...oddities].filter(Boolean);
  showHeading(parts.join(" · ") || well, faults ? "ill" : parts.length ? "unusual" : "well", state);
}

/** @param {Station} station @param {number} index */
const nameOf = (station, index) => station.name || `Drum ${index + 1}`;

/** @param {Status} status */
function showHealth(status) {
  const out = status.stations.flatMap((it, index) => (it.in_play ? [] : [nameOf(it, index)]));
  const oddities = [
    !status.open && (status.kept_open === false ? "Asleep" : "Closed"),
    status.muted ? "Muted" : status.silent && "Silent",
    out.length > 0 && `${out.length > 1 ? `${out.length} drums are` : `${out[0]} is`} out of play`,
  ];
  const state = [
    status.kept_open === null && (status.open ? "Open" : "Closed until opening time"),
    status.overruled,
    status.preset !== status.chosen_preset && status.preset && `${status.preset}, by the timetable`,
    status.silent && "The sound is turned right down",
  ];
  const named = (/** @type {Fault} */ it) => [it.subject, it.cause].filter(Boolean).join(": ");
  /** @type {[string, string][]} */
  const faults = status.stations.flatMap((it, index) =>
    it.trouble ? [[`${nameOf(it, index)} ${it.trouble[0]}`, "See Drums, below."]] : []);
  for (const fault of status.faults) if (!fault.is_on_a_tile) faults.push([named(fault), fault.remedy]);
  say(byId("exhibit"), status.name);
  showVerdict(faults.length || status.faults.length, oddities, "✓ All is well", state.filter(Boolean).join(". "));
  showFaults(faults, status.faults.filter((it) => it.is_on_a_tile).map((it) => `${named(it)}; ${it.remedy}`));
}

/** This much needs no password. It does not tell of the drums, so it never says that all is well. */
async function showPublicHealth() {
  /** @type {{open: boolean, muted: boolean, volume: number, faults: string[]}} */
  const health = await (await ask("health")).json();
  const oddities = [!health.open && "Closed", health.muted ? "Muted" : health.volume === 0 && "Silent"];
  showVerdict(health.faults.length, oddities, "No faults", "");
  showFaults(health.faults.map((cause) => [cause, ""]));
}
