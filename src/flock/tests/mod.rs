//! The flock on made-up ratings. `tests/program/offline/birds.rs` plays real drummers through the real program.

mod counts;
mod dance;
mod finale;
mod grace;
mod shapes;

use super::{BirdState, BirdView, Flock};
use crate::config::Config;
use crate::model::{Micros, Rating, Ratings, STEPS_PER_SECOND, Source, StationId, Stroke, Style};

/// A flock, and the ratings that it is being given.
struct Show {
    flock: Flock,
    ratings: Ratings,
}

impl Show {
    fn new(config: &Config, seed: u64) -> Self {
        Self {
            flock: Flock::new(config, seed),
            ratings: Ratings::silent(Micros::ZERO, 96.0),
        }
    }

    fn usual() -> Self {
        Self::new(&Config::default(), 1)
    }

    fn strike(&mut self, station: usize, source: Source) {
        self.strike_at(station, source, 90);
    }

    fn strike_at(&mut self, station: usize, source: Source, velocity: u8) {
        self.flock.on_stroke(&Stroke {
            time: self.ratings.time,
            station: StationId::from_index(station),
            note: 38,
            velocity,
            source,
        });
    }

    fn rate(&mut self, station: usize, merit: f32) -> &mut Rating {
        let rating = &mut self.ratings.stations[station];
        rating.merit = merit;
        rating.style = Style {
            steady: 0.5,
            syncopated: 0.4,
            soft: 0.3,
            strong: 0.3,
            together: 0.0,
        };
        rating
    }

    fn watch(&mut self, seconds: f32, mut after_each_step: impl FnMut(&Flock)) {
        for _ in 0..(seconds * STEPS_PER_SECOND as f32) as usize {
            self.ratings.time += Micros::of_step(1);
            self.flock.step(self.ratings.time, &self.ratings);
            after_each_step(&self.flock);
        }
    }

    fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    fn circling(&self, station: usize) -> Vec<BirdView> {
        let is_there = |bird: &BirdView| {
            bird.state == BirdState::Circle && bird.station == Some(StationId::from_index(station))
        };
        self.flock.birds().filter(is_there).collect()
    }

    fn birds(&self) -> Vec<BirdView> {
        self.flock.birds().collect()
    }
}
