//! The light of the circle game `round`, which leaps from drum to drum.

use glam::{Vec2, Vec3};

use super::Drum;
use crate::config::View;
use crate::stage::paint::{Brush, Knot, LAMPLIGHT, round_the_tree, shine, solid};
use crate::stage::view::DrawContext;
use crate::visit::CircleView;

const RADIUS_M: f32 = 0.42;
const LEAP_M: f32 = 3.2;
const TAIL_KNOTS: usize = 16;
const TAIL: f32 = 0.55;

pub fn draw(brush: &mut Brush, context: &DrawContext, view: &CircleView, drums: &[Drum]) {
    let Some((stations, through)) = view.light.filter(|_| view.light_shown > 0.0) else {
        return;
    };
    let [Some(from), Some(to)] = stations.map(|it| drums.get(it.index())) else {
        return;
    };
    let place = |through: f32| {
        let (from, to) = (from.head(context), to.head(context));
        let leap = 4.0 * through * (1.0 - through) * LEAP_M * f32::from(from != to);
        context.camera.project(match context.camera.view {
            View::Wall => from.lerp(to, through) + Vec3::Z * (RADIUS_M + leap),
            // It swings in, past any drum that is not in the game.
            View::Table => {
                round_the_tree(from, to, through) * (1.0 - leap / from.length().max(2.0 * LEAP_M))
            }
        })
    };
    let radius = RADIUS_M * to.footing(context).metre * view.light_shown;
    brush.ribbon(TAIL_KNOTS, 2.0, |index| {
        let near = index as f32 / (TAIL_KNOTS - 1) as f32;
        Knot {
            at: place((through - TAIL * (1.0 - near)).max(0.0)),
            radius: 0.7 * radius * near,
            ink: shine(LAMPLIGHT, near),
        }
    });
    let at = place(through);
    brush.glow(
        at,
        Vec2::splat(4.0 * radius),
        shine(LAMPLIGHT, 0.8 * context.glow()),
    );
    brush.dot(at, radius, solid(LAMPLIGHT));
}
