//! Reynolds steering: seek, the pull of the neighbours (separation, alignment and cohesion),
//! and avoiding trunk and ground. The result is a wish, which `flight` keeps graceful.

use glam::{Vec2, Vec3A};

use super::bird::{Bird, State};
use super::dance::REACHES;
use super::flight::{LOOK_SECONDS, Wish};
use super::manner::Manner;
use super::sky::Sky;
use super::table::Place;
use super::wings::Step;

/// Radians a second of turn for each radian off course.
const TURN_RESPONSE: f32 = 3.2;
/// A bird sinks no faster than would bring it to the floor in `FLOOR_SECONDS`, so it never gets
/// there. The floor is over people's heads at scale 1.
const FLOOR_M: f32 = 2.2;
const FLOOR_SECONDS: f32 = 0.6;
/// How much is made of a bird that crosses from one player to another, beside a soloist.
const TRAVELLERS_LIMELIGHT: f32 = 0.13;
/// How long a bird takes to become another player's.
const CHANGE_SECONDS: f32 = 2.5;
const LIMELIGHT_PER_S: f32 = 0.7;
const REGARD_PER_S: f32 = 1.6;
const LEAVERS_REGARD: f32 = 0.85;

/// Sets what the bird will try to do until its next look round.
#[inline]
pub fn steer(bird: &mut Bird, neighbours_pull_mps: Vec3A, manner: &Manner, sky: &Sky) {
    let flier = &mut bird.flier;
    let course = match bird.state {
        State::Circle(station) => sky.gyre(station).circle(flier, &mut bird.lap, manner),
        State::Seek(Place::Station(station)) => sky.gyre(station).approach(flier, bird.lap, manner),
        State::Seek(Place::Tree) | State::Gone => match bird.former {
            // From high up, it comes down with its flock.
            Some(station) if bird.lap.is_coming_down() => {
                sky.gyre(station).circle(flier, &mut bird.lap, manner)
            }
            _ => sky
                .trunk
                .course(flier, &mut bird.landing, manner.cruise_mps),
        },
    };
    let flight = &flier.flight;

    let mut wanted = course.velocity + neighbours_pull_mps * (manner.sociability * course.freedom);
    if course.flair > 0.0 {
        let play = Vec2::from(manner.flourish_mps(flier)) * course.flair;
        wanted += Vec3A::from((flight.bearing.perp() * play.x).extend(play.y));
    }
    let level = wanted.truncate();
    let speed_mps = level.length().max(1e-3);

    // The sine of the angle off course, which keeps growing when the course lies behind.
    let aside = flight.bearing.perp_dot(level);
    let behind = flight.bearing.dot(level) < 0.0;
    let off_course = if behind {
        speed_mps.copysign(aside)
    } else {
        aside
    };
    let mut curve_per_m =
        course.curve_per_m + TURN_RESPONSE * off_course / (speed_mps * flight.speed_mps);
    if !bird.landing {
        curve_per_m = sky.trunk.avoid(flier, manner.cruise_mps, curve_per_m);
    }

    let least_climb_mps = (FLOOR_M * sky.scale - flight.position.z) * (1.0 / FLOOR_SECONDS);
    let wish = Wish {
        speed_mps,
        curve_per_m,
        climb_mps: wanted.z.max(least_climb_mps),
    };
    flier.flight.wish(wish, manner.cruise_mps);
}

/// Sets how the bird will carry itself until then: its wings, and its part in its flock's dance.
#[inline]
pub fn carry(bird: &mut Bird, step: &Step, sky: &Sky) {
    let flier = &mut bird.flier;
    let (reach, in_step) = bird
        .state
        .station()
        .or(bird.former)
        .map_or((0.0, 0.0), |station| {
            (
                sky.reach(station, flier.flight.position),
                sky.gyre(station).figure().in_step,
            )
        });
    flier.wings.keep(step, in_step, flier.quirks.lane, reach);
    // A soloist answers a stroke at once.
    bird.reach = (reach * (1.0 - flier.limelight) * (REACHES - 1) as f32 + 0.5) as u8;

    let (limelight, regard) = match bird.state {
        State::Circle(station) => (bird.lap.limelight(), sky.gyre(station).regard(bird.lap)),
        State::Seek(Place::Station(_)) if bird.has_circled => (TRAVELLERS_LIMELIGHT, 1.0),
        State::Seek(Place::Station(station)) => (0.0, sky.gyre(station).regard_for_newcomers()),
        State::Seek(Place::Tree) | State::Gone => (0.0, flier.regard.min(LEAVERS_REGARD)),
    };
    let ease = |value: &mut f32, to: f32, per_s: f32| {
        *value += (to - *value).clamp(-per_s * LOOK_SECONDS, per_s * LOOK_SECONDS)
    };
    ease(&mut flier.limelight, limelight, LIMELIGHT_PER_S);
    ease(&mut flier.regard, regard, REGARD_PER_S);
    ease(&mut bird.changing, 0.0, 1.0 / CHANGE_SECONDS);
}
