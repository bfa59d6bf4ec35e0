//! A visitor's strokes since their last pause.

use crate::model::{Micros, Stroke};
use crate::visit::clockwork::ONE_STROKE;

/// A pause is longer than a beat at 50 a minute, and than the run's longest gap by half.
const PAUSE: (Micros, Micros) = (Micros::from_millis(1400), Micros::from_millis(2200));
const KEPT: usize = 20;

/// A moment, with its velocity.
pub type RunOnset = (Micros, u8);

#[derive(Default)]
pub struct StrokeRun {
    /// The latest, in order.
    pub onsets: Vec<RunOnset>,
    pub count: usize,
}

impl StrokeRun {
    /// Returns whether the stroke begins a new run.
    pub fn on_stroke(&mut self, stroke: &Stroke) -> bool {
        // A stroke from a clock that ran ahead must not hold up all that follow.
        let is_new =
            self.is_over(stroke.time) || self.silence(stroke.time) + PAUSE.0 < Micros::ZERO;
        if is_new {
            *self = Self::default();
        }
        match self.onsets.last_mut() {
            Some((time, velocity)) if stroke.time - *time < ONE_STROKE => {
                *velocity = stroke.velocity.max(*velocity);
            }
            _ => {
                self.onsets.push((stroke.time, stroke.velocity));
                self.onsets.drain(..self.onsets.len().saturating_sub(KEPT));
                self.count += 1;
            }
        }
        is_new
    }

    /// For ever, before the first stroke.
    pub fn silence(&self, now: Micros) -> Micros {
        (self.onsets.last()).map_or(Micros(i64::MAX), |(last, _)| now - *last)
    }

    pub fn is_over(&self, now: Micros) -> bool {
        let gaps = self.onsets.array_windows().map(|[a, b]| (b.0 - a.0).0);
        let pause = Micros(gaps.max().unwrap_or(0) * 3 / 2);
        self.silence(now) >= pause.clamp(PAUSE.0, PAUSE.1)
    }
}

pub fn times(onsets: &[RunOnset]) -> Vec<Micros> {
    onsets.iter().map(|(time, _)| *time).collect()
}

pub fn length(onsets: &[RunOnset]) -> Micros {
    let ends = onsets.first().zip(onsets.last());
    ends.map_or(Micros::ZERO, |(first, last)| last.0 - first.0)
}
