//! What the picture remembers of the birds: their trails, and how dense their flocks are.

use super::sizing::Densities;
use super::trails::Trails;
use crate::config::Config;
use crate::flock::BirdView;
use crate::model::Micros;
use crate::stage::paint::{Emblem, Emblems, quirk};

const SHINING_PETALS: f32 = 190.0;

#[derive(Clone)]
pub struct TrailHistory {
    /// By species.
    wingspans_m: Vec<f32>,
    emblems: Emblems,
    pub densities: Densities,
    pub trails: Trails,
    /// How many birds a finale has.
    pub petals: usize,
}

impl TrailHistory {
    pub fn new(config: &Config) -> Self {
        Self {
            wingspans_m: config
                .species
                .iter()
                .map(|species| species.wingspan_m)
                .collect(),
            emblems: Emblem::all(config),
            densities: Densities::default(),
            trails: Trails::default(),
            petals: 0,
        }
    }

    /// Whether it is one of the few of the finale's birds that stand out.
    pub fn shines(&self, bird: &BirdView) -> bool {
        is_among_few(bird, self.petals)
    }

    pub fn step(&mut self, time: Micros, birds: &[BirdView], petals: usize) {
        self.petals = petals;
        // The finale's come last, and are of no flock.
        let called = birds.partition_point(|bird| bird.species < self.wingspans_m.len());
        let wingspan_m =
            |bird: &BirdView| self.wingspans_m.get(bird.species).copied().unwrap_or(0.0);
        self.densities.follow(&birds[..called], wingspan_m);
        let deserves = |bird: &BirdView| {
            if bird.species == self.wingspans_m.len() {
                return is_among_few(bird, self.petals);
            }
            let sizing = self.densities.sizing(bird, false, 1.0);
            sizing.rank < 1.0 || (bird.limelight > 0.0 && sizing.throng == 0.0)
        };
        self.trails.step(time, birds, &self.emblems, deserves);
    }
}

fn is_among_few(bird: &BirdView, petals: usize) -> bool {
    quirk(bird.id, 2) * (petals as f32) < SHINING_PETALS
}
