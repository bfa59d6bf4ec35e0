//! What all birds steer by: the trunk, a gyre for each station, and the breeze.

use glam::Vec2;

use super::gyre::Gyre;
use super::manner::{Manner, wave};
use super::trunk::Trunk;
use crate::config::Config;
use crate::model::{Chance, MAX_STATIONS, Micros, StationId};

/// Birds edge away from those within this distance, at scale 1.
const PERSONAL_SPACE_M: f32 = 0.65;
/// A breeze bends the streams between places. These are its strength as a part of cruise, the
/// length of its waves at scale 1, and their period.
const BREEZE: f32 = 0.2;
const BREEZE_WAVE_M: f32 = 11.0;
const BREEZE_SECONDS: f64 = 13.7;

pub struct Sky {
    pub trunk: Trunk,
    pub personal_space_m: f32,
    gyres: Vec<Gyre>,
    pub scale: f32,
    breeze_turns: f32,
}

impl Sky {
    pub fn new(config: &Config, chance: &mut Chance) -> Self {
        let scale = config.tree.scale;
        let manner = |species| Manner::new(species, scale);
        let manners: Vec<Manner> = config.species.iter().map(manner).collect();
        Self {
            trunk: Trunk::new(&config.tree),
            personal_space_m: PERSONAL_SPACE_M * scale.min(1.0),
            gyres: Gyre::all(config, &manners, chance),
            scale,
            breeze_turns: 0.0,
        }
    }

    pub fn gyre(&self, station: StationId) -> &Gyre {
        &self.gyres[station.index()]
    }

    pub fn drift(&mut self, time: Micros, circling: &[usize; MAX_STATIONS]) {
        self.breeze_turns = (time.seconds() / BREEZE_SECONDS).fract() as f32;
        for (gyre, &circling) in self.gyres.iter_mut().zip(circling) {
            gyre.drift(time.seconds(), circling);
        }
    }

    /// As parts of cruising speed: to the left, and upwards.
    pub fn breeze(&self, at: Vec2) -> Vec2 {
        let at = at / (BREEZE_WAVE_M * self.scale);
        let sideways = wave(at.x + 0.6 * at.y + self.breeze_turns);
        let upwards = wave(0.8 * at.x - 0.7 * at.y - self.breeze_turns);
        BREEZE * Vec2::new(sideways, 0.6 * upwards)
    }
}
