//! The moment that is hers: the new bird stands on her drum in a sunburst, and sings her rhythm.

use std::f32::consts::TAU;

use glam::Vec2;

use super::figure;
use crate::model::smoothstep;
use crate::stage::drums::{EGG_M, Footing};
use crate::stage::paint::{Brush, FLAME, mix, quirk, shine, solid, turn};
use crate::stage::view::DrawContext;
use crate::visit::OwnBird;

/// It leaps from the nest to the middle of the drum in this long, and grows to this height.
pub const LEAP_S: f32 = 1.0;
pub const HEIGHT_M: f32 = 2.3;
const RAYS: u8 = 14;
const SPARKS: u64 = 26;
const NOTE_S: f32 = 1.5;

/// Where its feet are, from the middle of the drum head.
pub fn feet_m(age_s: f32) -> Vec2 {
    let leapt = smoothstep(0.1, LEAP_S, age_s);
    (EGG_M.0 + Vec2::Y * 0.2).lerp(Vec2::X * 0.15, leapt) + Vec2::Y * 3.6 * leapt * (1.0 - leapt)
}

/// It comes up slowly and stays, so that it is no flash.
pub fn draw_sunburst(
    brush: &mut Brush,
    context: &DrawContext,
    bird: &OwnBird,
    footing: &Footing,
    age_s: f32,
) {
    let shown = smoothstep(0.0, 0.9, age_s) * smoothstep(0.8, -0.4, age_s - bird.pose_s());
    let (middle, metre) = (footing.top + footing.way(Vec2::Y * 1.25), footing.metre);
    brush.glow(
        middle,
        Vec2::splat(5.0 * metre),
        solid(context.light.shade) * shown,
    );
    let gold = footing.colour.lerp(FLAME, 0.55);
    for ray in 0..RAYS {
        let angle =
            TAU * f32::from(ray) / f32::from(RAYS) + turn(context.time, 40.0) * context.motion();
        let reach_m = mix(2.6, 3.3, f32::from(ray % 2)) * shown;
        let ends = [0.3, reach_m].map(|out| middle + Vec2::from_angle(angle) * out * metre);
        let inks = [0.6, 0.0].map(|it| shine(gold, it * shown * context.glow()));
        brush.soft_limb(ends, [0.03 * metre, 0.3 * metre], inks, 0.1 * metre);
    }
    for spark in 0..if age_s < 2.5 { SPARKS } else { 0 } {
        let chance = |aspect| quirk(u64::from(bird.seed) * SPARKS + spark, aspect);
        let flown_m = (1.0 - (-2.0 * age_s).exp())
            * mix(1.0, 3.4, chance(0))
            * mix(0.5, 1.0, context.motion());
        let off_m = EGG_M.0
            + Vec2::from_angle(3.4 * chance(1) - 0.1) * flown_m
            + Vec2::Y * (0.5 - 0.15 * age_s * age_s);
        let colour = figure::second_colour(bird).lerp(gold, chance(2));
        context.spark(
            brush,
            footing.top + footing.way(off_m),
            0.05 * metre,
            colour,
            smoothstep(2.5, 1.2, age_s),
        );
    }
}

/// A note floats up from the `beak` for each that it has sung in the last `sung_s`.
pub fn draw_notes(
    brush: &mut Brush,
    bird: &OwnBird,
    beak: Vec2,
    [forward, up]: [Vec2; 2],
    sung_s: f32,
) {
    let ages = bird
        .song()
        .map(|(time_s, pitch)| ((sung_s - time_s) / NOTE_S, pitch));
    for (age, pitch) in ages.filter(|(age, _)| (0.0..1.0).contains(age)) {
        let size = 0.055 * smoothstep(0.0, 0.06, age) * smoothstep(1.0, 0.7, age);
        let rise = 0.55 + 0.04 * f32::from(pitch % 12);
        let head = beak + forward * (0.1 + 0.75 * age) + up * rise * age;
        let (right, radius) = (up.perp() * size, size * up.length());
        let (foot, top) = (head + right * 0.85, head + right * 0.85 + up * 3.2 * size);
        let ink = solid(figure::second_colour(bird).lerp(FLAME, 0.7));
        brush.dot(head, radius, ink);
        brush.limb([foot, top], [0.22 * radius; 2], [ink; 2]);
        brush.limb(
            [top, top + right * 1.1 - up * size],
            [0.35 * radius, 0.15 * radius],
            [ink; 2],
        );
    }
}
