// The show's clock, in milliseconds. Page and worker each keep a copy.

export class Clock {
  /** @type {import("./types").ClockState} */
  state = { origin: 0, stoppedAt: 0 };

  get isRunning() {
    return this.state.stoppedAt === null;
  }

  /** @param {number} stamp A time on this thread's `performance` clock, such as an event's. */
  at(stamp = performance.now()) {
    return this.state.stoppedAt ?? performance.timeOrigin + stamp - this.state.origin;
  }

  /**
   * It goes on from where it stopped.
   * @param {boolean} isRunning
   */
  run(isRunning) {
    const now = this.at();
    this.state = { origin: performance.timeOrigin + performance.now() - now, stoppedAt: isRunning ? null : now };
  }
}
