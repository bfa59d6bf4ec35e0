//! A station's own part of the sky, as the viewer sees it: a slice of the wall, or a wedge of the table.
//!
//! Forms are drawn in metres at a tree scale of 1: across from the drum, back from it, and up.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use crate::config::{Config, View};
use crate::flock::flight::LOOK_SECONDS;

/// About how far before the drums the wall's viewer stands. What is further back must be further
/// out to be seen above the same drum.
const VIEWER_M: f32 = 28.0;
/// The wall shows this far past its outer drums, and this far from the tree at least.
const PAST_DRUMS_M: f32 = 3.9;
const LEAST_HALF_WALL_M: f32 = 12.0;
/// No flock is wider than this: on the wall, and round the rim of the table.
const WIDEST_M: [f32; 2] = [24.0, 44.0];
/// A flock's home keeps this far from the tree's axis, and any point of its routes this far.
const HOME_BERTH_M: f32 = 5.8;
const ROUTE_BERTH_M: f32 = 4.1;
/// The height of the wall's viewer's eye, and of the top of the picture above the drums.
const EYE_M: f32 = 9.5;
const CEILING_M: f32 = 14.3;
const YIELD_SECONDS: f32 = 1.5;

pub struct Airspace {
    pub view: View,
    pub scale: f32,
    home: Vec2,
    /// 1 if across is to the viewer's right, and -1 if to the left. Flocks climb on that side.
    handedness: f32,
    /// The airspace's reach against `handedness` and with it: with no other player, and now.
    whole_m: Vec2,
    pub room_m: Vec2,
    /// The distance to the nearest other station.
    pub gap_m: f32,
}

impl Airspace {
    pub fn new(config: &Config, station: usize) -> Self {
        let (view, scale) = (config.picture.view, config.tree.scale);
        let homes = config.stations.iter().map(|station| {
            let outward = station.at.try_normalize().unwrap_or(Vec2::NEG_Y);
            outward * (station.at.length() / scale).max(HOME_BERTH_M)
        });
        let homes: Vec<Vec2> = homes.collect();
        let home = homes[station];
        let (handedness, whole_m) = match view {
            View::Wall => {
                let edges = homes.iter().map(|home| home.x.abs() + PAST_DRUMS_M);
                let edge_m = edges.fold(LEAST_HALF_WALL_M, f32::max);
                (
                    home.x.signum(),
                    edge_m + Vec2::new(1.0, -1.0) * home.x.abs(),
                )
            }
            View::Table => (1.0, Vec2::splat(0.35 * TAU * home.length())),
        };
        let others = homes
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != station);
        let gaps = others.map(|(_, other)| other.distance(home));
        Self {
            view,
            scale,
            home,
            handedness,
            whole_m,
            room_m: whole_m,
            gap_m: gaps.fold(f32::INFINITY, f32::min),
        }
    }

    /// The room that these neighbours leave this airspace. Each takes half of the way.
    pub fn room_beside<'a>(&self, neighbours: impl Iterator<Item = &'a Self>) -> Vec2 {
        let mut room_m = self.whole_m;
        for other in neighbours {
            let (across_m, round_m) = match self.view {
                View::Wall => (
                    self.handedness * (other.home.x - self.home.x),
                    f32::INFINITY,
                ),
                View::Table => {
                    let radius_m = self.home.length();
                    (self.home.angle_to(other.home) * radius_m, TAU * radius_m)
                }
            };
            let ways_m = Vec2::new(across_m.abs(), round_m - across_m.abs()) / 2.0;
            room_m = room_m.min(if across_m < 0.0 {
                ways_m
            } else {
                Vec2::new(ways_m.y, ways_m.x)
            });
        }
        let widest_m = WIDEST_M[usize::from(self.view == View::Table)];
        let other_side_m = Vec2::new(room_m.y, room_m.x).min(Vec2::splat(widest_m / 2.0));
        room_m.min(widest_m - other_side_m)
    }

    /// Moves one look's worth towards having `room_m`.
    pub fn yield_to(&mut self, room_m: Vec2) {
        self.room_m = self.room_m.lerp(room_m, LOOK_SECONDS / YIELD_SECONDS);
    }

    /// 1 if a bird that passes its drum going across, and then turns back, goes anticlockwise.
    pub fn spin(&self) -> f32 {
        self.handedness
    }

    /// Where a level place of a form lies in the world.
    pub fn ground(&self, place: Vec2) -> Vec2 {
        let unscaled = match self.view {
            View::Wall => Vec2::new(
                (self.home.x + self.handedness * place.x) * (1.0 + place.y / VIEWER_M),
                self.home.y + place.y,
            ),
            View::Table => {
                let radius_m = self.home.length();
                Vec2::from_angle(place.x / radius_m).rotate(self.home) * (1.0 - place.y / radius_m)
            }
        };
        unscaled * self.scale
    }

    /// The world's directions for across and back at the drum, each as long as the scale.
    pub fn axes(&self) -> [Vec2; 2] {
        let back = match self.view {
            View::Wall => Vec2::new(self.home.x, VIEWER_M),
            View::Table => -self.home,
        };
        let back = back.normalize() * self.scale;
        [-back.perp() * self.handedness, back]
    }

    /// The greatest height at which a bird over `ground` is still in the picture.
    pub fn ceiling_m(&self, ground: Vec2) -> f32 {
        let back_m = match self.view {
            View::Wall => (ground.y - self.home.y * self.scale).max(-0.5 * VIEWER_M * self.scale),
            View::Table => 0.0,
        };
        CEILING_M * self.scale + (CEILING_M - EYE_M) * back_m / VIEWER_M
    }

    /// A route's point over `ground`, kept clear of the trunk.
    pub fn point(&self, ground: Vec2, height_m: f32, spread_m: f32) -> Vec4 {
        // A flock that must stay on its own side comes round from behind in a wider sweep.
        let is_one_sided = self.view == View::Wall && self.room_m.x < self.home.x.abs() + 1.0;
        let wider_m = f32::from(is_one_sided) * (0.8 * ground.y).clamp(0.0, 2.0 * self.scale);
        let berth_m = ROUTE_BERTH_M * self.scale + wider_m;
        let ground = if ground.length() >= berth_m {
            ground
        } else if self.view == View::Table || ground.y < -0.8 * berth_m {
            ground.try_normalize().unwrap_or(Vec2::NEG_Y) * berth_m
        } else {
            // It passes the trunk on its drum's side, unless it is well over on the other.
            let side = (ground.x + 0.5 * berth_m * self.handedness).signum();
            Vec2::new(
                side * (berth_m * berth_m - ground.y * ground.y).max(0.0).sqrt(),
                ground.y,
            )
        };
        Vec3::from((ground, height_m * self.scale)).extend(spread_m * self.scale)
    }
}
