//! How the plaza's events are timed and sounded.

use rand::RngExt;

use crate::model::Rng;
use crate::music::tone::Tone;

/// One sound of an event: its tone, its pan, and how many seconds later it begins.
pub type Play<'a> = &'a mut dyn FnMut(Tone, f32, f32);

/// Events at a rate that may change, neither evenly nor in clumps.
pub struct Schedule {
    /// How much of the usual wait has passed.
    pub waited: f32,
}

impl Schedule {
    pub fn is_due(&mut self, per_second: f32, seconds: f32, rng: &mut Rng) -> bool {
        self.waited += per_second * seconds;
        let is_due = self.waited >= 1.0;
        if is_due {
            self.waited = rng.random_range(-0.5..0.5);
        }
        is_due
    }
}
