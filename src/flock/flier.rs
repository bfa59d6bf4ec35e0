//! A bird as steering sees it: how it flies, whatever its errand.

use rand::RngExt;

use super::flight::Flight;
use super::wings::Wings;
use crate::model::{Rng, STEP_SECONDS};

/// What sets one bird apart from its kin, each in -1..1.
#[derive(Clone, Copy, Debug)]
pub struct Quirks {
    /// Which edge of its skein the bird keeps to.
    pub lane: f32,
    /// Whether the bird keeps low or high.
    pub level: f32,
    /// Where the bird is in its rising and dipping, and whether it leads or trails.
    pub phase: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Flier {
    pub flight: Flight,
    pub quirks: Quirks,
    pub wings: Wings,
    /// As in [`BirdView`](super::BirdView).
    pub limelight: f32,
    pub regard: f32,
    pub in_ring: f32,
}

impl Flier {
    pub fn new(flight: Flight, rng: &mut Rng) -> Self {
        let mut quirk = || rng.random_range(-1.0..1.0);
        Self {
            flight,
            quirks: Quirks {
                lane: quirk(),
                level: quirk(),
                phase: quirk(),
            },
            wings: Wings {
                turns: 0.5 * quirk(),
                rate_hz: 0.0,
            },
            limelight: 0.0,
            regard: 0.6,
            in_ring: 0.0,
        }
    }

    #[inline]
    pub fn respond(&mut self, flourish: f32) {
        self.flight.respond(flourish);
        self.wings.advance();
    }

    pub fn age_s(&self) -> f32 {
        self.flight.steps as f32 * STEP_SECONDS
    }
}
