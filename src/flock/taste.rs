//! How many birds of each species a way of playing wins. Merit sets the size of a flock, and
//! taste only its make-up, so no style is worth more than another.

use super::lures::{Lure, Lures};
use super::table::roulette;
use crate::config::{Config, Outline, Season, Species, Taste};
use crate::model::{MAX_STATIONS, Performer, Style};

/// The liking of a common species for playing with nothing to its taste.
const LEAST_LIKING: f32 = 0.08;
/// A rare species starts to come at the first of these matches, and all come at the second.
const RARE_MATCH: (f32, f32) = (0.4, 0.7);
/// The liking of a rare species at its most, which is about a common one's for ordinary playing.
const RARE_LIKING: f32 = 0.35;
/// The simulated crowd draws a few birds: this part of what a visitor would, up to a limit.
const CROWD_PART: f32 = 0.03;
const CROWD_MOST_BIRDS: f32 = 30.0;
/// The part of `max_birds` that ratings can call for. The rest is for those flying home.
const CALLED_PART: f32 = 0.92;

pub struct SpeciesTaste {
    taste: Taste,
    share: f32,
    rare: bool,
    outline: Outline,
    /// How much more of a flock the species makes up than its share says.
    in_season: f32,
}

impl SpeciesTaste {
    pub fn new(species: &Species) -> Self {
        Self {
            taste: species.taste,
            share: species.share,
            rare: species.rare,
            outline: species.outline,
            in_season: 1.0,
        }
    }

    pub fn take_up(&mut self, season: &Season) {
        self.in_season = season.share_of(self.outline);
    }

    /// How well a style meets the taste, in 0..1. A species with no taste is half pleased by all.
    fn matching(&self, style: &Style) -> f32 {
        let taste = &self.taste;
        let met = taste.steady * style.steady
            + taste.syncopated * style.syncopated
            + taste.soft * style.soft
            + taste.strong * style.strong
            + taste.together * style.together;
        let total = taste.total();
        if total > 0.0 { met / total } else { 0.5 }
    }

    /// The species' claim on a station's flock, beside the other species' claims.
    fn claim(&self, lure: &Lure) -> f32 {
        let matching = self.matching(&lure.style);
        let liking = match (self.rare, lure.performer) {
            (false, _) => LEAST_LIKING + matching * matching,
            (true, Performer::Crowd) => 0.0,
            (true, Performer::Visitor) => {
                let met = (matching - RARE_MATCH.0) / (RARE_MATCH.1 - RARE_MATCH.0);
                RARE_LIKING * met.clamp(0.0, 1.0)
            }
        };
        self.share * self.in_season * liking
    }
}

/// What the stations call for, over all species.
pub struct Demand {
    pub max_birds: usize,
    /// Births that ratings call for stop here, which leaves room to greet a newcomer.
    pub room_for_called: usize,
    pub full_flock: f32,
    birds_per_claim: [f32; MAX_STATIONS],
    /// Each species' chance of being the one that greets.
    greeters: Vec<f32>,
}

impl Demand {
    pub fn new(config: &Config) -> Self {
        let max_birds = config.flock.max_birds;
        let greeter = |species: &Species| if species.rare { 0.0 } else { species.share };
        Self {
            max_birds,
            room_for_called: max_birds - (2 * config.stations.len()).min(max_birds / 10),
            full_flock: config.flock.birds as f32,
            birds_per_claim: [0.0; MAX_STATIONS],
            greeters: config.species.iter().map(greeter).collect(),
        }
    }

    /// The species that answers a first stroke, for a `spin` in 0..1.
    pub fn greeter(&self, spin: f64) -> usize {
        roulette(self.greeters.iter().copied(), spin).unwrap_or(0)
    }

    pub fn update<'a>(
        &mut self,
        lures: &Lures,
        tastes: impl Iterator<Item = &'a SpeciesTaste> + Clone,
    ) {
        let full_flock = self.full_flock;
        let crowds_flock = (full_flock * CROWD_PART).min(CROWD_MOST_BIRDS);
        let earned = |lure: &Lure| {
            lure.strength
                * match lure.performer {
                    Performer::Visitor => full_flock,
                    Performer::Crowd => crowds_flock,
                }
        };
        let all_earned: f32 = lures.stations.iter().map(earned).sum();
        let granted = (CALLED_PART * self.max_birds as f32 / all_earned).min(1.0);
        for (birds, lure) in self.birds_per_claim.iter_mut().zip(&lures.stations) {
            let claims: f32 = tastes.clone().map(|taste| taste.claim(lure)).sum();
            *birds = granted * earned(lure) / claims.max(1e-9);
        }
    }

    /// How many birds with this taste the station has won.
    pub fn won(&self, taste: &SpeciesTaste, station: usize, lure: &Lure) -> f32 {
        self.birds_per_claim[station] * taste.claim(lure)
    }
}
