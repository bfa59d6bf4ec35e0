//! When lighting desks hear of the ratings, the blossom and the beat.

use crate::devices::osc::OscSender;
use crate::model::Micros;
use crate::show::core::Core;

#[derive(Default)]
pub struct OscPublisher {
    rated_at: Option<Micros>,
    last_beat: i64,
}

impl OscPublisher {
    /// Sends what is new, and returns when the next beat falls.
    pub fn tell(&mut self, osc: &OscSender, core: &Core, now: Micros) -> Micros {
        let ratings = &core.world.ratings;
        if self.rated_at.replace(ratings.time) != Some(ratings.time) && core.world.is_open {
            osc.ratings(ratings, core.world.station_count);
            osc.blossom(core.world.visit.blossom(now));
        }
        let (count, bpm) = (ratings.beat.count_at(now), ratings.beat.bpm());
        let whole = count.floor() as i64;
        if whole > self.last_beat && core.world.is_open {
            osc.beat(whole, bpm);
        }
        self.last_beat = self.last_beat.max(whole);
        now + Micros::from_seconds((count.floor() + 1.0 - count) * 60.0 / bpm)
    }
}
