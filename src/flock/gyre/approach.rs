//! The way to a flock, from the hollow or from another player.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};

use super::forms::Form;
use super::{Gyre, Lap};
use crate::flock::course::{Course, HEIGHT_RESPONSE};
use crate::flock::cycles::wave;
use crate::flock::flier::Flier;
use crate::flock::flight_style::FlightStyle;
use crate::model::smoothstep;

// Lengths are for a world of scale 1.
/// A bird has arrived within this many radii of the ring's middle, or this near to the crest.
const ARRIVAL_RADII: f32 = 1.35;
const ARRIVAL_M: f32 = 2.2;
/// Travellers arc up to a ring, and between crests, by this part of the way that is left.
const ARC_SLOPE: f32 = 0.35;
const ARC_M: f32 = 2.6;
const PLAIT_M: f32 = 10.0;
const TRAVEL_PACE: f32 = 1.08;
/// How sharply a bird heads for the ring: the tangent of the angle, for each radius off.
const RING_PULL: f32 = 1.6;

impl Gyre {
    /// A traveller who left one flock from high up joins the next at its crest, if it has one.
    fn crest_for(&self, left: Lap) -> Option<Vec3A> {
        let is_aloft = matches!(left.form, Form::Spiral | Form::Ribbons) && self.form != Form::Ring;
        is_aloft.then(|| self.route(self.form).at(self.form.crest()).position)
    }

    /// The lap on which a traveller finds itself, if it has arrived.
    pub fn arrival(&self, position: Vec3, left: Lap) -> Option<Lap> {
        if self.is_murmuration {
            return self
                .murmuration
                .holds(position.into())
                .then_some(Lap::AT_THE_DRUM);
        }
        if let Some(crest) = self.crest_for(left) {
            let is_there =
                crest.truncate().distance(position.truncate()) < ARRIVAL_M * self.airspace.scale;
            return is_there.then_some(Lap {
                form: self.form,
                along: self.form.crest(),
            });
        }
        let off = position.truncate() - self.middle;
        (off.length() < ARRIVAL_RADII * self.radius_m).then(|| {
            let [across, back] = self.airspace.axes();
            let turns = off.dot(across).atan2(-off.dot(back)) / TAU;
            Lap {
                form: Form::Ring,
                along: turns.rem_euclid(1.0) * self.route(Form::Ring).end(),
            }
        })
    }

    /// The way here from afar: up to the crest, or into the ring at a tangent.
    pub fn approach(&self, bird: &Flier, left: Lap, flight_style: &FlightStyle) -> Course {
        if self.is_murmuration {
            return self.murmuration.course(bird, flight_style);
        }
        let (position, scale) = (bird.flight.position, self.airspace.scale);
        let arc_m = |way_m: f32| (ARC_SLOPE * way_m).clamp(0.0, ARC_M * scale);
        let (direction, curve_per_m, height_m) = if let Some(crest) = self.crest_for(left) {
            let way = crest.truncate() - position.truncate();
            // Each way keeps to its own side, so that two streams pass and do not meet.
            let direction = way.normalize_or(bird.flight.bearing);
            let arc_m = arc_m(way.length() - ARRIVAL_M * scale);
            // They arch over the crown, and the two ways plait.
            let plait = direction.x * wave(position.x / (PLAIT_M * scale) + self.braid_turns);
            let arch_m = arc_m * (if position.y < 0.0 { 0.35 } else { 0.05 } + 0.3 * plait);
            (
                (direction + 0.2 * direction.perp()).normalize(),
                0.0,
                (crest.z + arch_m).min(self.airspace.ceiling_m(position.truncate())),
            )
        } else {
            let off = position.truncate() - self.middle;
            let outward = off.normalize_or(Vec2::X);
            let radii_off = off.length() / self.radius_m - 1.0;
            let direction =
                outward.perp() * self.airspace.spin() - outward * (RING_PULL * radii_off);
            let ring_m = self.route(Form::Ring).at(1.5).position.z;
            (
                direction.normalize_or(outward),
                self.airspace.spin() * (1.0 - 0.5 * radii_off).max(0.0)
                    / off.length().max(self.radius_m),
                ring_m + arc_m(off.length() - ARRIVAL_RADII * self.radius_m),
            )
        };
        let height_m = height_m + (0.4 * flight_style.strand.y + 0.25 * bird.quirks.level) * scale;
        let level = direction * (TRAVEL_PACE * flight_style.cruise_mps);
        Course {
            velocity: level
                .extend(HEIGHT_RESPONSE * (height_m - position.z))
                .into(),
            curve_per_m,
            freedom: 1.0,
            flair: 0.8,
        }
    }

    /// How much the picture is to make of a newborn bird on its way here, which a small flock needs and a large one does not.
    pub fn regard_for_newcomers(&self) -> f32 {
        smoothstep(150.0, 40.0, self.birds).max(f32::from(self.is_murmuration))
    }
}
