//! The phrases that a guide offers. Each level has one tap more than the last.

use rand::RngExt;

use crate::model::{Micros, Rng};
use crate::visit::prompt::Accent;

/// The gaps between taps, in units.
const LEVELS: [&[&[i64]]; 7] = [
    &[&[2, 2]],
    &[&[2, 1, 1], &[1, 1, 2], &[2, 2, 1]],
    &[&[2, 1, 1, 2], &[1, 1, 2, 2], &[2, 2, 1, 1]],
    &[&[2, 1, 1, 2, 2], &[1, 1, 2, 1, 1], &[2, 2, 1, 1, 2]],
    &[
        &[1, 1, 2, 1, 1, 2],
        &[2, 1, 1, 2, 1, 1],
        &[1, 2, 1, 2, 1, 1],
    ],
    &[
        &[1, 1, 2, 1, 1, 2, 2],
        &[2, 1, 1, 1, 2, 1, 2],
        &[3, 1, 2, 1, 1, 2, 1],
    ],
    &[
        &[1, 1, 2, 1, 2, 1, 1, 2],
        &[1, 2, 1, 1, 2, 1, 2, 1],
        &[3, 1, 1, 1, 2, 1, 1, 2],
    ],
];
const FIRST_LEVEL: usize = 1;
/// A tap that a long gap follows is the stronger.
const VELOCITIES: [u8; 2] = [88, 108];

pub struct Lessons {
    level: usize,
}

impl Default for Lessons {
    fn default() -> Self {
        Self { level: FIRST_LEVEL }
    }
}

impl Lessons {
    pub fn mark(&mut self, has_passed: bool) {
        let change = if has_passed { 1 } else { -1 };
        self.level = (self.level.saturating_add_signed(change)).min(LEVELS.len() - 1);
    }

    /// It begins at time 0.
    pub fn phrase(&self, unit: Micros, rng: &mut Rng) -> Vec<Accent> {
        let phrases = LEVELS[self.level];
        let gaps = phrases[rng.random_range(0..phrases.len())];
        let mut time = Micros::ZERO;
        let tap = |units: &i64| {
            let onset = (time, VELOCITIES[usize::from(*units > 1)]);
            time += Micros(unit.0 * units);
            onset
        };
        gaps.iter().chain(&[2]).map(tap).collect()
    }
}
