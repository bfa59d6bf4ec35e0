//! Reynolds steering: seek, the pull of the neighbours (separation, alignment and cohesion),
//! and avoiding trunk and ground. The result is a wish, which `flight` keeps graceful.

use glam::{Vec2, Vec3A};

use super::bird::{Bird, State};
use super::flight::Wish;
use super::manner::Manner;
use super::sky::Sky;
use super::table::Place;

/// Radians a second of turn for each radian off course.
const TURN_RESPONSE: f32 = 3.2;
/// Metres a second of climb for each metre too low.
const HEIGHT_RESPONSE: f32 = 1.5;
/// A bird sinks no faster than would bring it to the floor in `FLOOR_SECONDS`, so it never gets
/// there. The floor is over people's heads at scale 1.
const FLOOR_M: f32 = 2.2;
const FLOOR_SECONDS: f32 = 0.8;
/// Sets what the bird will try to do until its next look round.
pub fn steer(bird: &mut Bird, neighbours_pull_mps: Vec3A, manner: &Manner, sky: &Sky) {
    let (state, landing, bird) = (bird.state, &mut bird.landing, &mut bird.flier);
    let course = match state {
        State::Seek(Place::Station(station)) | State::Circle(station) => {
            sky.gyre(station).course(bird, manner)
        }
        State::Seek(Place::Tree) | State::Gone => {
            sky.trunk.course(bird, landing, manner.cruise_mps)
        }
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
    if !*landing {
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
