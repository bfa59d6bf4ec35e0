//! The trunk as birds know it: out of the hollow, round the bark, and home again.
//!
//! A bird fades as it nears the bark and is gone when it touches, so none is ever inside the
//! trunk or vanishes in sight. Steering sees to it that this happens only at the hollow.

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::bird::Bird;
use super::flight::Flight;
use super::steering::Course;
use crate::config::TreeSettings;
use crate::model::Chance;

// Lengths are for a world of scale 1.
/// Half the width and height of the part of the hollow's mouth that birds aim for.
const MOUTH_M: Vec2 = Vec2::new(0.2, 0.3);
/// Birds fade over this distance from the bark.
const FADE_M: f32 = 0.55;
/// Passing birds keep this far from the bark, and start to mind it at `NOTICE_M`.
const BERTH_M: f32 = 1.1;
const NOTICE_M: f32 = 4.5;
/// Birds going home make for a point this far before the hollow, until they are lined up.
const GATE_M: f32 = 3.6;
/// A landing needs this much room, and a glide no steeper than `GLIDE_SLOPE`.
const RUN_IN_M: f32 = 2.0;
const GLIDE_SLOPE: f32 = 0.3;
/// About how long a bird takes to change its turn.
const REACTION_SECONDS: f32 = 0.22;
/// Newborn birds fan out by up to this angle to either side.
const FAN_RAD: f32 = 0.3;

pub struct Trunk {
    radius_m: f32,
    hollow: Vec3,
    fade_m: f32,
    scale: f32,
}

impl Trunk {
    pub fn new(tree: &TreeSettings) -> Self {
        Self {
            radius_m: tree.trunk_radius_m(),
            hollow: tree.hollow(),
            // Speeds grow with the root of the scale, so a fade always takes about as long.
            fade_m: FADE_M * tree.scale.min(tree.scale.sqrt()),
            scale: tree.scale,
        }
    }

    /// The flight of a newborn bird, in the mouth of the hollow and heading out.
    pub fn launch(&self, cruise_mps: f32, chance: &mut Chance) -> Flight {
        let across = Vec2::from_angle(chance.random_range(0.0..std::f32::consts::TAU));
        let across = across * chance.random::<f32>().sqrt();
        let spot = across * MOUTH_M * self.scale;
        let on_bark = Vec2::new(spot.x, self.hollow.y).normalize() * self.radius_m * 1.001;
        let bearing = Vec2::from_angle(across.x * FAN_RAD).rotate(Vec2::NEG_Y);
        let speed_mps = cruise_mps * chance.random_range(0.85..1.0);
        Flight::new(on_bark.extend(self.hollow.z + spot.y), bearing, speed_mps)
    }

    pub fn contains(&self, position: Vec3) -> bool {
        position.truncate().length_squared() < self.radius_m * self.radius_m
    }

    /// 0 at the bark, rising smoothly to 1 in open air.
    pub fn presence(&self, position: Vec3) -> f32 {
        let out = ((position.truncate().length() - self.radius_m) / self.fade_m).clamp(0.0, 1.0);
        out * out * (3.0 - 2.0 * out)
    }

    /// The way home: to a point before the hollow, and straight in once the bird is lined up.
    pub fn course(&self, bird: &mut Bird) -> Course {
        let (flight, scale) = (&bird.flight, self.scale);
        let spot = Vec2::new(bird.quirks.lane, bird.quirks.level) * MOUTH_M * 0.8 * scale;
        let mouth = self.hollow + Vec3::new(spot.x, 0.0, spot.y);
        let way = mouth - flight.position;
        let distance_m = way.truncate().length().max(1e-3);

        let in_front = way.y > 0.6 * distance_m && distance_m > RUN_IN_M * scale;
        let facing = flight.bearing.dot(way.truncate()) > 0.8 * distance_m;
        let within_glide = way.z.abs() < GLIDE_SLOPE * distance_m;
        let near = distance_m < (NOTICE_M + 1.0) * scale;
        bird.landing |= in_front && facing && within_glide && near;

        let lead_m = if bird.landing {
            0.25 * way.x.abs()
        } else {
            GATE_M * scale
        };
        let freedom = ((distance_m / scale - RUN_IN_M) / NOTICE_M).clamp(0.0, 1.0);
        let glide_m = 0.5 * GLIDE_SLOPE * (distance_m - NOTICE_M * scale).clamp(0.0, 6.0 * scale);
        Course {
            direction: (way.truncate() - Vec2::Y * lead_m).normalize_or(flight.bearing),
            curve_per_m: 0.0,
            pace: 0.8 + 0.25 * freedom,
            height_m: mouth.z + glide_m,
            freedom,
            open_air: freedom,
        }
    }

    /// The turn nearest to `wished_per_m` that clears the trunk.
    pub fn avoid(&self, flight: &Flight, wished_per_m: f32) -> f32 {
        let notice_m = self.radius_m + NOTICE_M * self.scale;
        if flight.position.truncate().length_squared() > notice_m * notice_m {
            return wished_per_m;
        }
        // Judge from where the bird will be by the time that a new turn takes hold.
        let run_m = flight.speed_mps * REACTION_SECONDS;
        let swing = flight.bearing.perp() * (flight.curve_per_m() * run_m);
        let to_axis = -(flight.position.truncate() + (flight.bearing + 0.5 * swing) * run_m);
        let bearing = (flight.bearing + swing).normalize();
        if bearing.dot(to_axis) <= 0.0 {
            return wished_per_m;
        }
        // The two arcs that graze the berth, passing it on the right and on the left.
        let berth_m = self.radius_m + BERTH_M * self.scale;
        let tangent_squared = (to_axis.length_squared() - berth_m * berth_m).max(1e-3);
        let aside_m = bearing.perp_dot(to_axis);
        let right = 2.0 * (aside_m - berth_m) / tangent_squared;
        let left = 2.0 * (aside_m + berth_m) / tangent_squared;

        let easy = 0.5 * flight.most_curve_per_m();
        let wishes_left = wished_per_m > 0.5 * (left + right);
        let goes_left = match (left < easy, right > -easy) {
            (true, true) => wishes_left,
            _ => aside_m < 0.0,
        };
        if goes_left {
            wished_per_m.max(left)
        } else {
            wished_per_m.min(right)
        }
    }
}
