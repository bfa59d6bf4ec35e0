//! When lighting desks hear of the ratings, the blossom and the beat.

use super::effect::{Effect, OscMessage};
use crate::model::Micros;
use crate::world::World;

#[derive(Default)]
pub struct OscSchedule {
    rated_at: Option<Micros>,
    last_beat: i64,
}

impl OscSchedule {
    /// Sends what is new, and returns when the next beat falls.
    pub fn tick(&mut self, world: &World, now: Micros, effects: &mut Vec<Effect>) -> Micros {
        let (ratings, mut send) = (world.ratings, |it| effects.push(Effect::Osc(it)));
        if self.rated_at.replace(ratings.time) != Some(ratings.time) && world.is_open {
            let stations = ratings.stations[..world.station_count].iter();
            send(OscMessage::Ratings(stations.map(|it| it.merit).collect()));
            send(OscMessage::Blossom(world.visit.blossom(now)));
        }
        let (beats, bpm) = (ratings.beat.count_at(now), ratings.beat.bpm());
        let count = beats.floor() as i64;
        if count > self.last_beat && world.is_open {
            send(OscMessage::Beat { count, bpm });
        }
        self.last_beat = self.last_beat.max(count);
        now + Micros::from_seconds((beats.floor() + 1.0 - beats) * 60.0 / bpm)
    }
}
