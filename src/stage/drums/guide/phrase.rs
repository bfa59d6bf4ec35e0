//! A phrase as a row of lights over the drum, spaced as it is played. Each rises at its tap, turns
//! hollow to ask for a stroke, and fills again as that comes. Success bursts them into petals,
//! and at a miss they sink.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::model::smoothstep;
use crate::stage::drums::footing::Footing;
use crate::stage::paint::{Brush, FLAME, mix, quirk, rgb, shine, solid};
use crate::stage::view::DrawContext;
use crate::visit::GuideView;

const ROW_HEIGHT_M: f32 = 2.8;
const M_PER_S: f32 = 2.0;
const HALF_ROW_M: f32 = 2.9;
const BEAD_M: f32 = 0.23;
const EARNED: Vec3 = rgb(0xFF7FB4);
/// A bead bursts into this many petals at most, and a whole row into the second number, or it would sparkle.
const PETALS: (u64, u64) = (9, 30);

pub fn draw(brush: &mut Brush, context: &DrawContext, view: &GuideView, footing: &Footing) {
    let (metre, colour) = (footing.metre, footing.colour);
    let half_s = view
        .beads
        .iter()
        .map(|bead| bead.place_s.abs())
        .fold(0.1, f32::max);
    let m_per_s = M_PER_S.min(HALF_ROW_M / half_s);
    // What she earns looks unlike what the guide has shown.
    let filling = colour
        .lerp(FLAME, 0.8)
        .lerp(EARNED, smoothstep(0.8, 1.0, view.aside));
    let drift_m = view.parting * if view.shrug > 0.0 { -0.9 } else { 0.4 };
    let petals = (PETALS.1 / view.beads.len().max(1) as u64).clamp(1, PETALS.0);
    for (bead, name) in view
        .beads
        .iter()
        .zip(0..)
        .filter(|(bead, _)| bead.risen > 0.0)
    {
        // Time runs to the player's right, whichever way the guide faces.
        let along_m = bead.place_s * m_per_s;
        let place_m = Vec2::new(
            along_m * footing.hand,
            ROW_HEIGHT_M - 0.06 * along_m * along_m,
        );
        let risen = 1.0 - (1.0 - bead.risen).powi(3);
        let at = footing.top + footing.way(place_m * risen + Vec2::Y * drift_m);
        let shown =
            smoothstep(1.0, 0.4, view.parting) * smoothstep(0.25, 0.0, view.joy.min(view.parting));
        let radius = BEAD_M
            * metre
            * bead.size
            * mix(0.4, 1.0, risen)
            * (m_per_s / M_PER_S).sqrt()
            * (1.0 + 0.45 * bead.due * bead.due);
        if view.joy > 0.0 {
            burst(
                brush,
                context,
                (at, metre),
                (footing.name * 16 + name, petals),
                view.joy,
            );
        }
        brush.glow(
            at,
            Vec2::splat(4.5 * radius),
            solid(context.light.shade) * 0.8 * shown,
        );
        brush.glow(
            at,
            Vec2::splat(3.2 * radius),
            shine(colour, 0.7 * shown * bead.filled * context.glow()),
        );
        brush.dot(at, radius, solid(context.light.shade) * 0.7 * shown);
        brush.dot(at, radius * bead.filled, solid(filling) * shown);
        brush.ring(
            at,
            Vec2::splat(radius),
            0.16 * radius / bead.size.sqrt(),
            solid(colour.lerp(FLAME, 0.6)) * shown,
        );
    }
}

fn burst(
    brush: &mut Brush,
    context: &DrawContext,
    (centre, metre): (Vec2, f32),
    (name, petals): (u64, u64),
    age: f32,
) {
    let flown = (1.0 - (1.0 - age).powi(3)) * mix(0.5, 1.0, context.motion());
    let crown = context.camera.project(Vec3::Z * 10.5 * context.scale);
    for petal in 0..petals {
        let chance = |aspect| quirk(name * petals + petal, aspect);
        let way = Vec2::from_angle(TAU * (petal as f32 + chance(0)) / petals as f32);
        // Then they stream up into the crown, where the blossom opens.
        let drawn = smoothstep(0.25 + 0.2 * chance(4), 1.1, age) * context.motion();
        let at = (centre + way * mix(0.5, 1.5, chance(1)) * flown * metre).lerp(crown, drawn);
        let half = Vec2::from_angle(3.0 * age * chance(2)).rotate(way) * 0.15 * metre;
        let ink =
            solid(context.light.petal.lerp(FLAME, 0.4 * chance(3))) * smoothstep(1.0, 0.85, age);
        brush.leaf([at - half, at + half], 0.065 * metre, [ink; 2]);
    }
}
