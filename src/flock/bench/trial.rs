//! A flock of a given size, already in the air and called by good playing.

use std::f32::consts::TAU;
use std::fmt;

use glam::Vec2;
use rand::RngExt;

use crate::config::{Config, Species, Station};
use crate::flock::Flock;
use crate::flock::flight::Flight;
use crate::flock::table::Place;
use crate::model::{
    MAX_STATIONS, Micros, Ratings, STEPS_PER_SECOND, Source, StationId, Stroke, rng_for,
};

/// Every station is struck this often, so that the birds dance.
const STEPS_BETWEEN_STROKES: usize = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// The birds are spread over a wide sky, on their way to twelve far stations.
    Spread,
    /// All birds are before one drum of the default world.
    Gathered,
}

impl Layout {
    pub const ALL: [Self; 2] = [Self::Spread, Self::Gathered];
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Spread => "spread out",
            Self::Gathered => "gathered",
        })
    }
}

pub struct Trial {
    pub flock: Flock,
    ratings: Ratings,
    stations: usize,
    steps: usize,
}

impl Trial {
    /// An empty sky, in the world of this config, whose second station calls for so many birds.
    pub fn called(config: &str, birds: usize) -> Self {
        let mut config = Config::with(config);
        config.stations = vec![config.stations.swap_remove(1)];
        (config.flock.birds, config.flock.max_birds) = (birds, 2 * birds);
        Self::empty(&config)
    }

    fn empty(config: &Config) -> Self {
        let stations = config.stations.len();
        let mut trial = Self {
            flock: Flock::new(config, 1),
            ratings: Ratings::silent(Micros::ZERO, 96.0),
            stations,
            steps: 0,
        };
        for rating in &mut trial.ratings.stations[..stations] {
            rating.merit = 0.85;
        }
        for _ in 0..10 * STEPS_PER_SECOND {
            trial.ratings.time += Micros::of_step(1);
            trial.flock.lures.update(&trial.ratings, Default::default());
        }
        trial
    }

    pub fn new(layout: Layout, birds: usize, species: usize, threads: usize) -> Self {
        let config = config(layout, birds, species, threads);
        let (mut trial, stations) = (Self::empty(&config), config.stations.len());
        let mut rng = rng_for("bench", 1);
        for bird in 0..birds {
            let outward = Vec2::from_angle(rng.random_range(0.0..TAU));
            let (level, heights_m) = match layout {
                Layout::Spread => (
                    outward * rng.random_range(200.0..1e4_f32).sqrt(),
                    14.0..34.0,
                ),
                Layout::Gathered => {
                    let offset = outward * rng.random_range(1.5..2.6);
                    (config.stations[0].at + offset, 3.5..6.0)
                }
            };
            let position = level.extend(rng.random_range(heights_m));
            let aviary = &mut trial.flock.aviaries[bird % species];
            let cruise_mps = trial.flock.sky.styles[bird % species].cruise_mps;
            let flight = Flight::new(position, outward.perp(), cruise_mps);
            let station = StationId::from_index(rng.random_range(0..stations));
            aviary.release(
                flight,
                Place::Station(station),
                |_| {},
                &mut trial.flock.spare,
            );
        }
        trial.step(STEPS_PER_SECOND as usize);
        trial
    }

    pub fn step(&mut self, steps: usize) {
        for _ in 0..steps {
            self.ratings.time += Micros::of_step(1);
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_BETWEEN_STROKES) {
                for station in (0..self.stations).map(StationId::from_index) {
                    let time = self.ratings.time;
                    self.flock.on_stroke(&Stroke {
                        time,
                        station,
                        note: 38,
                        velocity: 100,
                        source: Source::File,
                    });
                }
            }
            self.flock.step(self.ratings.time, &self.ratings);
        }
    }
}

fn config(layout: Layout, birds: usize, species: usize, threads: usize) -> Config {
    let mut config = Config::default();
    config.stations.truncate(1);
    if layout == Layout::Spread {
        config.tree.scale = 5.0;
        let far = |index: usize| Station {
            at: Vec2::from_angle(TAU * index as f32 / MAX_STATIONS as f32) * 190.0,
            ..config.stations[0].clone()
        };
        config.stations = (0..MAX_STATIONS).map(far).collect();
    }
    config.flock.birds = birds / config.stations.len();
    config.flock.max_birds = birds + birds / 10;
    config.flock.threads = threads;
    config.finale.enabled = false;
    let kinds = config.species.iter().filter(|one| !one.rare).cycle();
    let equal = |one: &Species| Species {
        share: 1.0,
        ..one.clone()
    };
    config.species = kinds.take(species).map(equal).collect();
    config
}
