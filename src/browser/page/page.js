// Starts the three instances, and carries events and mail between them.

import { Card } from "./card.js";
import { Clock } from "./clock.js";
import { setUpControls, setUpFullScreen } from "./controls.js";
import { element, onPress, say } from "./elements.js";
import { listenToGamepads } from "./gamepads.js";
import { listenToHands } from "./hands.js";
import { Instance } from "./instance.js";
import { microphoneSwitch } from "./microphone.js";
import { listenToMidi } from "./midi.js";
import { Show } from "./show.js";
import { Sound } from "./sound.js";

/** That of `simulate --demo`. */
const DEMO_SEED = 1;
/** By then she knows what to do. */
const STROKES_WITH_HINT = 12;
const DEMO_HINT_MS = 15_000;
/** A phone may take the picture away, and the show then begins anew. After so many quick losses it does without one. */
const MOST_RESTARTS = 3;
const QUICK_LOSS_MS = 20_000;

const query = new URLSearchParams(location.search);
const seed = query.has("demo") ? DEMO_SEED : Math.floor(Math.random() * 2 ** 31);
const [picture, hint, menu] = [element("picture", HTMLElement), element("hint", HTMLElement), element("menu", HTMLDetailsElement)];
const [clock, card] = [new Clock(), new Card()];
const sound = new Sound(clock);
/** @type {Show | undefined} */
let show;
/** @type {() => import("./types").Settings} */
let settings = () => {
  throw new Error("the router has not told the choices");
};
let [strokes, restarts, startedAt, hasBegun] = [0, 0, 0, false];
/**
 * What to do if the router sends a stroke just now.
 * @type {(() => void) | null}
 */
let onRouted = null;

const response = await fetch(new URL("worldtree.wasm", import.meta.url));
// Compiling as it arrives would need the server to know the file's type.
const module = await WebAssembly.compile(await response.arrayBuffer());
const router = await Instance.of(module, {
  now: () => clock.at(),
  send: (mail) => {
    sound.mixer?.post(mail);
    show?.post({ kind: "mail", mail });
    onRouted?.();
  },
  tell: (notice) => notice.kind === "choices" && (settings = setUpControls(notice, takeSettings)),
});
router.exports.start_router();
startShow(query.has("demo"));
const saySilent = () => say("This browser cannot make the sound. The birds still come.");
// The microphone hears the click on a button too, so its strokes close no card.
await sound.connect(module, seed, (mail) => route(() => router.deliver(mail), countStroke), saySilent);
router.call("on_event", { kind: "settings", ...settings() });

listenToHands(picture, clock, play);
onPress("midi", () => listenToMidi(clock, play));
onPress("game-drums", listenToGamepads(clock, play));
onPress("microphone", microphoneSwitch(element("microphone", HTMLButtonElement), sound, play));
onPress("demo", () => {
  show?.post({ kind: "command", command: { kind: "demo" } });
  announceDemo();
});
setUpFullScreen();
sound.context.addEventListener("statechange", () => (element("silent-demo", HTMLElement).hidden = sound.isRunning));
// A finger lets the sound start only as it lifts.
for (const name of ["pointerup", "touchend", "click"]) addEventListener(name, () => sound.start());
addEventListener("keydown", ({ key }) => key === "Escape" && clearTheView());
document.addEventListener("visibilitychange", () => {
  runClock();
  sound.followVisibility();
  router.call("on_event", { kind: "new_microphone" });
});
if (query.has("demo")) announceDemo();
document.body.dataset.ready = "";

/** @param {import("./types").PageEvent} event */
function play(event) {
  route(() => router.call("on_event", event), () => [countStroke, clearTheView].forEach((act) => act()));
}

/**
 * A hidden page plays nothing.
 * @param {() => void} feedRouter
 * @param {() => void} onStroke
 */
function route(feedRouter, onStroke) {
  if (document.hidden) return;
  onRouted = onStroke;
  feedRouter();
  onRouted = null;
}

function countStroke() {
  sound.start();
  hint.dataset.says = ++strokes < STROKES_WITH_HINT || !sound.isRunning ? "play" : "";
}

function clearTheView() {
  card.hide();
  if (menu.contains(document.activeElement)) picture.focus();
  menu.open = false;
}

function announceDemo() {
  sound.start();
  clearTheView();
  hint.dataset.says = "demo";
  setTimeout(() => hint.dataset.says === "demo" && (hint.dataset.says = "play"), DEMO_HINT_MS);
}

function takeSettings() {
  router.call("on_event", { kind: "settings", ...settings() });
  show?.post({ kind: "command", command: { kind: "settings", ...settings() } });
}

function runClock() {
  clock.run(hasBegun && !document.hidden);
  show?.post({ kind: "clock", state: clock.state });
  sound.readClock();
}

/** @param {boolean} isDemo */
function startShow(isDemo) {
  show?.end();
  const hasKeyboard = matchMedia("(any-pointer: fine), (any-pointer: none)").matches;
  const setup = { settings: settings(), seed, is_demo: isDemo, is_traced: query.has("trace"), has_keyboard: hasKeyboard };
  show = new Show(picture, { module, setup, clock: clock.state }, restarts <= MOST_RESTARTS, onMessage);
  startedAt = clock.at();
}

/** @param {import("./types").FromShow} message */
function onMessage(message) {
  switch (message.kind) {
    case "mail":
      // Until the sound runs, nobody would take them.
      return sound.isRunning && sound.mixer?.post(message.mail);
    case "trace":
      return console.log(message.line);
    case "attachment":
      return card.attach(message.name, message.bytes);
    case "card":
      return card.show(message);
    case "picture_lost":
      if (clock.at() - startedAt > QUICK_LOSS_MS) restarts = 0;
      if (restarts++ <= MOST_RESTARTS) return startShow(false);
      show?.end();
      return begin("failed");
    case "no_picture":
      if (message.cause) console.error(message.cause);
      return begin("no-picture");
    case "shown":
      return begin("shown");
  }
}

/** @param {"shown" | "no-picture" | "failed"} state */
function begin(state) {
  performance.mark(state);
  document.body.dataset.state = state;
  hasBegun = true;
  runClock();
}
