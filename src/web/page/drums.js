// A tile for each drum.

const LIT_MS = 140;

/** @type {number[]} */
let strokesShown = [];

/** @param {Station[]} stations */
function showDrums(stations) {
  const list = byId("drums");
  while (list.children.length > stations.length) list.lastElementChild?.remove();
  while (list.children.length < stations.length) list.append(copyOf("drum"));
  stations.forEach((station, index) => {
    const [item, name] = [list.children[index], nameOf(station, index)];
    const [skin, title, visits, remedy] = /** @type {NodeListOf<HTMLElement>} */ (item.querySelectorAll("span, b, small, p"));
    const [tick] = item.querySelectorAll("input");
    item.className = station.trouble ? "dead" : station.in_play ? "" : "out";
    skin.style.setProperty("--colour", station.colour);
    say(skin, `${index + 1}`);
    say(title, station.trouble ? `${name} ${station.trouble[0]}` : name);
    say(visits, `${station.in_play ? "" : "Out of play. "}${station.visits_today} today`);
    say(remedy, station.trouble?.[1] ?? "");
    if (!tick.dataset.isSent) tick.checked = station.in_play;
    tick.setAttribute("aria-label", `${name} in play`);
    tick.onchange = async () => {
      const inPlay = tick.checked;
      tick.dataset.isSent = "yes";
      await control(`station?number=${index + 1}&in_play=${inPlay}`, (it) => it.stations[index]?.in_play === inPlay);
      delete tick.dataset.isSent;
    };
    if (station.strokes > (strokesShown[index] ?? Infinity)) {
      skin.classList.add("hit");
      setTimeout(() => skin.classList.remove("hit"), LIT_MS);
    }
  });
  strokesShown = stations.map((it) => it.strokes);
}
