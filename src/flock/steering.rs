//! Reynolds steering: seek, the pull of the neighbours (separation, alignment and cohesion), and
//! avoiding trunk and ground. The result is a target, which `flight` keeps graceful.

use glam::{Vec2, Vec3, Vec3A};

use super::bird::{Bird, Places, State};
use super::course::Course;
use super::dance::REACHES;
use super::destination_picker::DestinationPicker;
use super::flier::Flier;
use super::flight::{LOOK_SECONDS, SteeringTarget};
use super::flight_style::FlightStyle;
use super::gyre::Lap;
use super::sky::Sky;
use super::table::Place;
use super::trunk::Trunk;
use super::ways::Ways;
use super::wings::PulseBeat;
use crate::model::StationId;

/// Radians a second of turn for each radian off course.
const TURN_RESPONSE: f32 = 3.2;
/// A bird sinks no faster than would bring it to the floor in `FLOOR_SECONDS`, so it never gets
/// there. The floor is over people's heads at scale 1.
const FLOOR_M: f32 = 2.2;
const FLOOR_SECONDS: f32 = 0.6;
/// The limelight on a bird that crosses from one player to another, where a soloist has 1.
const TRAVELLERS_LIMELIGHT: f32 = 0.13;
/// How long a bird takes to become another player's.
const CHANGE_SECONDS: f32 = 2.5;
const LIMELIGHT_PER_S: f32 = 0.7;
const REGARD_PER_S: f32 = 1.6;
const UPSTAGED_REGARD: f32 = 0.55;
const CALLED_BACK_SECONDS: f32 = 3.0;
const LEAVERS_REGARD: f32 = 0.85;

impl Places for Sky {
    fn arrival(&self, station: StationId, position: Vec3, left: Lap) -> Option<Lap> {
        // As a finale begins, every traveller asks again at once.
        let is_called_back = self.gathered_s < CALLED_BACK_SECONDS;
        (is_called_back.then_some(left)).or_else(|| self.gyre(station).arrival(position, left))
    }

    #[inline]
    fn lead_on(
        &mut self,
        station: StationId,
        lap: &mut Lap,
        aviary: &mut DestinationPicker,
    ) -> bool {
        let gyre = self.gyre_mut(station);
        gyre.lead_on(lap, aviary.species, aviary.is_showy, aviary.rng);
        gyre.lets_go(*lap)
    }
}

impl Ways for Sky {
    fn flight_style(&self, species: usize) -> &FlightStyle {
        &self.styles[species]
    }

    #[inline]
    fn note_position(&mut self, bird: &Bird) {
        if let Some(station) = bird.state.station() {
            self.note_nearest(station, bird.flier.flight.position);
        }
    }

    #[inline]
    fn steer(&self, bird: &mut Bird, neighbours_pull_mps: Vec3A, flight_style: &FlightStyle) {
        let course = course(bird, flight_style, self);
        let is_in_crown = bird.is_crown_bound && self.trunk.is_above_fork(&bird.flier);
        let trunk = (!bird.landing && !is_in_crown).then_some(&self.trunk);
        follow(
            &mut bird.flier,
            course,
            neighbours_pull_mps,
            flight_style,
            (trunk, self.scale),
        );
    }

    #[inline]
    fn animate(&self, bird: &mut Bird, pulse: &PulseBeat) {
        let flier = &mut bird.flier;
        let (reach, in_step) = bird
            .state
            .station()
            .or(bird.former)
            .map_or((0.0, 0.0), |station| {
                (
                    self.reach(station, flier.flight.position),
                    self.gyre(station).figure().in_step,
                )
            });
        flier
            .wings
            .set_rate(pulse, in_step, flier.quirks.lane, reach);
        // A soloist answers a stroke at once.
        bird.reach = (reach * (1.0 - flier.limelight) * (REACHES - 1) as f32 + 0.5) as u8;

        let (limelight, regard) = match bird.state {
            State::Circle(station) if self.is_upstaged[station.index()] => (0.0, UPSTAGED_REGARD),
            State::Circle(station) => (bird.lap.limelight(), self.gyre(station).regard(bird.lap)),
            State::Seek(Place::Station(_)) if bird.has_circled => (TRAVELLERS_LIMELIGHT, 1.0),
            State::Seek(Place::Station(station)) => {
                (0.0, self.gyre(station).regard_for_newcomers())
            }
            State::Seek(Place::Tree) if bird.is_crown_bound => (0.0, 1.0),
            State::Seek(Place::Tree) | State::Gone => (0.0, flier.regard.min(LEAVERS_REGARD)),
        };
        let ease = |value: &mut f32, to: f32, per_s: f32| {
            *value += (to - *value).clamp(-per_s * LOOK_SECONDS, per_s * LOOK_SECONDS)
        };
        ease(&mut flier.limelight, limelight, LIMELIGHT_PER_S);
        ease(&mut flier.regard, regard, REGARD_PER_S);
        let is_in_ring = matches!(bird.state, State::Circle(station) if bird.lap.is_in_ring() && !self.gyre(station).is_murmuration());
        ease(&mut flier.in_ring, f32::from(is_in_ring), LIMELIGHT_PER_S);
        ease(&mut bird.changing, 0.0, 1.0 / CHANGE_SECONDS);
    }

    #[inline]
    fn wave(&self, bird: &Bird) -> f32 {
        (bird.state.station()).map_or(0.0, |station| self.swell(station, bird.reach))
    }

    #[inline]
    fn has_reached_the_tree(&self, bird: &Bird) -> bool {
        self.trunk.contains(bird.flier.flight.position)
    }

    fn presence(&self, bird: &Bird) -> f32 {
        self.trunk.presence(bird.flier.flight.position)
    }
}

#[inline]
fn course(bird: &mut Bird, flight_style: &FlightStyle, sky: &Sky) -> Course {
    let flier = &mut bird.flier;
    match bird.state {
        State::Circle(station) => sky.gyre(station).circle(flier, &mut bird.lap, flight_style),
        State::Seek(Place::Station(station)) => {
            sky.gyre(station).approach(flier, bird.lap, flight_style)
        }
        State::Seek(Place::Tree) if bird.is_crown_bound || (sky.is_gathering && !bird.landing) => {
            bird.is_crown_bound = true;
            sky.trunk
                .spiral(flier, flight_style.cruise_mps, sky.gathered_s)
        }
        State::Seek(Place::Tree) | State::Gone => match bird.former {
            // From high up, it comes down with its flock.
            Some(station) if bird.lap.is_coming_down() => {
                sky.gyre(station).circle(flier, &mut bird.lap, flight_style)
            }
            _ => sky
                .trunk
                .course(flier, &mut bird.landing, flight_style.cruise_mps),
        },
    }
}

/// Turns a course into a steering target, which avoids the trunk if one is given.
#[inline]
pub fn follow(
    flier: &mut Flier,
    course: Course,
    neighbours_pull_mps: Vec3A,
    flight_style: &FlightStyle,
    (trunk, scale): (Option<&Trunk>, f32),
) {
    let flight = &flier.flight;

    let mut wanted =
        course.velocity + neighbours_pull_mps * (flight_style.sociability * course.freedom);
    if course.flair > 0.0 {
        let play = Vec2::from(flight_style.flourish_mps(flier)) * course.flair;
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
    if let Some(trunk) = trunk {
        curve_per_m = trunk.avoid(flier, flight_style.cruise_mps, curve_per_m);
    }

    let least_climb_mps = (FLOOR_M * scale - flight.position.z) * (1.0 / FLOOR_SECONDS);
    let target = SteeringTarget {
        speed_mps,
        curve_per_m,
        climb_mps: wanted.z.max(least_climb_mps),
    };
    flier.flight.set_target(target, flight_style.cruise_mps);
}
