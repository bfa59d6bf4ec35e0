//! Ties the sound card's count of frames to the show's clock.
//!
//! A callback can wake late but never early. So the earliest callbacks mark when each block
//! is due, and strokes placed against that line keep one delay however the thread is scheduled.

use crate::model::Micros;

/// Covers the way from a stroke's time stamp to the queue, and the drift within a window.
const MARGIN: Micros = Micros(500);
/// When every callback of a window is late, the card is slow or has lost frames.
const WINDOW: Micros = Micros::from_millis(100);
const WINDOW_CALLBACKS: u32 = 6;
/// A sound server's reports are noisy, so they are averaged over this long.
const OUTPUT_AVERAGE_SECONDS: f64 = 2.0;
/// A report past this is nonsense.
const LONGEST_OUTPUT_SECONDS: f64 = 1.0;

/// When a block is heard, and how long after its arrival a stroke is.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub heard_at: Micros,
    pub stroke_delay: Micros,
}

pub struct PlaybackClock {
    rate_hz: f64,
    /// A block was due at this moment, `frames_since` frames ago.
    anchor: Option<Micros>,
    frames_since: u64,
    window: TimingWindow,
    longest_before: usize,
    /// From when a block is due to when it is heard.
    output_s: f64,
    callbacks: u64,
}

#[derive(Default)]
struct TimingWindow {
    callbacks: u32,
    frames: usize,
    longest: usize,
    least_late: Option<Micros>,
}

impl PlaybackClock {
    pub fn new(rate_hz: u32) -> Self {
        Self {
            rate_hz: f64::from(rate_hz),
            anchor: None,
            frames_since: 0,
            window: TimingWindow::default(),
            longest_before: 0,
            output_s: 0.0,
            callbacks: 0,
        }
    }

    /// The card ran dry, so its frames no longer count the time.
    pub fn restart(&mut self) {
        self.anchor = None;
    }

    /// Takes a callback that came `now` for `frames`, which the card will play `reported` later.
    pub fn advance(&mut self, now: Micros, frames: usize, reported: Micros) -> Timing {
        let expected = self
            .anchor
            .map(|it| it + self.span(self.frames_since as usize));
        // Later than this, the card has run dry, whether or not it says so.
        let slack = Micros::from_seconds(self.output_s).max(self.span(frames));
        let in_time = |expected: &Micros| (Micros::ZERO..=slack).contains(&(now - *expected));
        let mut due = expected.filter(in_time).unwrap_or(now);
        let late = now - due;
        let window = &mut self.window;
        window.callbacks += 1;
        window.frames += frames;
        window.longest = window.longest.max(frames);
        let least_late = window.least_late.map_or(late, |least| least.min(late));
        window.least_late = Some(least_late);
        // A stroke that just misses this block must still be in time for the next.
        let longest = window.longest.max(self.longest_before);
        if window.callbacks >= WINDOW_CALLBACKS && self.span(self.window.frames) >= WINDOW {
            due += least_late;
            self.longest_before = std::mem::take(&mut self.window).longest;
        }
        if Some(due) != expected {
            (self.anchor, self.frames_since) = (Some(due), 0);
        }
        self.frames_since += frames as u64;

        self.callbacks += 1;
        let weight = (frames as f64 / self.rate_hz / OUTPUT_AVERAGE_SECONDS)
            .clamp(1.0 / self.callbacks as f64, 1.0);
        let output_s = (now + reported - due).seconds().min(LONGEST_OUTPUT_SECONDS);
        self.output_s += (output_s - self.output_s) * weight;
        let output = Micros::from_seconds(self.output_s);
        Timing {
            heard_at: due + output,
            stroke_delay: self.span(longest) + MARGIN + output,
        }
    }

    pub fn span(&self, frames: usize) -> Micros {
        Micros::from_seconds(frames as f64 / self.rate_hz)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::model::rng_for;

    const FRAMES: usize = 128;
    const PERIOD_S: f64 = FRAMES as f64 / 48_000.0;
    const START: Micros = Micros::from_seconds(180.0 * 86_400.0);

    /// Runs a card whose blocks are due at `due_s` and heard a period later, woken up to 2 ms late.
    /// Gives, for each block, the error of its time and the true delay of a stroke that it plays.
    fn run(blocks: u32, due_s: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
        let mut rng = rng_for("wake-ups", 1);
        let mut playback_clock = PlaybackClock::new(48_000);
        let callback = |block| {
            let due_s = due_s(f64::from(block) * PERIOD_S);
            let late_s = 0.002 * rng.random::<f64>().powi(3);
            let now = START + Micros::from_seconds(due_s + late_s);
            let timing =
                playback_clock.advance(now, FRAMES, Micros::from_seconds(PERIOD_S - late_s));
            let error_s = (timing.heard_at - START).seconds() - (due_s + PERIOD_S);
            (error_s, timing.stroke_delay.seconds() - error_s)
        };
        (0..blocks).map(callback).collect()
    }

    fn assert_true_and_steady(blocks: &[(f64, f64)]) {
        for (error_s, delay_s) in blocks {
            assert!(error_s.abs() < 0.0005, "{error_s}");
            // One period is the card's own; ours is one more, and under a millisecond.
            assert!(
                (0.0..0.001).contains(&(delay_s - 2.0 * PERIOD_S)),
                "{delay_s}"
            );
        }
    }

    #[test]
    fn late_wake_ups_and_a_drifting_card_move_neither_beat_nor_strokes_in_an_hour() {
        for speed in [0.9997, 1.0003] {
            assert_true_and_steady(&run(1_350_000, |seconds| seconds * speed)[400..]);
        }
    }

    #[test]
    fn frames_lost_without_notice_are_made_up_for_and_many_at_once() {
        for (lost_s, blocks_to_notice) in [(0.002, 80), (0.03, 10)] {
            let blocks = run(6000, |it| it + if it > 4.0 { lost_s } else { 0.0 });
            let after = &blocks[1500 + blocks_to_notice..];
            assert!(after.iter().all(|it| it.1 < 2.0 * PERIOD_S + 0.001));
            assert_true_and_steady(&blocks[3000..]);
        }
    }

    #[test]
    fn one_huge_callback_does_not_delay_strokes_for_long() {
        let mut playback_clock = PlaybackClock::new(48_000);
        playback_clock.advance(START, 96_000, Micros::ZERO);
        let delays = (0..400).map(|block| {
            let now = START + Micros::from_seconds(2.0 + f64::from(block) * PERIOD_S);
            playback_clock
                .advance(now, FRAMES, Micros::ZERO)
                .stroke_delay
        });
        assert!(delays.max().unwrap() > Micros::from_millis(1000));
        let now = START + Micros::from_seconds(2.0 + 400.0 * PERIOD_S);
        assert!(
            playback_clock
                .advance(now, FRAMES, Micros::ZERO)
                .stroke_delay
                < Micros(3500)
        );
    }
}
