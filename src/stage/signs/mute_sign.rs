//! A small crossed loudspeaker, so that nobody takes a mute for a fault.

use glam::Vec2;

use crate::config::View;
use crate::stage::paint::{Brush, FLAME, solid};
use crate::stage::view::DrawContext;

pub fn draw(brush: &mut Brush, context: &DrawContext) {
    let size = context.camera.size;
    let unit = size.min_element() * 0.014;
    let middle = match context.camera.view {
        View::Wall => Vec2::new(size.x - 4.0 * unit, 3.5 * unit),
        View::Table => size / 2.0 + Vec2::new(22.0, -22.0) * unit,
    };
    let (at, ink) = (
        |x: f32, y: f32| middle + Vec2::new(x, y) * unit,
        [solid(FLAME); 2],
    );
    brush.dot(middle, 2.2 * unit, solid(context.light.shade) * 0.7);
    let horn = [
        (-1.4, -0.4),
        (-0.9, -0.4),
        (-0.1, -1.0),
        (-0.1, 1.0),
        (-0.9, 0.4),
        (-1.4, 0.4),
        (-1.4, -0.4),
    ];
    let cross = [[(0.55, -0.45), (1.45, 0.45)], [(0.55, 0.45), (1.45, -0.45)]];
    for line in horn.windows(2).chain(cross.iter().map(|it| &it[..])) {
        brush.limb(
            [line[0], line[1]].map(|(x, y)| at(x, y)),
            [0.11 * unit; 2],
            ink,
        );
    }
}
