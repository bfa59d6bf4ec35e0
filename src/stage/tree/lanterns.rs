//! The tree's own lights: the hollow, and the lanterns that hang from its boughs.

use glam::{Vec2, Vec3};

use super::skeleton::Skeleton;
use super::wind::Wind;
use crate::config::View;
use crate::stage::paint::{Brush, FLAME, LAMPLIGHT, mix, quirk, rgb, shine, solid, swing};
use crate::stage::view::DrawContext;

const LANTERN_SPACING_M: f32 = 1.45;
const EMBER: Vec3 = rgb(0xFF8A40);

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
            (0.03..0.16).contains(&node.radius)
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

/// A lantern as it hangs now, in pixels.
struct Lantern {
    top: Vec2,
    at: Vec2,
    radii: Vec2,
    metre: f32,
}

fn hanging(context: &DrawContext, hooks: &[Vec3], wind: &Wind) -> impl Iterator<Item = Lantern> {
    hooks.iter().zip(0..).map(|(hook, name)| {
        let hook = *hook * context.scale;
        let metre = context.camera.px_per_m(hook) * context.scale;
        let top = wind.bend(context.camera.project(hook));
        let cord_m = if context.camera.view == View::Wall {
            mix(0.45, 1.5, quirk(name, 1))
        } else {
            0.0
        };
        let swung = 0.06
            * context.sway()
            * swing(context.time, 2.0 * (cord_m + 1.0).sqrt(), quirk(name, 2));
        let shape = Vec2::new(1.0, 1.0 + 0.3 * cord_m.min(1.0));
        Lantern {
            top,
            at: top + Vec2::new(swung, 1.0) * cord_m * metre,
            radii: shape * mix(0.065, 0.11, quirk(name, 3)) * metre,
            metre,
        }
    })
}

/// Cords, paper and halos.
pub fn draw(brush: &mut Brush, context: &DrawContext, hooks: &[Vec3], wind: &Wind) {
    let shade = solid(context.light.shade);
    for Lantern {
        top,
        at,
        radii,
        metre,
    } in hanging(context, hooks, wind)
    {
        brush.limb([top, at], [0.007 * metre; 2], [shade * 0.8; 2]);
        brush.glow(
            at,
            Vec2::splat(radii.x * 8.0),
            shine(LAMPLIGHT, 0.34 * context.glow()),
        );
        brush.oval(at, radii, [solid(EMBER), solid(LAMPLIGHT.lerp(FLAME, 0.8))]);
        if context.camera.view == View::Wall {
            brush.oval(
                at - Vec2::Y * radii.y,
                radii * Vec2::new(0.5, 0.16),
                [shade; 2],
            );
        }
    }
}

/// They leap on the beat.
pub fn draw_flames(brush: &mut Brush, context: &DrawContext, hooks: &[Vec3], wind: &Wind) {
    let leap = context.pulse() * context.motion();
    for Lantern { at, radii, .. } in hanging(context, hooks, wind) {
        brush.glow(
            at,
            radii * (1.3 + 0.9 * leap),
            shine(FLAME, 0.64 + 0.16 * leap),
        );
    }
}

/// The light in the hollow, which wakes when anyone plays.
pub fn draw_hollow(brush: &mut Brush, context: &DrawContext, hollow: Vec3) {
    let liveliest = context
        .effects
        .players
        .iter()
        .map(|player| player.energy)
        .fold(0.0, f32::max);
    let strength = 0.7 + 0.07 * swing(context.time, 5.0, 0.0) + 0.23 * liveliest;
    let metre = context.camera.px_per_m(hollow) * context.scale;
    let (heart, shape) = match context.camera.view {
        View::Wall => (hollow - Vec3::Z * 0.34 * context.scale, Vec2::new(0.7, 0.7)),
        View::Table => (Vec3::ZERO, Vec2::ONE),
    };
    let heart = context.camera.project(heart);
    brush.glow(
        heart,
        shape * 2.8 * metre,
        shine(EMBER, 0.4 * strength * context.glow()),
    );
    brush.glow(heart, shape * 1.5 * metre, shine(LAMPLIGHT, 1.1 * strength));
    brush.glow(heart, shape * 1.0 * metre, shine(FLAME, 0.45 * strength));
}
