//! Where things stand between the speakers, and which birds there are. Plain data.

use super::calls::Throat;
use crate::config::{Config, MAX_SPECIES};

/// How far out the outermost drums are panned: every drum is heard from both speakers.
const WIDTH: f32 = 0.75;
/// Birds range far beyond a short row of drums.
const LEAST_HALF_SKY_M: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panning {
    middle_m: f32,
    half_row_m: f32,
    throats: [Throat; MAX_SPECIES],
}

impl Panning {
    pub fn of(config: &Config) -> Self {
        let xs = config.stations.iter().map(|station| station.at.x);
        let left = xs.clone().fold(f32::MAX, f32::min);
        let right = xs.fold(f32::MIN, f32::max);
        Self {
            middle_m: left.midpoint(right),
            half_row_m: ((right - left) / 2.0).max(1.0),
            throats: std::array::from_fn(|it| {
                config.species.get(it).map_or(Throat::BLOSSOM, Throat::of)
            }),
        }
    }

    pub fn pan_of_drum(&self, x_m: f32) -> f32 {
        WIDTH * (x_m - self.middle_m) / self.half_row_m
    }

    /// For what flies.
    pub fn pan_of(&self, x_m: f32) -> f32 {
        self.width_of(x_m - self.middle_m).clamp(-1.0, 1.0)
    }

    pub fn width_of(&self, metres: f32) -> f32 {
        WIDTH * metres / self.half_row_m.max(LEAST_HALF_SKY_M)
    }

    pub fn throat_of(&self, species: usize) -> Throat {
        self.throats
            .get(species)
            .copied()
            .unwrap_or(Throat::BLOSSOM)
    }
}
