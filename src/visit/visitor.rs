//! Whoever is at one drum: what she has played, how well, and whether she is still there.

use super::clockwork;
use super::onset::{Onset, gaps};
use crate::model::{
    LEAVES_AFTER, Micros, Performer, Rating, Stroke, as_share, follow_share, smoothstep,
};

/// Strokes closer than this are one: two hands, a flam, or a pad that fires twice.
pub const ONE_STROKE: Micros = Micros::from_millis(85);
/// Twenty seconds of the busiest playing.
const KEPT: usize = 192;
/// A pause is longer than a beat at 50 a minute, and than the run's longest gap by half.
pub const PAUSE: (Micros, Micros) = (Micros::from_millis(1400), Micros::from_millis(2200));
/// She counts as playing for this long after a stroke, or a slow player for her gap and a half.
const STILL_PLAYING: Micros = Micros::from_millis(2500);
/// Until then, a pad that fires like clockwork may be a person with a sequencer.
const STUCK_AFTER: Micros = Micros::from_seconds(120.0);
/// A stumble counts as the merit of about this long before it, up to the second.
const USUAL_S: f32 = 10.0;
const STUMBLING: f32 = 0.42;
/// Merit counts once it has reached about this much for about this long, which a flailer's luck does not.
const SETTLED: (f32, f32) = (0.17, 0.25);
const SETTLES_S: f32 = 3.0;

/// The onsets from one pause to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    pub from: Micros,
    pub until: Micros,
    pub count: usize,
}

#[derive(Default)]
pub struct Visitor {
    /// The latest at this drum, in order, whoever played them.
    onsets: Vec<Onset>,
    pub run: Run,
    pub earlier_run: Run,
    /// When she came, while she is there.
    pub arrived: Option<Micros>,
    /// The judge's verdict, and what it earns her: nothing for flailing, and something through a stumble.
    pub rating: Rating,
    pub merit: f32,
    usual_merit: f32,
    settled_merit: f32,
    kept_until: Micros,
    ticking_since: Option<Micros>,
}

impl Visitor {
    /// Returns whether the stroke is an onset of its own.
    pub fn on_stroke(&mut self, stroke: &Stroke) -> bool {
        let (time, notes) = (stroke.time, 1 << (stroke.note % 128));
        // A stroke from a clock that ran ahead must not hold up all that follow.
        if self.silence(time) + PAUSE.0 < Micros::ZERO {
            *self = Self::default();
        }
        let last = self.onsets.last_mut();
        if let Some(last) = last.filter(|last| time - last.time < ONE_STROKE) {
            last.velocity = last.velocity.max(stroke.velocity);
            last.notes |= notes;
            last.strokes = last.strokes.saturating_add(1);
            return false;
        }
        if self.has_paused(time) {
            self.earlier_run = std::mem::take(&mut self.run);
            self.run.from = time;
        }
        (self.run.until, self.run.count) = (time, self.run.count + 1);
        self.onsets.push(Onset {
            time,
            velocity: stroke.velocity,
            notes,
            strokes: 1,
        });
        self.onsets.drain(..self.onsets.len().saturating_sub(KEPT));
        self.arrived.get_or_insert(time);
        self.stays_until(time);
        let is_ticking = clockwork::is_ticking(&self.onsets);
        self.ticking_since = is_ticking.then(|| self.ticking_since.unwrap_or(time));
        true
    }

    /// She has something to watch until then, so her silence does not mean that she has gone.
    pub fn stays_until(&mut self, time: Micros) {
        self.kept_until = self.kept_until.max(time);
    }

    /// She does not leave while she `has_reason` to keep still, such as a guide who is talking.
    pub fn step(&mut self, now: Micros, rating: Rating, has_reason: bool) {
        self.rating = rating;
        (self.arrived).take_if(|_| now - self.kept_until > LEAVES_AFTER && !has_reason);
        if !self.is_playing(now) || self.is_ticking() || rating.performer != Performer::Visitor {
            (self.merit, self.usual_merit) = (0.0, 0.0);
            return follow_share(&mut self.settled_merit, 0.0, SETTLES_S);
        }
        // A low difficulty is for children, and must not lift a flailer.
        let strict = rating.merit - rating.lenience;
        let merit = as_share(strict + rating.lenience * smoothstep(0.2, 0.35, strict));
        follow_share(&mut self.usual_merit, merit, USUAL_S);
        follow_share(&mut self.settled_merit, merit, SETTLES_S);
        let sureness = smoothstep(SETTLED.0, SETTLED.1, self.settled_merit);
        self.merit = (merit * sureness).max(self.usual_merit.min(STUMBLING));
    }

    /// Those of her stay, or none.
    pub fn onsets(&self) -> &[Onset] {
        self.onsets_since(self.arrived.unwrap_or(Micros(i64::MAX)))
    }

    pub fn onsets_since(&self, time: Micros) -> &[Onset] {
        &self.onsets[self.onsets.partition_point(|onset| onset.time < time)..]
    }

    /// Up to the `most` last of the latest run.
    pub fn run_onsets(&self, most: usize) -> &[Onset] {
        &self.onsets[self.onsets.len().saturating_sub(self.run.count.min(most))..]
    }

    /// For ever, before the first stroke.
    pub fn silence(&self, now: Micros) -> Micros {
        (self.onsets.last()).map_or(Micros(i64::MAX), |last| now - last.time)
    }

    pub fn has_paused(&self, now: Micros) -> bool {
        let pause = half_again(gaps(self.run_onsets(20)).max().unwrap_or_default());
        self.silence(now) >= pause.clamp(PAUSE.0, PAUSE.1)
    }

    /// Her gap, if she plays single strokes at a slow and even pace, as on a switch.
    pub fn slow_gap(&self) -> Option<Micros> {
        let [a, b, c] = self.onsets().last_chunk()?.map(|onset| onset.time);
        let (short, long) = ((b - a).min(c - b), (b - a).max(c - b));
        (short >= PAUSE.0 && long <= half_again(short)).then_some(long)
    }

    /// Whether a person is playing here, and not a leak or a stuck pad.
    pub fn is_playing(&self, now: Micros) -> bool {
        let patience = self.slow_gap().map_or(Micros::ZERO, half_again);
        self.silence(now) < patience.max(STILL_PLAYING) && self.is_person()
    }

    pub fn is_person(&self) -> bool {
        !self.rating.is_leak && !self.is_stuck()
    }

    pub fn is_stuck(&self) -> bool {
        (self.ticking_since).is_some_and(|since| self.run.until - since > STUCK_AFTER)
    }

    pub fn is_ticking(&self) -> bool {
        self.ticking_since.is_some()
    }

    /// Whether she has played on for some seconds, and earned nothing.
    pub fn is_flailing(&self, now: Micros) -> bool {
        let has_gone_on = self.run.count >= 12 && (now - self.run.from).seconds() > 6.0;
        has_gone_on && self.merit < 0.2 && !self.has_paused(now) && !self.is_ticking()
    }
}

fn half_again(gap: Micros) -> Micros {
    Micros(gap.0 / 2 * 3)
}
