//! How a species flies: its speed from config, and the habits that go with its outline.

use super::flier::Flier;
use crate::config::{Outline, Species};

/// No bird that is faster than this can hold a gyre, or find the hollow, in a world of scale 1.
const FASTEST_CRUISE_MPS: f32 = 4.6;

pub struct Manner {
    pub cruise_mps: f32,
    /// Where in a flock it keeps, from -1 at the bottom to 1 at the top.
    pub level: f32,
    /// How much it minds its neighbours.
    pub sociability: f32,
    /// Its rising and dipping, and its weaving from side to side.
    bob_hz: f32,
    bob_mps: f32,
    weave_mps: f32,
}

impl Manner {
    pub fn new(species: &Species, scale: f32) -> Self {
        let (level, sociability, bob_hz, bob_mps, weave_mps) = match species.outline {
            // Long swoops and swerves.
            Outline::Swallow => (0.0, 1.0, 0.42, 0.55, 0.45),
            // Bounds along in a tight knot.
            Outline::Finch => (-0.1, 1.3, 1.25, 1.1, 0.15),
            // Rows along low and level.
            Outline::Egret => (-0.75, 0.7, 0.2, 0.1, 0.05),
            // Soars above the rest, aloof.
            Outline::Kite => (0.8, 0.5, 0.13, 0.45, 0.2),
            // Deep, slow waves that show off its tail.
            Outline::Quetzal => (0.5, 0.4, 0.55, 1.2, 0.1),
        };
        let fastest_mps = FASTEST_CRUISE_MPS * scale.min(scale.sqrt());
        Self {
            cruise_mps: species.cruise_mps.min(fastest_mps),
            level,
            sociability,
            bob_hz,
            bob_mps,
            weave_mps,
        }
    }

    /// The bird's own flourish just now: metres a second to the left, and upwards.
    pub fn flourish_mps(&self, bird: &Flier) -> (f32, f32) {
        const WEAVES_PER_BOB: f32 = 0.73;
        let bobs = bird.age_s() * self.bob_hz * (1.0 + 0.15 * bird.quirks.lane);
        (
            self.weave_mps * wave(bobs * WEAVES_PER_BOB + bird.quirks.level),
            self.bob_mps * wave(bobs + bird.quirks.phase),
        )
    }
}

/// Much like the sine of that many whole turns, and far cheaper.
pub fn wave(turns: f32) -> f32 {
    // Adding this leaves an `f32` no bits for a fraction, which rounds without a library call.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let part = turns - ((turns + ROUNDER) - ROUNDER);
    part * (8.0 - 16.0 * part.abs())
}
