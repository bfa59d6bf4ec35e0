//! What frames the picture: grass on the wall, and the black round the table.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::config::View;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, CRISP_PX, Ink, Knot, mix, quirk, solid, swing};
use crate::stage::view::{DrawContext, SKY_UNIT};

pub fn draw(brush: &mut Brush, context: &DrawContext) {
    draw_in(brush, context, [context.light.shade * 0.75, Vec3::ZERO]);
}

pub fn draw_in(brush: &mut Brush, context: &DrawContext, [grass, surround]: [Vec3; 2]) {
    match context.camera.view {
        View::Wall => draw_grass(brush, context, solid(grass)),
        View::Table => draw_surround(brush, context, solid(surround)),
    }
}

/// Fades the picture's outermost pixels to black.
pub fn draw_border(brush: &mut Brush, context: &DrawContext) {
    let size = context.camera.size;
    let corners = [Vec2::ZERO, size * Vec2::X, size, size * Vec2::Y, Vec2::ZERO];
    for side in corners.windows(2) {
        brush.soft_limb([side[0], side[1]], [1.5; 2], [solid(Vec3::ZERO); 2], 2.5);
    }
}

/// Tall grass frames the bottom corners, and stays clear of the drums.
fn draw_grass(brush: &mut Brush, context: &DrawContext, ink: Ink) {
    const KNOTS: usize = 6;
    let camera = &context.camera;
    let unit = camera.focal * SKY_UNIT;
    let bank = camera.size.y * camera.bank;
    let spare = ((bank - camera.origin.y) / unit - 0.66).max(0.0);
    let blades = (camera.size.x / unit * 130.0).min(600.0);
    for blade in 0..blades as u64 {
        let chance = |aspect| quirk(blade, aspect);
        let aside = chance(0).powf(0.45) * if blade % 2 == 0 { 1.0 } else { -1.0 };
        let foot = Vec2::new((0.5 + 0.51 * aside) * camera.size.x, bank + 2.0);
        let outer = smoothstep(0.66, 0.95, (foot.x - camera.origin.x).abs() / unit);
        let height = (0.016 + 0.105 * outer + 0.55 * spare * (0.4 + 0.6 * aside * aside))
            * mix(0.3, 1.0, chance(1).powi(2))
            * unit;
        let lean = mix(-0.5, 0.5, chance(2)) - 0.15 * aside
            + 0.07 * context.sway() * swing(context.time, 3.7, aside * -2.0 + 0.3 * chance(3));
        let point = |up: f32| {
            foot + Vec2::new(lean * up * up, -up + 0.3 * lean * lean * up * up * up) * height
        };
        brush.ribbon(KNOTS, CRISP_PX, |index| {
            let up = index as f32 / (KNOTS - 1) as f32;
            Knot {
                at: point(up),
                radius: (0.0012 * unit + 0.012 * height) * (1.05 - up),
                ink,
            }
        });
        if chance(4) > 0.8 && chance(1) > 0.6 {
            brush.leaf([point(0.9), point(1.12)], 0.022 * height, [ink; 2]);
        }
    }
}

/// Covers all but the table's disc.
fn draw_surround(brush: &mut Brush, context: &DrawContext, ink: Ink) {
    const SIDES: usize = 120;
    let size = context.camera.size;
    let radius = size.min_element() / 2.0;
    let (inner, outer) = (radius * 0.993, size.length() * 0.51);
    brush.ribbon(SIDES + 1, radius * 0.012, |index| Knot {
        at: size / 2.0
            + Vec2::from_angle((index % SIDES) as f32 / SIDES as f32 * TAU) * (inner + outer) / 2.0,
        radius: (outer - inner) / 2.0,
        ink,
    });
}
