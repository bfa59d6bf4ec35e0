//! The pulse that band, judge and picture share.

use super::Micros;

/// The beat as it is heard in the room: `count` beats had passed at the moment `at`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    pub(crate) at: Micros,
    pub(crate) count: f64,
    pub(crate) bpm: f64,
}

impl Beat {
    /// A pulse whose first beat falls at `at`.
    pub(crate) const fn starting(at: Micros, bpm: f64) -> Self {
        Self {
            at,
            count: 0.0,
            bpm,
        }
    }

    /// Beats since the first, with their fraction. Whole numbers are on the beat.
    pub fn count_at(&self, time: Micros) -> f64 {
        self.count + (time - self.at).seconds() * self.bpm / 60.0
    }

    /// The tempo, in beats a minute.
    pub const fn bpm(&self) -> f64 {
        self.bpm
    }
}
