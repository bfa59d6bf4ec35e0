// What crosses between the scripts and Rust, and the browser's parts that TypeScript 4.8 does not know.

export interface Settings {
  season: string;
  calm: boolean;
  difficulty: number;
  volume: number;
}

/** `PageEvent` of router.rs. */
export type PageEvent =
  | { kind: "key"; key: string; code: string; ms: number }
  | { kind: "touch"; at: [number, number]; size: [number, number]; ms: number }
  | { kind: "midi"; port: string; bytes: number[]; ms: number }
  | { kind: "gamepad"; index: number; name: string; is_standard: boolean; down: number[]; ms: number }
  | { kind: "new_microphone" }
  | ({ kind: "settings" } & Settings);

/** `ShowSetup` and `ShowCommand` of show.rs. */
export interface ShowSetup {
  settings: Settings;
  seed: number;
  is_demo: boolean;
  is_traced: boolean;
  has_keyboard: boolean;
}
export type ShowCommand = ({ kind: "settings" } & Settings) | { kind: "demo" };

/** `Timing` and `Card` of card.rs. */
export interface Timing {
  bpm: number;
  steadiness_ms: number;
  late_ms: number | null;
}
export interface Card {
  grade: number | null;
  timing: Timing | null;
}

/** `Notice` of mail.rs. */
export type Notice =
  | { kind: "choices"; seasons: string[]; defaults: Settings }
  | { kind: "shown" }
  | { kind: "no_picture"; cause: string }
  | { kind: "trace"; line: string }
  | ({ kind: "card" } & Card);

/** `Outlet` of mail.rs. */
export interface Outlet {
  now?: () => number;
  send: (mail: Uint8Array) => void;
  tell?: (notice: Notice) => void;
  attach?: (name: string, bytes: Uint8Array) => void;
}

/** Those of exports.rs, and miniquad's `frame` and `resize`. */
export interface Exports {
  memory: WebAssembly.Memory;
  json_room(length: number): number;
  mailbox(): number;
  deliver(): void;
  start_router(): void;
  on_event(): void;
  start_show(): void;
  obey(): void;
  advance(): void;
  start_speakers(rateHz: number, seed: number): number;
  render(heardAtMs: number, roundTripMs: number): void;
  frame(): void;
  resize(width: number, height: number): void;
}

export interface Canvas extends EventTarget {
  width: number;
  height: number;
  getContext(kind: "webgl2", options?: WebGLContextAttributes): WebGL2RenderingContext | null;
}

export interface ClockState {
  /** When the clock read 0, in milliseconds since 1970. */
  origin: number;
  stoppedAt: number | null;
}

export interface ShowStart {
  module: WebAssembly.Module;
  setup: ShowSetup;
  clock: ClockState;
}

export type ToShow =
  | ({ kind: "start"; canvas: Canvas | null; sleptMs: number } & ShowStart)
  | { kind: "clock"; state: ClockState }
  | { kind: "size"; width: number; height: number }
  | { kind: "mail"; mail: Uint8Array }
  | { kind: "command"; command: ShowCommand };

export type FromShow =
  | Notice
  | { kind: "mail"; mail: Uint8Array }
  | { kind: "attachment"; name: string; bytes: Uint8Array }
  | { kind: "picture_lost" };

/** How the sound's clock stands to the show's. */
export interface SoundTiming {
  /** On the show's clock, when the sound's time 0 was heard. */
  zeroMs: number;
  /** From the microphone, through the mixer, to the speakers. Negative with no microphone. */
  roundTripMs: number;
}

export interface MidiInput {
  id: string;
  name: string | null;
  state: string;
  onmidimessage: ((event: { data: Uint8Array; timeStamp?: number }) => void) | null;
}
export interface MidiAccess {
  inputs: Map<string, MidiInput>;
  onstatechange: (() => void) | null;
}

export interface WorkletScope {
  currentTime: number;
  sampleRate: number;
  AudioWorkletProcessor: new () => { port: MessagePort };
  registerProcessor(name: string, processor: unknown): void;
}
