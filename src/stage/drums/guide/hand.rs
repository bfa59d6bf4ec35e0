//! The hand that shows a visitor what to do: it strikes the drum when she should, or says "stop".

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::model::smoothstep;
use crate::stage::drums::footing::Footing;
use crate::stage::paint::{Brush, FLAME, mix, rgb, shine, solid};
use crate::stage::view::DrawContext;
use crate::visit::GuideView;

const HAND_M: f32 = 0.85;
const LIFT_M: Vec2 = Vec2::new(0.25, 0.62);
/// The middle of the stop sign, and its radius.
const SIGN_M: (Vec2, f32) = (Vec2::new(1.4, 1.25), 0.82);
const STOP_RED: Vec3 = rgb(0xC22A44);
/// The angle and the length of the thumb and of each finger.
const FINGERS: [(f32, f32); 5] = [
    (2.75, 0.46),
    (1.95, 0.62),
    (1.6, 0.67),
    (1.25, 0.62),
    (0.85, 0.52),
];

/// A ring spreads from the drum at each landing, the guide's or the hand's.
pub fn draw(brush: &mut Brush, context: &DrawContext, view: &GuideView, footing: &Footing) {
    let mut ripple = |spread: f32, strength: f32| {
        let (radii, width) = (footing.radii * spread, 0.035 * footing.metre);
        brush.ring(footing.top, radii, width, shine(FLAME, strength));
    };
    if view.impact > 0.0 {
        ripple(mix(1.9, 1.0, view.impact), view.impact);
    }
    if view.beckon == 0.0 {
        return;
    }
    let (through, force) = (view.hand.through, view.hand.force);
    let (shown, halt) = (
        smoothstep(0.0, 1.0, view.beckon),
        smoothstep(0.0, 1.0, view.halt),
    );
    ripple(
        1.0 + through * force,
        shown * (1.0 - through) * (1.0 - halt),
    );
    // Another closes in on the drum, and meets its rim as the stroke is due.
    let closing = smoothstep(0.45, 0.8, through) * shown * (1.0 - halt) * (1.0 - view.heed);
    ripple(1.0 + 3.0 * (1.0 - through), closing);
    let raised = 4.0 * through * (1.0 - through);
    let palm_m = Vec2::new(0.15, 0.12) + LIFT_M * raised * force * force.max(1.0).sqrt();
    let palm = footing.top + footing.way(palm_m.lerp(SIGN_M.0 - Vec2::Y * 0.2, halt));
    if halt > 0.0 {
        draw_stop_sign(brush, footing, halt * shown);
    }
    let size = HAND_M * shown * (1.0 + 0.15 * raised) * mix(force.sqrt(), 1.0, halt);
    let tilt = Vec2::from_angle((0.35 - 0.4 * raised) * (1.0 - halt));
    let at = |off: Vec2| palm + footing.way(tilt.rotate(off) * size);
    for (more, ink) in [(0.04, solid(context.light.shade)), (0.0, solid(FLAME))] {
        let mut limb = |ends: [Vec2; 2], radius: f32| {
            let radii = [(radius + more) * size * footing.metre; 2];
            brush.limb(ends.map(at), radii, [ink; 2]);
        };
        limb([Vec2::Y * -0.06, Vec2::Y * 0.04], 0.25);
        for (angle, length) in FINGERS {
            let way = Vec2::from_angle(angle);
            limb([0.2, length].map(|out| way * out), 0.072);
        }
    }
}

/// An octagon, so that it needs no eye for red.
fn draw_stop_sign(brush: &mut Brush, footing: &Footing, shown: f32) {
    for (radius_m, colour) in [(SIGN_M.1, FLAME), (0.94 * SIGN_M.1, STOP_RED)] {
        let corner = |at: u8| {
            let way = Vec2::from_angle(TAU * (f32::from(at) + 0.5) / 8.0);
            footing.top + footing.way(SIGN_M.0 + way * radius_m * shown)
        };
        // Quads that overlap, so that no seam shows.
        for first in 0..4 {
            brush.quad(
                [0, 1, 4, 5].map(|at| corner(first + at)),
                [solid(colour); 2],
            );
        }
    }
}
