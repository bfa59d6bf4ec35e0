// The page's handle on the sound: its context, its clock, and the way to the mixer.

import { Instance } from "./instance.js";
import { BLOCK, Speakers } from "./speakers.js";

/** @typedef {Uint8Array | import("./types").SoundTiming} Message */
/** @typedef {{ node: AudioNode, post: (message: Message) => void }} Mixer */

const READ_CLOCK_EVERY_MS = 100;
/** A browser mixes a whole buffer at once, so a stroke that just misses one waits for all its blocks. */
const BUFFER_SECONDS = 0;
const FRAMES_WITHOUT_A_WORKLET = 4 * BLOCK;

export class Sound {
  context = new AudioContext({ latencyHint: BUFFER_SECONDS });
  /**
   * How late the microphone's samples come, while there is one.
   * @type {number | null}
   */
  microphoneMs = null;
  /** @type {Mixer | undefined} */
  mixer;
  #clock;
  #isWanted = false;

  /** @param {import("./clock.js").Clock} clock */
  constructor(clock) {
    this.#clock = clock;
    this.setSession("playback");
    this.context.suspend();
    this.context.addEventListener("statechange", () => this.readClock());
    setInterval(() => this.readClock(), READ_CLOCK_EVERY_MS);
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {number} seed
   * @param {(mail: Uint8Array) => void} onMail
   * @param {() => void} onFailure
   */
  async connect(module, seed, onMail, onFailure) {
    const fail = () => {
      this.mixer = undefined;
      onFailure();
    };
    // A browser gives no worklet to a page that another computer serves without HTTPS.
    const open = this.context.audioWorklet ? inWorklet : inPage;
    this.mixer = await open(this.context, module, seed, onMail).catch(() => void fail());
    this.mixer?.node.addEventListener("processorerror", fail);
    this.mixer?.node.connect(this.context.destination);
  }

  /** @param {"playback" | "play-and-record"} type Either keeps an iPhone's ring switch from muting the drums. */
  setSession(type) {
    const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
    if (audioSession) audioSession.type = type;
  }

  get isRunning() {
    return this.context.state === "running";
  }

  /** A browser lets this succeed only once the visitor has done something. */
  start() {
    this.#isWanted = true;
    if (!this.isRunning && !document.hidden) this.context.resume();
  }

  followVisibility() {
    if (document.hidden) this.context.suspend();
    else if (this.#isWanted) this.context.resume();
  }

  readClock() {
    if (!this.isRunning) return;
    const { contextTime, performanceTime } = this.context.getOutputTimestamp();
    const now = this.#clock.at();
    const soonest = now - 1000 * this.context.currentTime;
    // Just after a pause the stamp is still the one from before it.
    const isFresh = contextTime && performanceTime && performance.now() - performanceTime < 1000;
    const zeroMs = isFresh ? Math.max(soonest, this.#clock.at(performanceTime) - 1000 * contextTime) : soonest;
    const roundTripMs = this.microphoneMs === null ? -1 : zeroMs - soonest + this.microphoneMs;
    this.mixer?.post({ zeroMs, roundTripMs });
  }
}

/** @type {(context: AudioContext, module: WebAssembly.Module, seed: number, onMail: (mail: Uint8Array) => void) => Promise<Mixer>} */
const inWorklet = async (context, module, seed, onMail) => {
  await context.audioWorklet.addModule(new URL("speakers-worklet.js", import.meta.url));
  const node = new AudioWorkletNode(context, "speakers", {
    outputChannelCount: [2],
    channelCount: 1,
    channelCountMode: "explicit",
    processorOptions: { module, seed },
  });
  node.port.onmessage = ({ data }) => onMail(data);
  return { node, post: (message) => node.port.postMessage(message) };
};

/** @type {typeof inWorklet} */
const inPage = async (context, module, seed, onMail) => {
  const speakers = new Speakers(await Instance.of(module, { send: onMail }), context.sampleRate, seed);
  const node = context.createScriptProcessor(FRAMES_WITHOUT_A_WORKLET, 1, 2);
  node.onaudioprocess = ({ outputBuffer, playbackTime }) => {
    const channels = [0, 1].map((channel) => outputBuffer.getChannelData(channel));
    for (let from = 0; from < outputBuffer.length; from += BLOCK) {
      speakers.fill(playbackTime + from / context.sampleRate, undefined, channels, from);
    }
  };
  return { node, post: (message) => speakers.take(message) };
};
