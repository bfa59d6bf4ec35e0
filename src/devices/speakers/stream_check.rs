//! Judges a stream by its callbacks.

use std::sync::atomic::Ordering::Relaxed;

use super::stream_stats::StreamStats;
use crate::model::Micros;

const SILENT_TOO_LONG: Micros = Micros::from_millis(1000);
/// An idle sound server can take two seconds to notice a new stream.
const SLOWEST_START: Micros = Micros::from_millis(3000);
/// A stream that has asked for this much is playing, and not only filling its buffer.
const PROVEN_SECONDS: f64 = 0.1;
/// Glitches before this much has played are the device finding its feet.
const SETTLED_SECONDS: f64 = 1.0;
/// A sound server can run dry and not say so. Then its frames fall behind the clock by more
/// than any drift explains.
const SLIP: Micros = Micros::from_millis(1);
const SLIP_CHECK_EVERY: Micros = Micros::from_millis(1000);
/// No real device is further ahead of twice the clock than this.
const RUNAWAY_SECONDS: f64 = 3.0;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Starting,
    Playing {
        glitched: bool,
        settled: bool,
    },
    Dead,
    /// It takes sound as fast as we can make it.
    Runaway,
}

pub struct StreamCheck {
    rate_hz: f64,
    opened: Micros,
    last_callback: Micros,
    /// Checks that found nothing new. One is no proof: the whole computer may have paused.
    idle_checks: u32,
    frames: u64,
    underruns: u32,
    slip_checked: Micros,
    origin: Micros,
}

impl StreamCheck {
    pub fn new(rate_hz: u32, now: Micros) -> Self {
        Self {
            rate_hz: f64::from(rate_hz),
            opened: now,
            last_callback: now,
            idle_checks: 0,
            frames: 0,
            underruns: 0,
            slip_checked: now,
            origin: Micros(i64::MAX),
        }
    }

    pub fn check(&mut self, stats: &StreamStats, now: Micros) -> Verdict {
        let (frames, errors) = (stats.frames.load(Relaxed), &stats.errors);
        self.idle_checks += 1;
        if frames > self.frames {
            (self.frames, self.last_callback, self.idle_checks) = (frames, now, 0);
        }
        let underruns = errors.xruns();
        let ran_dry = std::mem::replace(&mut self.underruns, underruns) != underruns;
        let glitched = self.has_slipped(stats, now) || ran_dry;
        let stalled = self.idle_checks > 2
            && now - self.last_callback > SILENT_TOO_LONG
            && now - self.opened > SLOWEST_START;
        let played_s = frames as f64 / self.rate_hz;
        if stalled || errors.is_gone() || (self.idle_checks > 0 && errors.is_storm()) {
            Verdict::Dead
        } else if played_s > 2.0 * (now - self.opened).seconds() + RUNAWAY_SECONDS {
            Verdict::Runaway
        } else if played_s < PROVEN_SECONDS {
            Verdict::Starting
        } else {
            let settled = played_s > SETTLED_SECONDS;
            let glitched = glitched && settled;
            Verdict::Playing { glitched, settled }
        }
    }

    fn has_slipped(&mut self, stats: &StreamStats, now: Micros) -> bool {
        if now - self.slip_checked < SLIP_CHECK_EVERY {
            return false;
        }
        self.slip_checked = now;
        let origin = stats.take_origin();
        origin - std::mem::replace(&mut self.origin, origin) > SLIP
    }
}

#[cfg(test)]
mod tests {
    use cpal::ErrorKind;

    use super::*;

    /// The verdicts, 50 ms apart, on a stream to which `tick` does something before each.
    fn verdicts(tick: impl Fn(i64, &StreamStats)) -> Vec<Verdict> {
        let (stats, mut stream_check) =
            (StreamStats::new(), StreamCheck::new(48_000, Micros::ZERO));
        let check = |number| {
            tick(number, &stats);
            stream_check.check(&stats, Micros::from_millis(50 * number))
        };
        (0..200).map(check).collect()
    }

    fn play(stats: &StreamStats, seconds: f64) {
        stats.errors.note_sound();
        stats.frames.fetch_add((seconds * 48e3) as u64, Relaxed);
    }

    fn death(tick: impl Fn(i64, &StreamStats)) -> Option<usize> {
        verdicts(tick).iter().position(|it| *it == Verdict::Dead)
    }

    #[test]
    fn a_stream_that_plays_lives_whatever_errors_it_raises() {
        let noisy = |_, stats: &StreamStats| {
            play(stats, 0.05);
            (0..500).for_each(|_| stats.errors.note(&ErrorKind::BackendError.into()));
        };
        assert_eq!(death(noisy), None);
    }

    #[test]
    fn a_stream_dies_when_its_callbacks_stop_and_at_once_in_an_error_storm() {
        let until_100 = |errors: u32| {
            move |tick, stats: &StreamStats| match tick {
                ..100 => play(stats, 0.05),
                _ => (0..errors).for_each(|_| stats.errors.note(&ErrorKind::BackendError.into())),
            }
        };
        assert_eq!(death(until_100(0)), Some(120));
        assert_eq!(death(until_100(10_000)), Some(100));
        assert_eq!(death(|_, _| ()), Some(61));
    }

    #[test]
    fn lost_frames_are_glitches_even_unreported_but_drift_and_late_callbacks_are_not() {
        let glitches = |lateness_us: fn(i64) -> i64| {
            let all = verdicts(|tick, stats| {
                stats.count(2400, 48_000, Micros(50_000 * tick + lateness_us(tick)));
            });
            let glitched = |it: &&Verdict| matches!(it, Verdict::Playing { glitched: true, .. });
            all.iter().filter(glitched).count()
        };
        assert_eq!(glitches(|tick| 25 * tick + tick % 7 * 3000), 0);
        assert_eq!(glitches(|tick| tick / 60 * 2000), 2);
    }

    #[test]
    fn a_device_that_keeps_no_time_is_found_out() {
        assert!(verdicts(|_, stats| play(stats, 2.0))[..3].contains(&Verdict::Runaway));
    }
}
