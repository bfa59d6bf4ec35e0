//! The flock before one station: a gyre that grows taller as it fills, and widens towards the top.
//! It drifts, leans and breathes on slow cycles that never line up, and its birds gather into a
//! ribbon that winds up, unwinds and frays.

use std::f64::consts::TAU;

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::course::Course;
use super::flier::Flier;
use super::flight::LOOK_SECONDS;
use super::manner::{Manner, wave};
use crate::config::Config;
use crate::model::Chance;

// Lengths are for a world of scale 1.
const TOWARDS_TREE_M: f32 = 0.4;
const RADIUS_M: f32 = 2.1;
/// A ring shrinks to this part of the way to its neighbour's middle, but not below `LEAST_RADIUS_M`.
const RADIUS_PER_GAP: f32 = 0.285;
const LEAST_RADIUS_M: f32 = 1.5;
/// A bird has arrived within this many radii of the middle.
const ARRIVAL_RADII: f32 = 1.4;
/// The air left between the trunk and the edge of a gyre.
const TRUNK_CLEARANCE_M: f32 = 1.6;
/// The height of its foot, and how far it rises from there with one bird and with a full flock.
const FOOT_M: f32 = 3.5;
const RISE_M: (f32, f32) = (0.8, 6.0);
const TILT_M: f32 = 0.55;
const DRIFT_M: f32 = 0.18;
/// Travellers arc up by this part of the way that is left, and at most `ARC_M`.
const ARC_SLOPE: f32 = 0.35;
const ARC_M: f32 = 3.0;

/// Parts of the radius: a bird's own lane, the flare from middle to top, and the gyre's stretch,
/// breath and lean.
const LANE: f32 = 0.14;
const FLARE: f32 = 0.22;
const STRETCH: f32 = 0.08;
const BREATH: f32 = 0.06;
const LEAN: f32 = 0.2;
/// How a bird's place between foot and top is made up: by its species, by its own quirk, and by
/// a wandering that takes `WANDER_SECONDS`.
const LEVEL_PARTS: [f32; 3] = [0.3, 0.68, 0.17];
const WANDER_SECONDS: f32 = 23.0;
/// The turns that the ribbon makes from foot to top: on average, and how far that swings.
const TWIST_TURNS: (f32, f32) = (1.15, 0.5);
/// How far birds trail or lead the thick of the ribbon, as the sine of an angle.
const STRAGGLE: f32 = 0.6;
/// How much a bird hurries or dawdles to gather with the others, at the most.
const GATHER: f32 = 0.22;
/// Birds circle at this part of their cruising speed.
const PACE: f32 = 0.93;
/// Travellers fly at this part of it.
const TRAVEL_PACE: f32 = 1.05;
/// How sharply a bird off its lane heads back: the tangent of the angle, for each radius off.
const LANE_PULL: f32 = 1.6;
const FULLNESS_SECONDS: f32 = 2.0;

pub struct Gyre {
    home: Vec2,
    radius_m: f32,
    /// 1 is anticlockwise from above, and -1 clockwise.
    spin: f32,
    scale: f32,
    usual_cruise_mps: f32,
    full_flock: f32,
    /// Keeps the gyres out of step with each other.
    head_start_s: f64,
    /// From 0 when empty to 1 with a full flock.
    fullness: f32,
    shape: Shape,
}

/// A gyre at one moment.
#[derive(Default)]
struct Shape {
    middle: Vec2,
    radius_m: f32,
    foot_m: f32,
    rise_m: f32,
    /// Each of these is dotted with a bird's direction from the middle, or with that direction's
    /// double angle, to give a wave with one crest round the ring, or two.
    tilt_m: Vec2,
    saddle_m: Vec2,
    stretch: Vec2,
    lean: Vec2,
    /// Where round the ring the thick of the flock is at half height, and how that turns with it.
    heart_turns: f32,
    twist_turns: f32,
    gather: f32,
}

impl Gyre {
    /// One for each station.
    pub fn all(config: &Config, manners: &[Manner], chance: &mut Chance) -> Vec<Self> {
        let scale = config.tree.scale;
        let nearest_m =
            config.tree.trunk_radius_m() + (TRUNK_CLEARANCE_M + RADIUS_M * ARRIVAL_RADII) * scale;
        let home = |at: Vec2| {
            let outward = at.try_normalize().unwrap_or(Vec2::NEG_Y);
            outward * (at.length() - TOWARDS_TREE_M * scale).max(nearest_m)
        };
        let homes: Vec<Vec2> = config.stations.iter().map(|s| home(s.at)).collect();

        let shares = || config.species.iter().map(|species| species.share);
        let cruises = shares().zip(manners).map(|(share, m)| share * m.cruise_mps);
        let usual_cruise_mps = cruises.sum::<f32>() / shares().sum::<f32>();

        let gyre = |(index, &home): (usize, &Vec2)| {
            let others = homes.iter().enumerate().filter(|(at, _)| *at != index);
            let gaps = others.map(|(_, other)| other.distance(home));
            let gap_m = gaps.fold(f32::INFINITY, f32::min);
            Self {
                home,
                radius_m: (gap_m * RADIUS_PER_GAP).clamp(LEAST_RADIUS_M * scale, RADIUS_M * scale),
                // Neighbours turn like meshed gears, so their edges never meet head on.
                spin: if index % 2 == 0 { 1.0 } else { -1.0 },
                scale,
                usual_cruise_mps,
                full_flock: config.flock.birds as f32,
                head_start_s: chance.random_range(0.0..1000.0),
                fullness: 0.0,
                shape: Shape::default(),
            }
        };
        homes.iter().enumerate().map(gyre).collect()
    }

    /// Takes the shape that it has at `time_s`, with `circling` birds in it.
    pub fn drift(&mut self, time_s: f64, circling: usize) {
        let fullness = (circling as f32 / self.full_flock).min(1.0).sqrt();
        self.fullness += (fullness - self.fullness) * LOOK_SECONDS / FULLNESS_SECONDS;

        let scale = self.scale;
        let time_s = time_s + self.head_start_s;
        // A unit vector that goes round once in that time. Larger worlds move more slowly.
        let round = |period_s: f32| {
            let turns = time_s / f64::from(period_s * scale.sqrt());
            Vec2::from_angle((turns.fract() * TAU) as f32)
        };
        let lap_s = TAU * f64::from(self.radius_m / (PACE * self.usual_cruise_mps));
        let rise_m = RISE_M.0 + (RISE_M.1 - RISE_M.0) * self.fullness;
        let twist_turns = TWIST_TURNS.0 + TWIST_TURNS.1 * round(31.3).x;
        self.shape = Shape {
            middle: self.home + Vec2::new(round(11.3).x, round(14.9).y) * DRIFT_M * scale,
            radius_m: self.radius_m * (1.0 + BREATH * round(8.3).x),
            foot_m: scale * FOOT_M,
            rise_m: scale * rise_m * (0.88 + 0.12 * round(9.7).y),
            tilt_m: round(-17.9 * self.spin) * TILT_M * scale * (0.7 + 0.3 * round(23.3).x),
            saddle_m: round(7.1) * 0.3 * TILT_M * scale,
            stretch: round(13.1 * self.spin) * STRETCH,
            lean: round(-10.7 * self.spin) * LEAN * self.fullness,
            heart_turns: self.spin * (time_s / lap_s).fract() as f32,
            // The top trails, so the turning ribbon seems to climb.
            twist_turns: -self.spin * twist_turns * self.fullness,
            gather: GATHER * (0.75 + 0.25 * round(19.1).x),
        };
    }

    /// Whether a bird at `position` has arrived.
    pub fn holds(&self, position: Vec3) -> bool {
        let reach_m = ARRIVAL_RADII * self.radius_m;
        position.truncate().distance_squared(self.shape.middle) < reach_m * reach_m
    }

    /// The way into the ring from afar, which meets it at a tangent, and then the way round it.
    pub fn course(&self, bird: &Flier, manner: &Manner) -> Course {
        let (shape, quirks) = (&self.shape, &bird.quirks);
        let offset = bird.flight.position.truncate() - shape.middle;
        let distance_m = offset.length().max(1e-3);
        let outward = offset * distance_m.recip();
        let onward = outward.perp() * self.spin;
        let doubled = outward.rotate(outward);

        // From -1 at the foot to 1 at the top.
        let wander = wave(bird.age_s() / WANDER_SECONDS + quirks.lane);
        let level = Vec3::from(LEVEL_PARTS).dot(Vec3::new(manner.level, quirks.level, wander));
        let heart_turns = shape.heart_turns + 0.5 * level * shape.twist_turns;
        let heart = Vec2::new(wave(heart_turns + 0.25), wave(heart_turns));
        let hurry = shape.gather * (onward.dot(heart) + STRAGGLE * quirks.phase);

        // Faster birds keep further out, so that all go round in about the same time.
        let flare = FLARE * level * self.fullness + LANE * quirks.lane;
        let by_speed = (manner.cruise_mps / self.usual_cruise_mps).clamp(0.85, 1.08);
        let warp = doubled.dot(shape.stretch) + level * outward.dot(shape.lean) - 0.5 * hurry;
        let lane_m = shape.radius_m * (by_speed + flare + warp).max(0.5);

        let off_lane = (distance_m - lane_m) / lane_m;
        let nearness = (1.0 - off_lane.abs()).max(0.0);
        let way_left_m = distance_m - ARRIVAL_RADII * self.radius_m;
        let arc_m = (ARC_SLOPE * way_left_m).clamp(0.0, ARC_M * self.scale);
        let rise_m = shape.rise_m * (0.5 + 0.5 * level) * (0.3 + nearness).min(1.0);
        let ripple_m = outward.dot(shape.tilt_m) + doubled.dot(shape.saddle_m);
        Course {
            direction: (onward - outward * (LANE_PULL * off_lane)).normalize_or(onward),
            curve_per_m: self.spin * nearness / distance_m.max(lane_m),
            pace: TRAVEL_PACE + nearness * (PACE * (1.0 + flare) + hurry - TRAVEL_PACE),
            height_m: shape.foot_m + rise_m + nearness * ripple_m + arc_m,
            freedom: 1.0,
            open_air: 1.0 - nearness,
        }
    }
}
