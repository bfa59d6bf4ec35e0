//! A drum's guide: the bird, its perch, and the row of lights that shows a phrase.

mod figure;
mod hand;
mod phrase;

use std::f32::consts::PI;

use glam::Vec2;

use super::footing::Footing;
use crate::config::View;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, FLAME, mix, rgb, shine, solid};
use crate::stage::view::DrawContext;
use crate::visit::GuideView;
use figure::Stance;

/// From feet to crest: on the wall, and on the table. It is larger while it has the stage.
const HEIGHT_M: [f32; 2] = [0.95, 1.15];
const IN_SPOTLIGHT: f32 = 1.4;
/// From the middle of the drum head: back, and up.
const PERCH_M: Vec2 = Vec2::new(-1.3, 0.2);
/// On the table it keeps to the far rim, which leaves the emblem in sight.
const SEATS_M: [Vec2; 2] = [Vec2::new(-0.2, 0.0), Vec2::new(-0.25, 0.3)];
const HOP_M: f32 = 0.95;

/// What is behind the drum: the perch, and a dusk that makes the guide stand out from the crowd.
pub fn draw_setting(brush: &mut Brush, context: &DrawContext, view: &GuideView, footing: &Footing) {
    let behind = footing.top + footing.way(Vec2::new(-0.3, 1.2));
    let dusk = solid(context.light.shade) * view.spotlight;
    brush.glow(behind, Vec2::splat(4.2 * footing.metre), dusk);
    draw_perch(brush, context, footing);
}

pub fn draw(brush: &mut Brush, context: &DrawContext, view: &GuideView, footing: &Footing) {
    let is_table = context.camera.view == View::Table;
    let seat_m = SEATS_M[usize::from(is_table)];
    let leap = 4.0 * view.aside * (1.0 - view.aside);
    let frolic = (2.0 * PI * view.joy).sin().abs() * mix(1.0, 0.5, view.joy);
    let airborne = (view.hop * mix(1.0, 0.5, view.aside))
        .max(0.5 * leap)
        .max(frolic);
    let place_m = seat_m.lerp(PERCH_M, view.aside) + Vec2::Y * HOP_M * airborne;
    let height_m = HEIGHT_M[usize::from(is_table)]
        * mix(1.0, IN_SPOTLIGHT, smoothstep(0.0, 1.0, view.spotlight));
    let feet = footing.top + footing.way(place_m);

    if view.aside < 1.0 {
        let shadow =
            solid(footing.colour * 0.35) * 0.7 * (1.0 - view.aside) * (1.0 - 0.6 * airborne);
        brush.oval(
            footing.top + footing.way(seat_m),
            footing.radii * mix(0.45, 0.25, airborne),
            [shadow; 2],
        );
    }
    hand::draw(brush, context, view, footing);
    phrase::draw(brush, context, view, footing);
    let glow = shine(
        footing.colour.lerp(FLAME, 0.5),
        (0.2 + 0.2 * view.spotlight) * context.glow(),
    );
    brush.glow(
        feet + footing.way(Vec2::Y * 0.5 * height_m),
        Vec2::splat(1.1 * height_m * footing.metre),
        glow,
    );
    let stance = Stance::of(view, airborne, footing.name, context);
    let axes = [Vec2::X, Vec2::Y].map(|axis| footing.way(axis * height_m));
    figure::draw(brush, &stance, (feet, axes), footing.colour);
}

/// A twig that is bound to the drum.
fn draw_perch(brush: &mut Brush, context: &DrawContext, footing: &Footing) {
    let root_m = if context.camera.view == View::Table {
        Vec2::new(-0.55, -0.1)
    } else {
        Vec2::new(-0.45, -0.42)
    };
    let twig = [
        root_m,
        Vec2::new(-0.8, -0.05),
        PERCH_M + Vec2::new(0.15, -0.04),
        PERCH_M + Vec2::new(-0.35, 0.0),
    ];
    let points = twig.map(|off_m| footing.top + footing.way(off_m));
    let wood = solid(context.light.shade.lerp(rgb(0xB87A54), 0.85));
    for (ends, radius_m) in points.array_windows().zip([0.042, 0.035, 0.028]) {
        brush.limb(
            *ends,
            [radius_m, radius_m - 0.007].map(|it| it * footing.metre),
            [wood; 2],
        );
    }
    let leaf = [points[3], points[3] + footing.way(Vec2::new(-0.22, 0.14))];
    brush.leaf(leaf, 0.055 * footing.metre, [solid(rgb(0x5FA888)); 2]);
}
