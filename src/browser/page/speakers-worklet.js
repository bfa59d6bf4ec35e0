// The AudioWorklet.

import { Instance } from "./instance.js";
import { Speakers } from "./speakers.js";

const scope = /** @type {import("./types").WorkletScope} */ (/** @type {unknown} */ (globalThis));

class Processor extends scope.AudioWorkletProcessor {
  /** @type {Speakers | undefined} */
  #speakers;
  /** @type {unknown} */
  #failure;

  /** @param {{ processorOptions: { module: WebAssembly.Module, seed: number } }} options */
  constructor({ processorOptions: { module, seed } }) {
    super();
    Instance.of(module, { send: (mail) => this.port.postMessage(mail) }).then((instance) => {
      const speakers = (this.#speakers = new Speakers(instance, scope.sampleRate, seed));
      // Messages wait in the port until now.
      this.port.onmessage = ({ data }) => speakers.take(data);
    }).catch((error) => (this.#failure = error));
  }

  /**
   * @param {Float32Array[][]} inputs
   * @param {Float32Array[][]} outputs
   */
  process(inputs, outputs) {
    // Only from here does an error reach the page.
    if (this.#failure) throw this.#failure;
    this.#speakers?.fill(scope.currentTime, inputs[0][0], outputs[0], 0);
    return true;
  }
}

scope.registerProcessor("speakers", Processor);
