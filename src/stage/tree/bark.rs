//! Paints the wood. A sheet holds light, not colour: red is how much sky a spot sees, green how
//! much sunset and lamplight.

use glam::{Vec2, Vec3, Vec4};

use super::growth::Skeleton;
use crate::config::View;
use crate::stage::brush::{Brush, CRISP_PX, Knot};
use crate::stage::camera::Camera;
use crate::stage::curves::{ease, meander, quirk};

/// Thinner wood than this has no bark to see.
const BARKED_M: f32 = 0.09;
const RIM_M: f32 = 0.035;
const FURROWS_PER_M: f32 = 46.0;

/// A limb or root as the camera sees it.
struct Length {
    /// Place and radius in pixels, the way across it, and the point in the tree.
    points: Vec<(Vec2, f32, Vec2, Vec3)>,
    girth_m: f32,
    name: u64,
}

fn lit(sky: f32, warmth: f32) -> Vec4 {
    Vec4::new(sky, warmth, 0.0, 1.0)
}

pub fn paint(brush: &mut Brush, tree: &Skeleton, camera: &Camera, scale: f32) {
    let mut lengths: Vec<(f32, Length)> = (tree.limbs().iter().chain(&tree.roots))
        .zip(0..)
        .map(|(points, name)| {
            let girth_m = points.iter().map(|point| point.1).fold(0.0, f32::max);
            let is_root = points[0].0.z > points[points.len() - 1].0.z && points[0].0.z < 3.0;
            let order = match (camera.view, is_root) {
                (View::Wall, true) => -points[points.len() / 3].0.y * 3.0,
                (View::Wall, false) if girth_m < 0.5 => -100.0 + girth_m,
                (View::Wall, false) => -points[points.len().min(24) / 2].0.y,
                (View::Table, true) => -200.0,
                (View::Table, false) => girth_m,
            };
            (
                order,
                Length {
                    points: seen(points, camera, scale),
                    girth_m,
                    name,
                },
            )
        })
        .collect();
    lengths.sort_by(|a, b| a.0.total_cmp(&b.0));

    let rim = RIM_M * scale * camera.px_per_m(Vec3::ZERO);
    for (_, length) in lengths
        .iter()
        .filter(|(_, length)| length.girth_m > BARKED_M)
    {
        brush.ribbon(length.points.len(), CRISP_PX, |index| {
            let (at, radius, _, point) = length.points[index];
            let caught =
                (0.75 + 0.25 * meander(length.name, index as f32 * 0.4)) * ease(13.0, 5.0, point.z);
            let rim = rim.min(radius * 0.25) * ease(0.0, 0.6, point.z);
            Knot {
                at: at + Vec2::new(rim, rim * 0.5),
                radius,
                ink: lit(0.2, caught),
            }
        });
    }
    for (_, length) in &lengths {
        length.paint(brush, camera.view);
    }
}

fn seen(points: &[(Vec3, f32)], camera: &Camera, scale: f32) -> Vec<(Vec2, f32, Vec2, Vec3)> {
    let at = |index: usize| camera.project(points[index.min(points.len() - 1)].0 * scale);
    let point = |(index, (point, radius)): (usize, &(Vec3, f32))| {
        let across = (at(index + 1) - at(index.saturating_sub(1)))
            .normalize_or_zero()
            .perp();
        (
            at(index),
            radius * scale * camera.px_per_m(*point * scale),
            across,
            *point,
        )
    };
    points.iter().enumerate().map(point).collect()
}

impl Length {
    fn paint(&self, brush: &mut Brush, view: View) {
        let count = self.points.len();
        // The lanterns round the foot light the trunk from below.
        let lamplit = |point: Vec3| match view {
            View::Wall => {
                0.5 * ease(8.5, -1.0, point.z) * ease(5.0, 1.5, point.truncate().length()) + 0.05
            }
            View::Table => 0.6 * ease(4.5, 0.0, point.truncate().length()),
        };
        let emerged = |index: usize| {
            if self.points[0].3.z < 3.0 && self.points[0].3.z > 0.5 {
                ease(0.0, 5.0, index as f32)
            } else {
                1.0
            }
        };
        brush.ribbon(count, CRISP_PX, |index| {
            let (at, radius, _, point) = self.points[index];
            Knot {
                at,
                radius,
                ink: lit(0.06, 0.08 * lamplit(point)) * emerged(index),
            }
        });
        if self.girth_m < BARKED_M {
            return;
        }
        let furrows = (self.girth_m * FURROWS_PER_M) as u64;
        for furrow in 0..furrows {
            let name = self.name * 1000 + furrow;
            let lane = (furrow as f32 + quirk(name, 100)) / furrows as f32 * 1.8 - 0.9;
            brush.ribbon(count, CRISP_PX, |index| {
                let (at, radius, across, point) = self.points[index];
                let along = index as f32;
                let lane = lane + 0.13 * (1.0 - lane.abs()) * meander(name / 3, along * 0.45);
                let facing = across * lane;
                let round = (1.0 - lane * lane).max(0.0);
                let ridge = ease(-0.7, 0.6, meander(name, along * 0.5));
                let sky = 0.2 + 0.42 * round + 0.5 * facing.dot(Vec2::new(-0.6, -0.8));
                let warmth = lamplit(point)
                    * (0.12 + 0.5 * round + 0.55 * facing.dot(Vec2::new(0.8, 0.4))).max(0.0);
                Knot {
                    at: at + facing * radius,
                    radius: radius * 1.15 / furrows as f32 * (0.25 + ridge),
                    ink: lit(sky.max(0.05), warmth) * (0.25 + 0.65 * ridge) * emerged(index),
                }
            });
        }
    }
}
