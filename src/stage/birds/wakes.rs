//! What the picture remembers of the birds: their trails, and how dense their flocks are.

use super::sizing::Density;
use super::trails::Trails;
use crate::config::Config;
use crate::flock::BirdView;
use crate::model::Micros;

#[derive(Clone, Default)]
pub struct Wakes {
    /// By species.
    wingspans_m: Vec<f32>,
    pub(super) densest: Density,
    pub(super) trails: Trails,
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
        let wingspan_m =
            |bird: &BirdView| self.wingspans_m.get(bird.species).copied().unwrap_or(0.0);
        self.densest.follow_the_densest(birds, wingspan_m);
        let deserves = |bird: &BirdView| {
            bird.limelight > 0.0 && !self.densest.is_throng() || self.densest.rank(bird.id) < 1.0
        };
        self.trails.step(time, birds, deserves);
    }
}
