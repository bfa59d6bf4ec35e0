// The show's clock, in milliseconds. Page and worker each keep a copy.

/** Less than this is the rounding of two clocks. */
const SHORTEST_SLEEP_MS = 500;

/** How far this thread's clock is behind the calendar's. It stands still while the computer sleeps. */
export function sleptMs() {
  return Date.now() - performance.timeOrigin - performance.now();
}

export class Clock {
  #timeOrigin = performance.timeOrigin;
  /** @type {import("./types").ClockState} */
  state = { origin: 0, stoppedAt: 0 };

  /**
   * Allows for a page that has slept longer than this thread.
   * @param {number} pageSleptMs
   */
  agreeWith(pageSleptMs) {
    const ahead = pageSleptMs - sleptMs();
    if (Math.abs(ahead) > SHORTEST_SLEEP_MS) this.#timeOrigin -= ahead;
  }

  get isRunning() {
    return this.state.stoppedAt === null;
  }

  /** @param {number} stamp A time on this thread's `performance` clock, such as an event's. */
  at(stamp = performance.now()) {
    return this.state.stoppedAt ?? this.#timeOrigin + stamp - this.state.origin;
  }

  /**
   * It goes on from where it stopped.
   * @param {boolean} isRunning
   */
  run(isRunning) {
    const now = this.at();
    this.state = { origin: this.#timeOrigin + performance.now() - now, stoppedAt: isRunning ? null : now };
  }
}
