// The settings, and the button for the full screen.

import { element, onPress } from "./elements.js";
import { keep, recall } from "./storage.js";

/** @typedef {import("./types").Settings} Settings */

/**
 * Fills the controls in, and returns a function that reads them.
 * @param {{ seasons: string[], defaults: Settings }} choices
 * @param {() => void} onChange
 */
export function setUpControls({ seasons, defaults }, onChange) {
  const season = element("season", HTMLSelectElement);
  const [calm, difficulty, volume] = ["calm", "difficulty", "volume"].map((id) => element(id, HTMLInputElement));
  /** @returns {Settings} */
  const read = () => ({
    season: season.value,
    calm: calm.checked,
    difficulty: difficulty.valueAsNumber,
    volume: volume.valueAsNumber,
  });

  const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const kept = recall("settings", defaults);
  season.append(...seasons.map((name) => new Option(name[0].toUpperCase() + name.slice(1), name)));
  season.value = seasons.includes(kept.season) ? kept.season : defaults.season;
  calm.checked = kept.calm || lessMotion.matches;
  difficulty.valueAsNumber = kept.difficulty;
  volume.valueAsNumber = kept.volume;
  lessMotion.onchange = () => {
    calm.checked = recall("settings", defaults).calm || lessMotion.matches;
    onChange();
  };
  for (const control of [season, calm, difficulty, volume]) {
    control.addEventListener("input", () => {
      keep("settings", { [control.id]: read()[/** @type {keyof Settings} */ (control.id)] });
      onChange();
    });
  }
  return read;
}

export function setUpFullScreen() {
  const button = element("full-screen", HTMLButtonElement);
  // An iPhone has no full screen, but opens a page that way from its home screen.
  button.hidden = !document.fullscreenEnabled;
  onPress(button.id, () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
  document.onfullscreenchange = () => button.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
}
