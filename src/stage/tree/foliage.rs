//! Paints the leaves, in clumps. Red is how much sky a leaf sees, green how much sunset, and
//! blue how readily it gives way to a flower.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use rand::RngExt;

use super::skeleton::Skeleton;
use crate::config::View;
use crate::model::{rng_for, smoothstep};
use crate::stage::paint::{Brush, in_ball, mix};
use crate::stage::view::Camera;

const CLUMP_SPACING_M: f32 = 0.66;
const LEAF_M: f32 = 0.165;

pub struct Clump {
    pub centre: Vec3,
    radius_m: f32,
    /// 0 on the underside of its lobe, 1 on top.
    params: f32,
    /// Whether it is painted over the wood.
    pub in_front: bool,
    name: u64,
}

pub fn clumps(tree: &Skeleton, seed: u32, view: View) -> Vec<Clump> {
    let rng = &mut rng_for("foliage", seed.into());
    let mut clumps: Vec<Clump> = Vec::new();
    for node in tree.nodes.iter().rev().filter(|node| node.radius < 0.03) {
        let lobe = tree.lobes[node.lobe];
        let within = (node.at - lobe.centre) / lobe.radii;
        let height = within.z + 0.4 * within.truncate().length_squared();
        let crowded = clumps
            .iter()
            .any(|clump| clump.centre.distance(node.at) < CLUMP_SPACING_M);
        // The underside is left bare, so that the twigs show.
        if crowded || within.length() > 1.3 || (view == View::Wall && height < -0.12) {
            continue;
        }
        let (params, in_front) = match view {
            View::Wall => (
                smoothstep(-0.35, 0.85, 0.6 * height + 0.4 * within.z)
                    * mix(0.7, 1.0, smoothstep(8.0, 14.0, node.at.z)),
                lobe.centre.y < 2.5,
            ),
            View::Table => (
                smoothstep(1.5, 6.0, node.at.truncate().length()),
                height > -0.1,
            ),
        };
        let radius_m = rng.random_range(0.42..0.88) * if view == View::Table { 0.72 } else { 1.0 };
        clumps.push(Clump {
            centre: node.at,
            radius_m,
            params,
            in_front,
            name: rng.random(),
        });
    }
    let order = |clump: &Clump| {
        if view == View::Wall {
            -clump.centre.y
        } else {
            clump.centre.z
        }
    };
    clumps.sort_by(|a, b| order(a).total_cmp(&order(b)));
    clumps
}

impl Clump {
    pub fn paint(&self, brush: &mut Brush, camera: &Camera, scale: f32, lanterns: &[Vec3]) {
        let rng = &mut rng_for("clump", self.name);
        let middle = camera.project(self.centre * scale);
        let metre = camera.px_per_m(self.centre * scale) * scale;
        let (leaves, flatness) = match camera.view {
            View::Wall => (370.0, 0.46),
            View::Table => (230.0, 1.0),
        };
        let (tone, readiness) = (rng.random_range(0.8..1.1), rng.random_range(0.35..0.9));
        let inward = self.centre.truncate().normalize_or_zero() * Vec2::new(1.0, -1.0);
        let lamplit = lanterns
            .iter()
            .map(|at| smoothstep(2.3, 0.3, at.distance(self.centre)))
            .fold(0.0, f32::max);
        for _ in 0..(leaves * self.radius_m * self.radius_m) as usize {
            // A few leaves stray, which keeps the outline ragged.
            let within = in_ball(rng).truncate() * (1.0 + 0.5 * rng.random::<f32>().powi(7));
            // A dome, whose skirts hang down.
            let off = match camera.view {
                View::Wall => Vec2::new(
                    within.x,
                    within.y * flatness + 0.3 * within.x * within.x - 0.12,
                ),
                View::Table => within,
            };
            let (top, underside) = match camera.view {
                View::Wall => (
                    smoothstep(0.45, -0.65, within.y + 0.25 * within.x),
                    smoothstep(0.1, 0.9, within.y + 0.3 * within.x),
                ),
                View::Table => (
                    smoothstep(1.1, 0.1, within.length()),
                    smoothstep(0.1, 0.9, -within.dot(inward)) * 0.9,
                ),
            };
            let sky = mix(0.16, 1.0, self.params)
                * mix(0.2, 1.0, top)
                * tone
                * rng.random_range(0.82..1.1);
            let sunset = underside
                * (0.45 * (1.0 - self.params) + 0.75 * lamplit).min(1.0)
                * rng.random_range(0.25..1.0);
            let flowers = (readiness + rng.random_range(-0.3..0.3f32)).clamp(0.18, 1.0);
            let ink = Vec4::new(sky.min(1.0), sunset, flowers, 1.0);
            let stray = Vec2::from_angle(rng.random_range(0.0..TAU));
            let way =
                (within * 1.6 + stray * 0.75 + Vec2::Y * (1.0 - flatness)).normalize_or_zero();
            let (stalk, length) = (
                middle + off * self.radius_m * metre,
                LEAF_M * metre * rng.random_range(0.7..1.2),
            );
            brush.leaf([stalk, stalk + way * length], length * 0.26, [ink; 2]);
        }
    }
}
