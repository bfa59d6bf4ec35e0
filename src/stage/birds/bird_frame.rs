//! All that is known of one bird in one frame.

use glam::Vec3;

use super::cue::BirdCue;
use crate::flock::BirdView;
use crate::stage::scene::Sizing;

#[derive(Clone, Copy)]
pub struct BirdFrame<'a> {
    pub bird: &'a BirdView,
    /// How long before the bird's last step this is.
    pub lag_s: f32,
    pub sizing: Sizing,
    pub cue: BirdCue,
}

impl BirdFrame<'_> {
    /// How much a stroke's wave lights it. A throng is so large that it may only roll.
    pub fn flash(&self) -> f32 {
        self.cue.wave * (1.0 - 0.85 * self.sizing.throng)
    }

    pub fn at(&self) -> Vec3 {
        self.bird.position - self.bird.velocity * self.lag_s
    }
}
