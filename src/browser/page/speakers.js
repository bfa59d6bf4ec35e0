// The instance that mixes, wherever its blocks are asked for.

import { Instance } from "./instance.js";

export const BLOCK = 128;

export class Speakers {
  /** @type {import("./types").SoundTiming} */
  #timing = { zeroMs: 0, roundTripMs: -1 };
  #instance;
  #at;
  #samples = new Float32Array();

  /**
   * @param {Instance} instance
   * @param {number} rateHz
   * @param {number} seed
   */
  constructor(instance, rateHz, seed) {
    this.#instance = instance;
    this.#at = instance.exports.start_speakers(rateHz, seed);
  }

  /** @param {Uint8Array | import("./types").SoundTiming} message */
  take(message) {
    if ("zeroMs" in message) this.#timing = message;
    else this.#instance.deliver(message);
  }

  /**
   * Fills one block from the frame `from` on.
   * @param {number} seconds The block's time on the sound's clock.
   * @param {Float32Array | undefined} microphone
   * @param {Float32Array[]} speakers
   * @param {number} from
   */
  fill(seconds, microphone, speakers, from) {
    const { memory, render } = this.#instance.exports;
    // A view is emptied when the memory grows.
    if (this.#samples.length === 0) this.#samples = new Float32Array(memory.buffer, this.#at, 3 * BLOCK);
    const samples = this.#samples;
    for (let frame = 0; frame < BLOCK; frame++) samples[frame] = microphone?.[from + frame] ?? 0;
    render(this.#timing.zeroMs + 1000 * seconds, this.#timing.roundTripMs);
    for (let frame = 0; frame < BLOCK; frame++) {
      speakers[0][from + frame] = samples[BLOCK + 2 * frame] ?? 0;
      speakers[1][from + frame] = samples[BLOCK + 2 * frame + 1] ?? 0;
    }
  }
}
