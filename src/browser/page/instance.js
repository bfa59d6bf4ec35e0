// One instance of the WebAssembly module. `exports.rs` is the other side.

/** @typedef {import("./types").Exports} Exports */

export class Instance {
  /** @param {Exports} exports */
  constructor(exports) {
    this.exports = exports;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {import("./types").Outlet} outlet
   * @param {Record<string, Function>} gl OpenGL, for the one instance that draws.
   */
  static async of(module, outlet, gl = {}) {
    /** @type {(at: number, length: number) => Uint8Array} */
    const bytes = (at, length) => new Uint8Array(exports.memory.buffer, at, length).slice();
    /** @type {(at: number, length: number) => string} */
    const text = (at, length) => new TextDecoder().decode(bytes(at, length));
    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const page = {
      now_ms: () => outlet.now?.(),
      send: (at, length) => outlet.send(bytes(at, length)),
      tell: (at, length) => outlet.tell?.(JSON.parse(text(at, length))),
      attach: (name, nameLength, at, length) => outlet.attach?.(text(name, nameLength), bytes(at, length)),
      // A worklet has no TextDecoder.
      report_panic: (at, length) => console.error(String.fromCharCode(...bytes(at, length))),
    };
    const env = new Proxy(gl, { get: (given, name) => given[String(name)] ?? (() => 0) });
    const instance = await WebAssembly.instantiate(module, { page, env });
    const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    return new Instance(exports);
  }

  /**
   * @param {"on_event" | "start_show" | "obey"} name
   * @param {unknown} argument
   */
  call(name, argument) {
    const json = new TextEncoder().encode(JSON.stringify(argument));
    this.#write(this.exports.json_room(json.length), json);
    this.exports[name]();
  }

  /** @param {Uint8Array} mail */
  deliver(mail) {
    this.#write(this.exports.mailbox(), mail);
    this.exports.deliver();
  }

  /**
   * @param {number} at
   * @param {Uint8Array} bytes
   */
  #write(at, bytes) {
    new Uint8Array(this.exports.memory.buffer).set(bytes, at);
  }
}
