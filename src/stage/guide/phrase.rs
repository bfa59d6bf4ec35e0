//! A phrase as a row of lights over the drum, spaced as it is played. Each rises at its tap, turns
//! hollow to ask for a stroke, and fills again as that comes. A good echo bursts them into petals.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Footing;
use crate::model::smoothstep;
use crate::stage::brush::{Brush, CRISP_PX, Ink, Knot, shine, solid};
use crate::stage::curves::{mix, quirk, swing};
use crate::stage::light::{BLOSSOM, FLAME};
use crate::stage::shot::Shot;
use crate::visit::GuideView;

const ROW_HEIGHT_M: f32 = 2.65;
const M_PER_S: f32 = 1.7;
const HALF_ROW_M: f32 = 2.6;
const BEAD_M: f32 = 0.19;
const PETALS: u64 = 9;

/// A ring breathes round the drum that is to be struck.
pub fn invite(brush: &mut Brush, shot: &Shot, view: &GuideView, footing: &Footing) {
    let reach = 1.4 + 0.2 * swing(shot.time, 1.5, 0.0) * shot.motion();
    ring(
        brush,
        footing.top,
        footing.radii * reach,
        0.03 * footing.metre,
        shine(FLAME, 0.8 * view.heed),
    );
}

pub fn draw(brush: &mut Brush, shot: &Shot, view: &GuideView, footing: &Footing) {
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
        let radius = BEAD_M * metre * mix(0.4, 1.0, risen) * (m_per_s / M_PER_S).sqrt();
        if view.joy > 0.0 {
            burst(brush, shot, (at, metre), footing.name * 16 + name, view.joy);
        }
        brush.glow(
            at,
            Vec2::splat(4.5 * radius),
            solid(shot.light.shade) * 0.8 * shown,
        );
        brush.glow(
            at,
            Vec2::splat(3.2 * radius),
            shine(colour, 0.7 * shown * bead.filled * shot.glow()),
        );
        brush.dot(at, radius, solid(shot.light.shade) * 0.7 * shown);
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

fn burst(brush: &mut Brush, shot: &Shot, (centre, metre): (Vec2, f32), name: u64, age: f32) {
    let flown = (1.0 - (1.0 - age).powi(3)) * mix(0.5, 1.0, shot.motion());
    for petal in 0..PETALS {
        let chance = |aspect| quirk(name * PETALS + petal, aspect);
        let way = Vec2::from_angle(TAU * (petal as f32 + chance(0)) / PETALS as f32);
        let at = centre + way * mix(0.5, 1.5, chance(1)) * flown * metre;
        let half = Vec2::from_angle(3.0 * age * chance(2)).rotate(way) * 0.15 * metre;
        let ink = solid(BLOSSOM.lerp(FLAME, 0.4 * chance(3))) * smoothstep(1.0, 0.6, age);
        brush.leaf([at - half, at + half], 0.065 * metre, [ink; 2]);
    }
}
