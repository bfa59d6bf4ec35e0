//! As the finale's figure bows to a player, sparks of her colour pour from it onto her drum.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::footing::Footing;
use crate::stage::paint::{Brush, lap, mix, quirk, shine};
use crate::stage::view::DrawContext;

const SPARKS: u64 = 46;
const FALL_S: f32 = 1.5;

/// `honour` is how far the figure is into its bow to this drum, 0..1.
pub fn draw(brush: &mut Brush, context: &DrawContext, footing: &Footing, honour: f32) {
    let Some(pose) = context.figure.filter(|_| honour > 0.02) else {
        return;
    };
    let (from, to, metre) = (
        context.camera.project(pose.heart()),
        footing.top,
        footing.metre * context.scale.max(1.0).sqrt(),
    );
    let strength = honour * pose.formed * context.glow();
    brush.soft_limb(
        [from, to],
        [0.1 * metre, 0.55 * metre],
        [0.0, 0.4].map(|it| shine(footing.colour, it * strength)),
        1.1 * metre,
    );
    brush.glow(
        to,
        Vec2::splat(2.6 * metre),
        shine(footing.colour, 0.7 * strength),
    );
    for spark in 0..SPARKS {
        let (life, through) = lap(
            context.time,
            FALL_S * mix(0.8, 1.2, quirk(spark, 0)),
            quirk(spark, 1),
        );
        let chance = |aspect| quirk(life.wrapping_mul(64).wrapping_add(spark), aspect);
        let astray = Vec2::from_angle(TAU * chance(2)) * chance(3) * (0.3 + through) * metre;
        let shown = (PI * through).sin().abs().sqrt() * honour * pose.formed;
        context.spark(
            brush,
            from.lerp(to, through) + astray,
            mix(0.035, 0.075, chance(4)) * metre,
            footing.colour,
            shown,
        );
    }
}
