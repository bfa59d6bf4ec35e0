//! One player's recent strokes, in order of time and bounded in number.

use std::collections::VecDeque;

use super::playing::{GONE_AFTER_S, Playing};
use crate::model::{Beat, Micros, Stroke};

const KEPT: Micros = Micros::from_seconds(16.0);
/// Above what two hands and feet can play in that time.
const MOST_STROKES: usize = 768;
/// A stroke from further ahead has a broken clock.
const FURTHEST_AHEAD: Micros = Micros::from_seconds(1.0);

#[derive(Default)]
pub struct History {
    strokes: VecDeque<Stroke>,
}

impl History {
    pub fn add(&mut self, stroke: Stroke) {
        let place = self.count_until(stroke.time);
        self.strokes.insert(place, stroke);
        if self.strokes.len() > MOST_STROKES {
            self.strokes.pop_front();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.strokes.is_empty()
    }

    /// The playing up to `now`. A long silence forgets it: the next stroke is a new visitor's.
    pub fn playing(&mut self, now: Micros, music: Option<Beat>) -> Playing<'_> {
        let plausible = self.count_until(now + FURTHEST_AHEAD);
        self.strokes.truncate(plausible);
        let past = self.count_until(now);
        let left = now - Micros::from_seconds(GONE_AFTER_S.into());
        let gone = self.count_until(left) == past;
        let stale = if gone {
            past
        } else {
            self.count_until(now - KEPT)
        };
        self.strokes.drain(..stale);
        Playing::new(now, &self.strokes.make_contiguous()[..past - stale], music)
    }

    fn count_until(&self, time: Micros) -> usize {
        self.strokes.partition_point(|stroke| stroke.time <= time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Source, StationId};

    #[test]
    fn a_flood_is_held_in_bounded_memory() {
        let mut history = History::default();
        for time in (0..100_000).map(Micros) {
            history.add(Stroke {
                time,
                station: StationId::from_index(0),
                note: 38,
                velocity: 90,
                source: Source::Midi,
            });
        }
        assert_eq!(history.strokes.len(), MOST_STROKES);
        assert_eq!(history.strokes.back().unwrap().time, Micros(99_999));
    }
}
