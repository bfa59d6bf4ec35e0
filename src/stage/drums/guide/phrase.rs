//! A phrase as a row of lights over the drum, spaced as it is played. Each rises at its tap, turns
//! hollow to ask for a stroke, and fills again as that comes. A good echo bursts them into petals.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::footing::Footing;
use crate::model::smoothstep;
use crate::stage::paint::{
    BLOSSOM, Brush, CRISP_PX, FLAME, Ink, Knot, lap, mix, quirk, shine, solid,
};
use crate::stage::view::DrawContext;
use crate::visit::GuideView;

const ROW_HEIGHT_M: f32 = 2.8;
const M_PER_S: f32 = 2.0;
const HALF_ROW_M: f32 = 2.9;
const BEAD_M: f32 = 0.23;
const HAND_M: f32 = 0.8;
/// Slow, so that it is not taken for a phrase.
const PAT_S: f32 = 1.1;
const PETALS: u64 = 9;

/// A hand pats the drum that is to be struck, and a ring spreads from it at each landing.
pub fn invite(brush: &mut Brush, context: &DrawContext, view: &GuideView, footing: &Footing) {
    let mut ripple = |spread: f32, strength: f32| {
        let (radii, width) = (footing.radii * spread, 0.035 * footing.metre);
        ring(brush, footing.top, radii, width, shine(FLAME, strength));
    };
    if view.impact > 0.0 {
        ripple(mix(1.9, 1.0, view.impact), view.impact);
    }
    if view.beckon == 0.0 {
        return;
    }
    let through = lap(context.time, PAT_S, 0.0).1;
    ripple(1.0 + through, view.beckon * (1.0 - through));
    let raised = 4.0 * through * (1.0 - through);
    let palm = footing.top + footing.way(Vec2::new(0.2 + 0.25 * raised, 0.12 + 0.5 * raised));
    let size = HAND_M * smoothstep(0.0, 1.0, view.beckon) * (1.0 + 0.15 * raised);
    let tilt = Vec2::from_angle(0.35 - 0.4 * raised);
    let at = |off: Vec2| palm + footing.way(tilt.rotate(off) * size);
    for (more, ink) in [(0.04, solid(context.light.shade)), (0.0, solid(FLAME))] {
        let mut limb = |ends: [Vec2; 2], radius: f32| {
            brush.limb(
                ends.map(at),
                [(radius + more) * size * footing.metre; 2],
                [ink; 2],
            );
        };
        limb([Vec2::Y * -0.06, Vec2::Y * 0.04], 0.25);
        for (angle, length) in [
            (2.75, 0.46),
            (1.95, 0.62),
            (1.6, 0.67),
            (1.25, 0.62),
            (0.85, 0.52),
        ] {
            limb(
                [0.2, length].map(|out| Vec2::from_angle(angle) * out),
                0.072,
            );
        }
    }
}

pub fn draw(brush: &mut Brush, context: &DrawContext, view: &GuideView, footing: &Footing) {
    let (metre, colour) = (footing.metre, footing.colour);
    let half_s = view
        .beads
        .iter()
        .map(|bead| bead.place_s.abs())
        .fold(0.1, f32::max);
    let m_per_s = M_PER_S.min(HALF_ROW_M / half_s);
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
        let at = footing.top + footing.way(place_m * risen + Vec2::Y * 0.4 * view.parting);
        let shown =
            smoothstep(1.0, 0.4, view.parting) * smoothstep(0.25, 0.0, view.joy.min(view.parting));
        let radius = BEAD_M
            * metre
            * mix(0.4, 1.0, risen)
            * (m_per_s / M_PER_S).sqrt()
            * (1.0 + 0.45 * bead.due * bead.due);
        if view.joy > 0.0 {
            burst(
                brush,
                context,
                (at, metre),
                footing.name * 16 + name,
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
        brush.dot(
            at,
            radius * bead.filled,
            solid(colour.lerp(FLAME, 0.75)) * shown,
        );
        ring(
            brush,
            at,
            Vec2::splat(radius),
            0.16 * radius,
            solid(colour.lerp(FLAME, 0.6)) * shown,
        );
    }
}

fn ring(brush: &mut Brush, centre: Vec2, radii: Vec2, radius: f32, ink: Ink) {
    const KNOTS: usize = 28;
    brush.ribbon(KNOTS + 1, CRISP_PX, |index| Knot {
        at: centre + Vec2::from_angle(TAU * index as f32 / KNOTS as f32) * radii,
        radius,
        ink,
    });
}

fn burst(
    brush: &mut Brush,
    context: &DrawContext,
    (centre, metre): (Vec2, f32),
    name: u64,
    age: f32,
) {
    let flown = (1.0 - (1.0 - age).powi(3)) * mix(0.5, 1.0, context.motion());
    let crown = context.camera.project(Vec3::Z * 10.5 * context.scale);
    for petal in 0..PETALS {
        let chance = |aspect| quirk(name * PETALS + petal, aspect);
        let way = Vec2::from_angle(TAU * (petal as f32 + chance(0)) / PETALS as f32);
        // Then they stream up into the crown, where the blossom opens.
        let drawn = smoothstep(0.25 + 0.2 * chance(4), 1.1, age) * context.motion();
        let at = (centre + way * mix(0.5, 1.5, chance(1)) * flown * metre).lerp(crown, drawn);
        let half = Vec2::from_angle(3.0 * age * chance(2)).rotate(way) * 0.15 * metre;
        let ink = solid(BLOSSOM.lerp(FLAME, 0.4 * chance(3))) * smoothstep(1.0, 0.85, age);
        brush.leaf([at - half, at + half], 0.065 * metre, [ink; 2]);
    }
}
