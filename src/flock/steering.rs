//! Reynolds steering: seek, the pull of the neighbours (separation, alignment and cohesion),
//! and avoiding trunk and ground. The result is a wish, which `flight` keeps graceful.

use glam::{Vec2, Vec3A};

use super::bird::{Bird, State};
use super::flight::Wish;
use super::manner::{Manner, wave};
use super::table::Place;
use super::trunk::Trunk;
use super::wheel::Wheel;
use crate::config::Config;
use crate::model::{Chance, MAX_STATIONS, Micros, StationId};

/// Radians a second of turn for each radian off course.
const TURN_RESPONSE: f32 = 3.2;
/// Metres a second of climb for each metre too low.
const HEIGHT_RESPONSE: f32 = 1.5;
/// A bird sinks no faster than would bring it to the floor in `FLOOR_SECONDS`, so it never gets
/// there. The floor is over people's heads at scale 1.
const FLOOR_M: f32 = 2.2;
const FLOOR_SECONDS: f32 = 0.8;
/// Birds edge away from those within this distance, at scale 1.
const PERSONAL_SPACE_M: f32 = 0.65;
/// A breeze bends the streams between places. These are its strength as a part of cruise, the
/// length of its waves at scale 1, and their period.
const BREEZE: f32 = 0.2;
const BREEZE_WAVE_M: f32 = 11.0;
const BREEZE_SECONDS: f64 = 13.7;

/// Where a place would have a bird fly, were it alone.
pub struct Course {
    /// Level, and of unit length.
    pub direction: Vec2,
    /// How the course itself bends here; positive is to the left.
    pub curve_per_m: f32,
    /// A part of cruising speed.
    pub pace: f32,
    pub height_m: f32,
    /// From 0, where it must fly true, to 1, where it may mind its neighbours and show off.
    pub freedom: f32,
    /// 1 between places, where the breeze has its way.
    pub open_air: f32,
}

/// What all birds steer by.
pub struct Sky {
    pub trunk: Trunk,
    pub personal_space_m: f32,
    wheels: Vec<Wheel>,
    scale: f32,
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
            wheels: Wheel::all(config, &manners, chance),
            scale,
            breeze_turns: 0.0,
        }
    }

    pub fn wheel(&self, station: StationId) -> &Wheel {
        &self.wheels[station.index()]
    }

    pub fn drift(&mut self, time: Micros, circling: &[usize; MAX_STATIONS]) {
        self.breeze_turns = (time.seconds() / BREEZE_SECONDS).fract() as f32;
        for (wheel, &circling) in self.wheels.iter_mut().zip(circling) {
            wheel.drift(time.seconds(), circling);
        }
    }

    /// As parts of cruising speed: to the left, and upwards.
    fn breeze(&self, at: Vec2) -> Vec2 {
        let at = at / (BREEZE_WAVE_M * self.scale);
        let sideways = wave(at.x + 0.6 * at.y + self.breeze_turns);
        let upwards = wave(0.8 * at.x - 0.7 * at.y - self.breeze_turns);
        BREEZE * Vec2::new(sideways, 0.6 * upwards)
    }
}

/// Sets what the bird will try to do until its next look round.
pub fn steer(bird: &mut Bird, neighbours_pull_mps: Vec3A, manner: &Manner, sky: &Sky) {
    let course = match bird.state {
        State::Seek(Place::Station(station)) | State::Circle(station) => {
            sky.wheel(station).course(bird, manner)
        }
        State::Seek(Place::Tree) | State::Gone => sky.trunk.course(bird, manner.cruise_mps),
    };
    let flight = &bird.flight;

    let pull = neighbours_pull_mps * (manner.sociability * course.freedom);
    let play = Vec2::from(manner.flourish_mps(bird)) * course.freedom
        + sky.breeze(flight.position.truncate()) * (manner.cruise_mps * course.open_air);
    let wanted = course.direction * (course.pace * manner.cruise_mps)
        + course.direction.perp() * play.x
        + pull.truncate();
    let speed_mps = wanted.length().max(1e-3);

    // The sine of the angle off course, which keeps growing when the course lies behind.
    let aside = flight.bearing.perp_dot(wanted) / speed_mps;
    let behind = flight.bearing.dot(wanted) < 0.0;
    let off_course = if behind { 1f32.copysign(aside) } else { aside };
    let mut curve_per_m = course.curve_per_m + TURN_RESPONSE * off_course / flight.speed_mps;
    if !bird.landing {
        curve_per_m = sky.trunk.avoid(bird, manner.cruise_mps, curve_per_m);
    }

    let height_m = flight.position.z;
    let climb_mps = HEIGHT_RESPONSE * (course.height_m - height_m) + pull.z + play.y;
    let wish = Wish {
        speed_mps,
        curve_per_m,
        climb_mps: climb_mps.max((FLOOR_M * sky.scale - height_m) / FLOOR_SECONDS),
    };
    bird.flight.wish(wish, manner.cruise_mps);
}
