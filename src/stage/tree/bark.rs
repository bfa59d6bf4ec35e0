//! Paints the wood. A sheet holds light, not colour: red is how much sky a spot sees, green how
//! much sunset and lamplight.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4};

use super::skeleton::Skeleton;
use crate::config::{TreeSettings, View};
use crate::model::smoothstep;
use crate::stage::paint::{Brush, CRISP_PX, Knot, meander, mix, quirk};
use crate::stage::view::Camera;

/// Thinner wood than this has no bark to see.
const BARKED_M: f32 = 0.1;
/// Wood this thick is a bough, which runs down through the trunk.
const BOUGH_M: f32 = 0.5;
const RIM_M: f32 = 0.035;
const FURROWS_PER_M: f32 = 46.0;
/// Half the hollow's width and height.
const HOLLOW_M: Vec2 = Vec2::new(0.52, 0.62);
/// From above, the wood is drawn this much thinner, and only from this height, to keep the crown open.
const TABLE_THINNING: f32 = 0.62;
const TABLE_FROM_M: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
enum WoodPart {
    Limb,
    /// Grows out of the trunk's own bark.
    Root,
    /// The roll of bark round the hollow.
    Callus,
}

#[derive(Clone, Copy)]
struct BarkPoint {
    in_tree: Vec3,
    at: Vec2,
    radius: f32,
    across: Vec2,
}

/// A piece of wood as the camera sees it.
struct Length {
    part: WoodPart,
    spots: Vec<BarkPoint>,
    girth_m: f32,
    name: u64,
}

fn lit(sky: f32, warmth: f32) -> Vec4 {
    Vec4::new(sky, warmth, 0.0, 1.0)
}

/// Whether a limb belongs with the far leaves, behind the rest of the wood.
fn is_far(points: &[(Vec3, f32)], view: View) -> bool {
    view == View::Wall && points[0].1 < BARKED_M && points[0].0.y > 2.0
}

pub fn paint_far_twigs(brush: &mut Brush, tree: &Skeleton, camera: &Camera, scale: f32) {
    for points in tree
        .limbs()
        .iter()
        .filter(|points| is_far(points, camera.view))
    {
        Length::new(WoodPart::Limb, points, 0, camera, scale).paint(brush, camera.view);
    }
}

pub fn paint(brush: &mut Brush, tree: &Skeleton, camera: &Camera, settings: &TreeSettings) {
    let (view, scale) = (camera.view, settings.scale);
    let limbs = tree.limbs();
    let limbs = limbs
        .iter()
        .filter(|points| !is_far(points, view))
        .map(|points| (WoodPart::Limb, points));
    let roots = tree
        .roots
        .iter()
        .filter(|_| view == View::Wall)
        .map(|points| (WoodPart::Root, points));
    let mut lengths: Vec<Length> = (limbs.chain(roots).zip(0..))
        .map(|((part, points), name)| Length::new(part, points, name, camera, scale))
        .collect();
    lengths.sort_by(|a, b| a.order(view).total_cmp(&b.order(view)));

    // All the rims go under all the wood, so that only the outline catches the sun.
    let rim = RIM_M * scale * camera.px_per_m(Vec3::ZERO);
    for length in lengths
        .iter()
        .filter(|length| length.girth_m > BARKED_M && view == View::Wall)
    {
        brush.ribbon(length.spots.len(), CRISP_PX, |index| {
            let BarkPoint {
                in_tree,
                at,
                radius,
                ..
            } = length.spots[index];
            let caught = (0.75 + 0.25 * meander(length.name, index as f32 * 0.4))
                * smoothstep(14.0, 5.0, in_tree.z);
            let rim = rim.min(radius * 0.25) * smoothstep(0.0, 0.6, in_tree.z);
            Knot {
                at: at + Vec2::new(rim, rim * 0.5),
                radius,
                ink: lit(0.2, caught),
            }
        });
    }
    if view == View::Wall {
        let foot = camera.level_circle(Vec3::ZERO, 1.7 * scale);
        brush.oval(camera.project(Vec3::ZERO), foot, [lit(0.05, 0.02); 2]);
    }
    for length in &lengths {
        length.paint(brush, view);
    }
    match view {
        View::Wall => paint_hollow(brush, camera, settings.hollow() / scale, scale),
        View::Table => paint_nest(brush, camera, scale),
    }
}

/// An owl's hole where a bough once was: lit from deep inside, with a nest on its sill.
fn paint_hollow(brush: &mut Brush, camera: &Camera, mouth: Vec3, scale: f32) {
    const POINTS: usize = 41;
    const TWIGS: u64 = 46;
    let (middle, metre) = (
        camera.project(mouth * scale),
        camera.px_per_m(mouth * scale) * scale,
    );
    brush.glow(middle, HOLLOW_M * 2.6 * metre, lit(0.03, 0.03));
    brush.oval(
        middle,
        HOLLOW_M * 1.08 * metre,
        [lit(0.0, 0.04), lit(0.0, 0.7)],
    );
    let arch = |step: usize| {
        let along = step as f32 / (POINTS - 1) as f32;
        let way = Vec2::from_angle(mix(-0.42, 1.42, along) * PI);
        let thickness = 0.115 + 0.035 * meander(3, along * 7.0);
        let off = way * (HOLLOW_M + thickness + 0.035 * meander(5, along * 9.0));
        (
            mouth + Vec3::new(off.x * (1.0 - 0.12 * way.y) + 0.06 * off.y, 0.0, off.y),
            thickness,
        )
    };
    let arch: Vec<_> = (0..POINTS).map(arch).collect();
    Length::new(WoodPart::Callus, &arch, 9001, camera, scale).paint(brush, View::Wall);
    for twig in 0..TWIGS {
        let (down, chance) = (twig as f32 / TWIGS as f32, |aspect| quirk(twig, aspect));
        brush.ribbon(8, CRISP_PX, |step| {
            let along = step as f32 / 3.5 - 1.0;
            let x = (along * mix(0.5, 0.3, down) + 0.4 * (chance(0) - 0.5)) * 1.1;
            let y = HOLLOW_M.y * 0.78 + 0.27 * down - 0.3 * x * x + 0.2 * along * (chance(1) - 0.5);
            Knot {
                at: middle + Vec2::new(x, y) * metre,
                radius: 0.016 * metre * (1.2 - along * along),
                ink: lit(0.3, mix(0.9, 0.1, down) * mix(0.15, 1.0, chance(2))),
            }
        });
    }
}

/// From above, the boughs part round a well of light, ringed with woven twigs.
fn paint_nest(brush: &mut Brush, camera: &Camera, scale: f32) {
    let (middle, metre) = (
        camera.project(Vec3::ZERO),
        camera.px_per_m(Vec3::ZERO) * scale,
    );
    brush.dot(middle, 1.0 * metre, lit(0.1, 0.15));
    brush.dot(middle, 0.55 * metre, lit(0.0, 1.0));
    for twig in 0..70 {
        let (start, out) = (
            quirk(twig, 0) * 2.0 * PI,
            mix(1.0, 0.45, twig as f32 / 70.0),
        );
        brush.ribbon(12, CRISP_PX, |step| {
            let along = step as f32 / 11.0;
            Knot {
                at: middle + Vec2::from_angle(start + along * 1.7) * (out + 0.25 * along) * metre,
                radius: 0.04 * metre * (along * PI).sin(),
                ink: lit(0.3, mix(1.0, 0.1, out) * mix(0.25, 1.3, quirk(twig, 1))),
            }
        });
    }
}

impl Length {
    fn new(part: WoodPart, points: &[(Vec3, f32)], name: u64, camera: &Camera, scale: f32) -> Self {
        let (thinning, points) = match camera.view {
            View::Wall => (1.0, points),
            View::Table => (
                TABLE_THINNING,
                &points[points
                    .iter()
                    .take_while(|point| point.0.z < TABLE_FROM_M)
                    .count()..],
            ),
        };
        let at = |index: usize| camera.project(points[index.min(points.len() - 1)].0 * scale);
        let spot = |(index, (point, radius)): (usize, &(Vec3, f32))| BarkPoint {
            in_tree: *point,
            at: at(index),
            radius: radius
                * mix(1.2, thinning, smoothstep(0.02, 0.2, *radius))
                * scale
                * camera.px_per_m(*point * scale),
            across: (at(index + 1) - at(index.saturating_sub(1)))
                .normalize_or_zero()
                .perp(),
        };
        let girth_m = points.iter().map(|point| point.1).fold(0.0, f32::max);
        Self {
            part,
            spots: points.iter().enumerate().map(spot).collect(),
            girth_m,
            name,
        }
    }

    /// Twigs go under their boughs, and what is nearer over what is farther.
    fn order(&self, view: View) -> f32 {
        let nearness = |index: usize| -self.spots[index.min(self.spots.len() - 1)].in_tree.y;
        match (view, self.part) {
            (View::Table, _) => self.girth_m,
            (View::Wall, WoodPart::Root) => nearness(9) * 3.0,
            (View::Wall, _) if self.girth_m < BOUGH_M => self.girth_m - 100.0,
            (View::Wall, _) => nearness(12),
        }
    }

    fn paint(&self, brush: &mut Brush, view: View) {
        let count = self.spots.len();
        let lamplit = |point: Vec3| match (view, self.part) {
            (_, WoodPart::Callus) => 0.5,
            (View::Wall, _) => {
                0.42 * smoothstep(9.5, -2.0, point.z)
                    * smoothstep(7.0, 1.0, point.truncate().length())
                    + 0.12
            }
            (View::Table, _) => 0.55 * smoothstep(5.0, 0.0, point.truncate().length()),
        };
        let shown = |index: usize| match self.part {
            WoodPart::Limb => 1.0,
            WoodPart::Root => smoothstep(0.0, 6.0, index as f32),
            WoodPart::Callus => smoothstep(0.0, 4.0, index.min(count - 1 - index) as f32),
        };
        brush.ribbon(count, CRISP_PX, |index| {
            let BarkPoint {
                in_tree,
                at,
                radius,
                ..
            } = self.spots[index];
            Knot {
                at,
                radius,
                ink: lit(0.08, 0.1 * lamplit(in_tree)) * shown(index),
            }
        });
        let furrows = if self.girth_m < BARKED_M {
            0
        } else {
            (self.girth_m * FURROWS_PER_M) as u64
        };
        for furrow in 0..furrows {
            let name = self.name * 1000 + furrow;
            let lane = (furrow as f32 + quirk(name, 100)) / furrows as f32 * 1.8 - 0.9;
            brush.ribbon(count, CRISP_PX, |index| {
                let BarkPoint {
                    in_tree,
                    at,
                    radius,
                    across,
                } = self.spots[index];
                let along = index as f32;
                let lane = lane + 0.15 * (1.0 - lane.abs()) * meander(name / 3, along * 0.45);
                let (facing, round) = (across * lane, (1.0 - lane * lane).max(0.0));
                let ridge = smoothstep(-0.7, 0.6, meander(name, along * 0.5));
                let sky = 0.2 + 0.42 * round + 0.5 * facing.dot(Vec2::new(-0.6, -0.8));
                let lamp = match self.part {
                    WoodPart::Callus => across * -0.9,
                    _ => Vec2::new(0.8, 0.4),
                };
                let warmth =
                    lamplit(in_tree) * (0.08 + 0.36 * round + 0.6 * facing.dot(lamp)).max(0.0);
                Knot {
                    at: at + facing * radius,
                    radius: radius * 1.15 / furrows as f32 * (0.25 + ridge),
                    ink: lit(sky.max(0.05), warmth) * (0.25 + 0.65 * ridge) * shown(index),
                }
            });
        }
    }
}
