//! What the picture remembers of the birds: their trails, and how dense their flocks are.

use super::sizing::Densities;
use super::trails::Trails;
use crate::config::Config;
use crate::flock::BirdView;
use crate::model::Micros;

#[derive(Clone, Default)]
pub struct Wakes {
    /// By species.
    wingspans_m: Vec<f32>,
    pub(super) densities: Densities,
    pub(super) trails: Trails,
    /// The most birds that the present finale has had.
    pub(super) petals: usize,
}

impl Wakes {
    pub fn new(config: &Config) -> Self {
        Self {
            wingspans_m: config
                .species
                .iter()
                .map(|species| species.wingspan_m)
                .collect(),
            ..Self::default()
        }
    }

    pub fn step(&mut self, time: Micros, birds: &[BirdView]) {
        // The finale's come last, and have neither flocks nor trails.
        let called = birds.partition_point(|bird| bird.species < self.wingspans_m.len());
        let (birds, petals) = birds.split_at(called);
        self.petals = if petals.is_empty() {
            0
        } else {
            self.petals.max(petals.len())
        };
        let wingspan_m =
            |bird: &BirdView| self.wingspans_m.get(bird.species).copied().unwrap_or(0.0);
        self.densities.follow(birds, wingspan_m);
        let deserves = |bird: &BirdView| {
            let sizing = self.densities.sizing(bird, false, 1.0);
            sizing.rank < 1.0 || (bird.limelight > 0.0 && sizing.throng == 0.0)
        };
        self.trails.step(time, birds, deserves);
    }
}
