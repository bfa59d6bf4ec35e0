//! The trunk as birds know it: out of the hollow, round the bark, and home again.
//!
//! A bird fades as it nears the bark and is gone when it touches, so none is ever inside the
//! trunk or vanishes in sight. Steering sees to it that this happens only at the hollow, or
//! for a finale in the heart of the crown.

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::course::{Course, HEIGHT_RESPONSE};
use super::flier::Flier;
use super::flight::Flight;
use crate::config::TreeSettings;
use crate::model::{Rng, smoothstep};

// Lengths are for a world of scale 1.
/// Half the width and height of the part of the hollow's mouth that birds aim for.
const MOUTH_M: Vec2 = Vec2::new(0.2, 0.3);
/// Birds fade over this distance from the bark.
const FADE_M: f32 = 0.55;
/// Passing birds keep this far from the bark, and start to mind it at `NOTICE_M`.
const BERTH_M: f32 = 1.2;
const BERTH_QUIRK_M: f32 = 0.2;
const NOTICE_M: f32 = 4.5;
/// Within this of its berth a bird keeps to the side that it is on, and within `GRAZE_M` it is
/// beside the trunk, where it veers off at `VEER_RESPONSE` radians a second for each radian.
const COMMIT_M: f32 = 1.8;
const GRAZE_M: f32 = 0.3;
const VEER_RESPONSE: f32 = 4.0;
/// A bird changes sides only if that adds less than this part of its tightest turn.
const EASY_TURN: f32 = 0.4;
/// Birds going home make for a point this far before the hollow, until they can land.
const GATE_M: f32 = 4.6;
/// A landing needs this much room if the bird faces the hollow, and `TURN_IN_M` if it does not.
const RUN_IN_M: f32 = 2.2;
const TURN_IN_M: f32 = 3.7;
/// Birds that cruise faster than this need that much more room.
const NIMBLE_MPS: f32 = 3.5;
const GLIDE_SLOPE: f32 = 0.3;
/// The cosines of how far to one side a landing may start, and of what counts as facing.
const IN_FRONT: f32 = 0.7;
const FACING: f32 = 0.8;
/// A landing bird aims short of the mouth by this part of how far it is to one side.
const LEAD: f32 = 0.4;
/// About how long a bird takes to change its turn.
const REACTION_SECONDS: f32 = 0.22;
/// Newborn birds fan out by up to this angle to either side.
const FAN_RAD: f32 = 0.3;
/// The heights of a finale's wreath, and of the place where it ends after about this long.
const WREATH_M: f32 = 15.0;
const HEART_M: f32 = 11.4;
const WREATH_S: f32 = 5.6;
/// Above this height there is no bark to avoid.
const FORK_M: f32 = 8.0;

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
    pub fn launch(&self, cruise_mps: f32, rng: &mut Rng) -> Flight {
        let across = Vec2::from_angle(rng.random_range(0.0..std::f32::consts::TAU));
        let across = across * rng.random::<f32>().sqrt();
        let spot = across * MOUTH_M * self.scale;
        let on_bark = Vec2::new(spot.x, self.hollow.y).normalize() * self.radius_m * 1.001;
        let bearing = Vec2::from_angle(across.x * FAN_RAD).rotate(Vec2::NEG_Y);
        let speed_mps = cruise_mps * rng.random_range(0.85..1.0);
        Flight::new(on_bark.extend(self.hollow.z + spot.y), bearing, speed_mps)
    }

    pub fn contains(&self, position: Vec3) -> bool {
        position.truncate().length_squared() < self.radius_m * self.radius_m
    }

    /// How visible a bird is: 0 at the bark, rising smoothly to 1 in open air.
    pub fn presence(&self, position: Vec3) -> f32 {
        let out_m = position.truncate().length() - self.radius_m;
        smoothstep(0.0, self.fade_m, out_m)
    }

    /// The way home: to a point before the hollow, and in from there.
    pub fn course(&self, bird: &Flier, landing: &mut bool, cruise_mps: f32) -> Course {
        let (flight, scale) = (&bird.flight, self.scale);
        let spot = Vec2::new(bird.quirks.lane, bird.quirks.level) * MOUTH_M * 0.8 * scale;
        let mouth = self.hollow + Vec3::new(spot.x, 0.0, spot.y);
        let way = mouth - flight.position;
        let distance_m = way.truncate().length().max(1e-3);

        let (_, bearing) = predict(flight);
        let facing = bearing.dot(way.truncate()) > FACING * distance_m;
        let sweep = self.sweep(cruise_mps);
        let room_m = sweep * if facing { RUN_IN_M } else { TURN_IN_M };
        *landing |= distance_m > room_m
            && way.y > IN_FRONT * distance_m
            && way.z.abs() < GLIDE_SLOPE * distance_m;

        // Aiming short of the mouth bends the way in until it is square to the bark.
        let (lead_m, curve_per_m) = if *landing {
            let arc_per_m = 2.0 * bearing.perp_dot(way.truncate()) / (distance_m * distance_m);
            (LEAD * way.x.abs(), arc_per_m)
        } else {
            (GATE_M * sweep, 0.0)
        };
        let freedom = ((distance_m / scale - RUN_IN_M) / NOTICE_M).clamp(0.0, 1.0);
        let glide_m = 0.5 * GLIDE_SLOPE * (distance_m - NOTICE_M * scale).clamp(0.0, 6.0 * scale);
        let direction = (way.truncate() - Vec2::Y * lead_m).normalize_or(flight.bearing);
        let level = direction * ((0.7 + 0.35 * freedom) * cruise_mps);
        Course {
            velocity: level.extend(HEIGHT_RESPONSE * (way.z + glide_m)).into(),
            curve_per_m,
            freedom,
            flair: freedom,
        }
    }

    /// The way home for a finale: up to a wreath over the crown, which closes and then sinks into it.
    pub fn spiral(&self, bird: &Flier, cruise_mps: f32, gathered_s: f32) -> Course {
        let (position, quirks) = (bird.flight.position / self.scale, &bird.quirks);
        let out_m = position.truncate().length().max(1e-3);
        let outward = position.truncate() / out_m;
        let sunk = smoothstep(-1.0, 1.0, gathered_s + 0.5 * quirks.phase - WREATH_S);
        // It is tilted, so that the wall sees a ring and not a line.
        let wreath_m = WREATH_M + 0.3 * position.y.clamp(-7.0, 7.0) + 0.28 * quirks.level;
        let height_m = wreath_m + (HEART_M + quirks.level - wreath_m) * sunk;
        let is_there = smoothstep(2.5, 1.0, (height_m - position.z).abs());
        let round_m = (5.2 + 4.0 * smoothstep(WREATH_S, 0.0, gathered_s) + 0.5 * quirks.lane)
            * (1.0 - sunk * is_there);
        let inward =
            ((0.5 + 2.0 * sunk * is_there) * (out_m - round_m)).clamp(-0.8, 1.3 + 3.0 * sunk);
        // Each has its own pace, which spreads them round. Only a slow bird can turn into the heart.
        let pace = if out_m < 4.0 {
            0.7
        } else {
            0.95 + 0.15 * quirks.phase
        };
        let direction = (outward.perp() - outward * inward).normalize();
        let climb_mps = HEIGHT_RESPONSE * (height_m - position.z) * self.scale;
        Course {
            velocity: (direction * pace * cruise_mps).extend(climb_mps).into(),
            curve_per_m: direction.dot(outward.perp()) / (out_m * self.scale),
            freedom: 0.3 * (1.0 - sunk),
            flair: 0.0,
        }
    }

    pub fn is_above_fork(&self, bird: &Flier) -> bool {
        bird.flight.position.z > FORK_M * self.scale
    }

    /// The turn nearest to `wanted_per_m` that clears the trunk.
    pub fn avoid(&self, bird: &Flier, cruise_mps: f32, wanted_per_m: f32) -> f32 {
        let (flight, sweep) = (&bird.flight, self.sweep(cruise_mps));
        let notice_m = self.radius_m + NOTICE_M * sweep;
        if flight.position.truncate().length_squared() > notice_m * notice_m {
            return wanted_per_m;
        }
        let (position, bearing) = predict(flight);
        let to_axis = -position;
        let (ahead_m, aside_m) = (bearing.dot(to_axis), bearing.perp_dot(to_axis));
        let clearance_m = (BERTH_M + BERTH_QUIRK_M * bird.quirks.lane) * sweep;
        let berth_m = self.radius_m + clearance_m;
        let distance_m = to_axis.length().max(1e-3);

        if distance_m < berth_m + GRAZE_M * sweep {
            // Beside it: the deeper into the berth, the more steeply the bird must head out.
            let depth = (berth_m - distance_m) / clearance_m;
            let away = VEER_RESPONSE * (ahead_m / distance_m + depth) / flight.speed_mps;
            let side = -aside_m.signum();
            return side * (side * wanted_per_m).max(away);
        }
        if ahead_m < 0.0 {
            return wanted_per_m;
        }
        // Before it: the two arcs that graze the berth, passing on its left and on its right.
        let bend = 2.0 / (distance_m * distance_m - berth_m * berth_m);
        let (left, right) = (bend * (aside_m + berth_m), bend * (aside_m - berth_m));
        // It passes on the side that it is on, unless the other is wanted and within reach.
        let (turning, most) = (flight.curve_per_m(), flight.most_curve_per_m());
        let within_reach = |needed: f32, now: f32| {
            let has_time = distance_m > berth_m + COMMIT_M * sweep;
            let spare = if has_time || now > 0.0 {
                EASY_TURN * most
            } else {
                0.0
            };
            needed < (now.max(0.0) + spare).min(most)
        };
        let goes_left = if wanted_per_m > 0.5 * (left + right) {
            aside_m < 0.0 || within_reach(left, turning)
        } else {
            aside_m < 0.0 && !within_reach(-right, -turning)
        };
        if goes_left {
            wanted_per_m.max(left)
        } else {
            wanted_per_m.min(right)
        }
    }

    /// The scale of a bird's turns: the world's, or more for a fast bird.
    fn sweep(&self, cruise_mps: f32) -> f32 {
        self.scale.max(cruise_mps / NIMBLE_MPS)
    }
}

/// Where a bird will be, and its bearing, by the time that a new turn takes hold.
fn predict(flight: &Flight) -> (Vec2, Vec2) {
    let run_m = flight.speed_mps * REACTION_SECONDS;
    let swing = flight.bearing.perp() * (flight.curve_per_m() * run_m);
    let position = flight.position.truncate() + (flight.bearing + 0.5 * swing) * run_m;
    (position, (flight.bearing + swing).normalize())
}
