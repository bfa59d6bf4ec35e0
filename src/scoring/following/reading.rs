//! What a tracker tells of its player.

use crate::model::{Metre, Micros};

/// A beat as one player keeps it.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// The time of the latest onset.
    pub at: Micros,
    pub phase: f32,
    pub beat_s: f32,
    pub metre: Metre,
}

impl Reading {
    /// Beats since the downbeat before the latest onset.
    pub fn count_at(&self, time: Micros) -> f32 {
        self.phase + (time - self.at).seconds() as f32 / self.beat_s
    }
}
