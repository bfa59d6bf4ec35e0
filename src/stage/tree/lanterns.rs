//! The tree's own lights: the hollow, and the lanterns that hang from its boughs.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::growth::Skeleton;
use super::wind::Wind;
use crate::config::View;
use crate::stage::brush::{Brush, CRISP_PX, Knot, rgb, shine, solid};
use crate::stage::curves::{ease, mix, quirk, swing};
use crate::stage::light::{FLAME, LAMPLIGHT};
use crate::stage::shot::Shot;

const LANTERN_SPACING_M: f32 = 1.5;
/// Half the hollow's width and height, at a scale of 1.
const HOLLOW_M: Vec2 = Vec2::new(0.44, 0.86);

/// The points that lanterns hang from, at a scale of 1.
pub fn hooks(tree: &Skeleton, view: View) -> Vec<Vec3> {
    let mut hooks: Vec<Vec3> = Vec::new();
    let flat = |point: Vec3| {
        if view == View::Wall {
            Vec2::new(point.x, point.z * 0.4)
        } else {
            point.truncate()
        }
    };
    let mut sturdy: Vec<Vec3> = (tree.nodes.iter())
        .filter(|node| {
            (0.03..0.25).contains(&node.radius)
                && flat(node.at).distance(flat(Vec3::Z * node.at.z)) > 2.4
        })
        .map(|node| node.at)
        .collect();
    sturdy.sort_by(|a, b| a.z.total_cmp(&b.z));
    for point in sturdy {
        if hooks
            .iter()
            .all(|hook| flat(*hook).distance(flat(point)) > LANTERN_SPACING_M)
        {
            hooks.push(point);
        }
    }
    hooks
}

pub fn draw(brush: &mut Brush, shot: &Shot, hooks: &[Vec3], wind: &Wind) {
    for (hook, name) in hooks.iter().map(|hook| *hook * shot.scale).zip(0..) {
        let metre = shot.camera.px_per_m(hook) * shot.scale;
        let top = wind.bend(shot.camera.project(hook));
        let cord_m = if shot.camera.view == View::Wall {
            mix(0.6, 1.9, quirk(name, 1))
        } else {
            0.0
        };
        let swung =
            0.06 * shot.motion() * swing(shot.time, 2.0 * (cord_m + 1.0).sqrt(), quirk(name, 2));
        let at = top + Vec2::new(swung, 1.0) * cord_m * metre;
        let radii =
            Vec2::new(1.0, 1.0 + 0.3 * cord_m.min(1.0)) * mix(0.085, 0.13, quirk(name, 3)) * metre;
        let strength = 0.8 + 0.2 * shot.pulse() * shot.motion();
        brush.limb(
            [top, at],
            [0.007 * metre; 2],
            [solid(shot.light.shade) * 0.8; 2],
        );
        brush.glow(
            at,
            Vec2::splat(radii.x * 8.0),
            shine(LAMPLIGHT, 0.42 * strength * shot.glow()),
        );
        brush.oval(
            at,
            radii,
            [solid(rgb(0xFF9A4A) * strength), solid(FLAME * strength)],
        );
        brush.glow(at, radii * 1.3, shine(FLAME, 0.8 * strength));
    }
}

/// On the wall, a pointed mouth in the trunk. From above, the glow between the boughs.
pub fn draw_hollow(brush: &mut Brush, shot: &Shot, hollow: Vec3) {
    let liveliest = shot
        .mood
        .players
        .iter()
        .map(|player| player.energy)
        .fold(0.0, f32::max);
    let strength = 0.72 + 0.06 * swing(shot.time, 5.0, 0.0) + 0.22 * liveliest;
    let metre = shot.camera.px_per_m(hollow) * shot.scale;
    if shot.camera.view == View::Table {
        let heart = shot.camera.project(Vec3::ZERO);
        brush.glow(
            heart,
            Vec2::splat(2.6 * metre),
            shine(LAMPLIGHT, 0.55 * strength * shot.glow()),
        );
        brush.oval(
            heart,
            Vec2::splat(0.36 * metre),
            [solid(LAMPLIGHT * strength); 2],
        );
        brush.glow(heart, Vec2::splat(0.8 * metre), shine(FLAME, strength));
        return;
    }
    const KNOTS: usize = 25;
    let (middle, half) = (shot.camera.project(hollow), HOLLOW_M * metre);
    // A flame's outline, `up` from -1 to 1: its axis, and half its width.
    let outline = |up: f32| {
        let axis = middle + Vec2::new(0.16 * half.x * (up * PI * 0.9 + 2.4).sin(), -up * half.y);
        (
            axis,
            half.x * (1.0 - up * up).max(0.0).sqrt() * mix(1.2, 0.3, ease(-0.9, 1.3, up)),
        )
    };
    brush.ribbon(KNOTS, CRISP_PX, |index| {
        let up = -(index as f32 / (KNOTS - 1) as f32 * PI).cos();
        let (at, radius) = outline(up);
        let ember = rgb(0xF08A3C).lerp(rgb(0x4A1420), ease(-0.9, 0.8, up));
        Knot {
            at: Vec2::new(middle.x + (at.x - middle.x) * ease(-1.0, -0.3, up), at.y),
            radius,
            ink: solid(ember * strength),
        }
    });
    brush.glow(
        middle + Vec2::Y * half.y * 0.45,
        half * Vec2::new(1.3, 1.0),
        shine(FLAME, strength),
    );
    for (spread, radius_m, colour) in [
        (1.2, 0.085, shot.light.shade),
        (1.04, 0.022, LAMPLIGHT * 0.6 * strength),
    ] {
        brush.ribbon(KNOTS * 2 - 1, CRISP_PX, |index| {
            let round = index as f32 / (KNOTS * 2 - 2) as f32 * TAU;
            let (axis, width) = outline(round.cos());
            let axis = Vec2::new(
                middle.x + (axis.x - middle.x) * ease(-1.0, -0.3, round.cos()),
                axis.y,
            );
            let lip = axis + Vec2::X * width.copysign(round.sin());
            let at = middle + (lip - middle) * Vec2::new(spread, spread.sqrt());
            Knot {
                at,
                radius: radius_m
                    * metre
                    * (0.75 - 0.25 * round.cos())
                    * ease(1.0, 0.9, round.cos()),
                ink: solid(colour),
            }
        });
    }
    brush.glow(
        middle + Vec2::Y * half.y * 0.3,
        Vec2::new(1.5, 2.0) * metre,
        shine(LAMPLIGHT, 0.3 * strength * shot.glow()),
    );
}
