//! Which bar of a marimba is struck next, so that one pad plays a tune that fits the band.

use std::ops::RangeInclusive;

use rand::RngExt;

use crate::model::Rng;
use crate::music::harmony::{Chord, pick};

const BARS: RangeInclusive<i32> = 55..=79;
/// How many fitting bars it moves: mostly to the next.
const STRIDES: [usize; 6] = [1, 1, 1, 1, 2, 2];
/// A run is some four notes long.
const TURN_CHANCE: f64 = 0.27;

#[derive(Clone, Copy)]
pub struct Mallet {
    pitch: i32,
    /// 1 or -1.
    direction: i32,
}

impl Default for Mallet {
    fn default() -> Self {
        Self {
            pitch: 62,
            direction: 1,
        }
    }
}

impl Mallet {
    pub fn next_bar(&mut self, chord: Chord, rng: &mut Rng) -> i32 {
        if rng.random_bool(TURN_CHANCE) {
            self.direction = -self.direction;
        }
        let stride = pick(&STRIDES, rng);
        for _ in 0..2 {
            let onward = (1..).map(|step| self.pitch + self.direction * step);
            let mut fitting = onward
                .take_while(|it| BARS.contains(it))
                .filter(|it| chord.allows(*it));
            match fitting.nth(stride - 1) {
                Some(pitch) => {
                    self.pitch = pitch;
                    break;
                }
                None => self.direction = -self.direction,
            }
        }
        self.pitch
    }
}
