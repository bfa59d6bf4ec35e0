//! The plaza's edge. The wall has a balustrade and strings of lights; the table, a ring of candles.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::stage::paint::{Brush, CRISP_PX, FLAME, Knot, LAMPLIGHT, quirk, shine, solid, swing};
use crate::stage::view::DrawContext;

const POST_SPACING_M: f32 = 8.0;
const POST_HEIGHT_M: f32 = 3.5;
/// Enough for a 48:9 screen.
const POSTS_A_SIDE: i32 = 11;
const BULBS: usize = 11;
const RAIL_HEIGHT_M: f32 = 0.95;

pub fn posts(edge_m: f32, scale: f32) -> impl Iterator<Item = Vec2> {
    (-POSTS_A_SIDE..POSTS_A_SIDE)
        .map(move |post| Vec2::new((post as f32 + 0.5) * POST_SPACING_M * scale, edge_m))
}

pub fn draw(brush: &mut Brush, context: &DrawContext, edge_m: f32) {
    let (camera, light) = (&context.camera, &context.light);
    let metre = camera.px_per_m(Vec3::Y * edge_m);
    let foot = camera.project(Vec3::Y * edge_m);
    let stone = solid(light.shade.lerp(light.haze(), 0.36));
    let rail = |brush: &mut Brush, height_m: f32, radius_m: f32, ink| {
        let ends = [0.0, camera.size.x].map(|x| Vec2::new(x, foot.y - height_m * metre));
        brush.limb(ends, [radius_m * metre; 2], [ink; 2]);
    };
    let spacing = (0.4 * metre).max(7.0);
    let each_side = (camera.size.x / 2.0 / spacing) as i32 + 1;
    for baluster in -each_side..=each_side {
        let base = foot + Vec2::X * baluster as f32 * spacing;
        let top = base - Vec2::Y * RAIL_HEIGHT_M * metre;
        if baluster.rem_euclid(10) == 0 {
            brush.limb(
                [base - Vec2::Y * 0.1 * metre, top - Vec2::Y * 0.08 * metre],
                [0.13 * metre; 2],
                [stone; 2],
            );
        } else {
            brush.limb([base, top], [0.05 * metre, 0.022 * metre], [stone; 2]);
        }
    }
    rail(brush, 0.04, 0.09, stone);
    rail(brush, RAIL_HEIGHT_M + 0.03, 0.04, solid(light.rim()) * 0.6);
    rail(brush, RAIL_HEIGHT_M - 0.01, 0.05, stone);

    let metre = metre * context.scale.powf(0.7);
    // The lights give way to the birds, which fly in front of them.
    let dimmer = 1.0 - 0.6 * context.effects.hush;
    let mut last: Option<Vec2> = None;
    for (post, name) in posts(edge_m, context.scale).zip(0..) {
        if !camera.sees(post.extend(0.0), POST_SPACING_M * context.scale) {
            continue;
        }
        let base = camera.project(post.extend(0.0));
        let top = base - Vec2::Y * POST_HEIGHT_M * metre;
        brush.limb([base, top], [0.06 * metre, 0.03 * metre], [stone; 2]);
        // No string hangs behind the trunk.
        if let Some(from) = last
            .replace(top)
            .filter(|from| (from.x < foot.x) == (top.x < foot.x))
        {
            let sag =
                (0.95 + 0.04 * context.sway() * swing(context.time, 3.1, quirk(name, 0))) * metre;
            let on_string = |index: usize| {
                let along = index as f32 / (BULBS + 1) as f32;
                from.lerp(top, along) + Vec2::Y * (0.1 * metre + sag * 4.0 * along * (1.0 - along))
            };
            brush.ribbon(BULBS + 2, CRISP_PX, |index| Knot {
                at: on_string(index),
                radius: 0.01 * metre,
                ink: stone,
            });
            for bulb in 1..=BULBS {
                let (at, strength) = (
                    on_string(bulb) + Vec2::Y * 0.05 * metre,
                    (0.75 + 0.25 * quirk(name, bulb as u64)) * dimmer,
                );
                brush.glow(
                    at,
                    Vec2::splat(0.3 * metre),
                    shine(LAMPLIGHT, 0.45 * strength * context.glow()),
                );
                brush.dot(
                    at,
                    0.042 * metre * strength.sqrt(),
                    solid(LAMPLIGHT.lerp(FLAME, strength - 0.4)),
                );
            }
        }
        context.spark(brush, top, 0.11 * metre * dimmer.sqrt(), LAMPLIGHT, 1.0);
    }
}

/// One in every third link of the chain that `disc.glsl` inlays. A wave of light goes round with each bar.
pub fn draw_rim(brush: &mut Brush, context: &DrawContext) {
    const CANDLES: usize = 40;
    let radius = context.camera.size.min_element() / 2.0;
    for candle in 0..CANDLES {
        let round = (candle as f32 + 1.0 / 6.0) / CANDLES as f32;
        let wave = ((round * 4.0 - context.through_beats(4.0)) * TAU).cos() * context.motion();
        let at = context.camera.origin + Vec2::from_angle(round * TAU) * radius * 0.966;
        context.spark(
            brush,
            at,
            radius * 0.0042,
            LAMPLIGHT,
            (0.7 + 0.25 * wave) * (1.0 - 0.4 * context.effects.hush),
        );
    }
}
