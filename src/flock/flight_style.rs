//! How a species flies: its speed from config, and the habits that go with its outline.

use std::f32::consts::TAU;

use glam::Vec2;

use super::cycles::wave;
use super::flier::Flier;
use crate::config::{Outline, Species};

/// No bird that is faster than this can hold a gyre, or find the hollow, in a world of scale 1.
const FASTEST_CRUISE_MPS: f32 = 4.6;

pub struct FlightStyle {
    /// The species' index in the config's list.
    pub species: usize,
    pub cruise_mps: f32,
    pub wingbeat_hz: f32,
    /// The side of a route on which its skein flies, of unit length.
    pub strand: Vec2,
    pub is_showy: bool,
    /// How much a bird of this species minds its neighbours.
    pub sociability: f32,
    /// The species' rising and dipping, and its weaving from side to side.
    bob_hz: f32,
    bob_mps: f32,
    weave_mps: f32,
}

impl FlightStyle {
    pub fn new(kind: &Species, species: usize, scale: f32) -> Self {
        let (sociability, bob_hz, bob_mps, weave_mps) = match kind.outline {
            // Long swoops and swerves.
            Outline::Swallow => (1.0, 0.42, 0.55, 0.45),
            // Bounds along in a tight knot.
            Outline::Finch => (1.3, 1.25, 1.1, 0.15),
            // Rows along, level.
            Outline::Egret => (0.7, 0.2, 0.1, 0.05),
            // Soars, aloof.
            Outline::Kite => (0.5, 0.13, 0.45, 0.2),
            // Deep, slow waves that show off its tail.
            Outline::Quetzal => (0.4, 0.55, 1.2, 0.1),
        };
        let fastest_mps = FASTEST_CRUISE_MPS * scale.min(scale.sqrt());
        Self {
            species,
            cruise_mps: kind.cruise_mps.min(fastest_mps),
            wingbeat_hz: kind.wingbeat_hz,
            // Counting with the bits reversed puts each species in the widest gap that is left.
            strand: Vec2::from_angle(TAU * f32::from((species as u8).reverse_bits()) / 256.0),
            is_showy: kind.outline != Outline::Finch,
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
