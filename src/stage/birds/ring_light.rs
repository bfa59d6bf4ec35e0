//! The band of light in which a ring of birds flies. It is steady, where their own trails would flicker.

use glam::Vec3;

use crate::model::{StationId, smoothstep, spline};
use crate::stage::paint::{Brush, Knot, mix, solid};
use crate::stage::scene::colour_of;
use crate::stage::view::DrawContext;

const KNOTS: usize = 30;
/// Half its width, and the softness of its edge, at a tree scale of 1.
const RADIUS_M: f32 = 0.42;
const SOFTNESS_M: f32 = 0.8;
/// Alone, and beside other flocks, where its birds are smaller and would be lost in it.
const OPACITY: (f32, f32) = (0.7, 0.42);
/// It comes with the first of these numbers of birds, and is full with the second.
const BIRDS: (f32, f32) = (10.0, 90.0);

/// `ring` is six points round it.
pub fn draw(brush: &mut Brush, context: &DrawContext, station: usize, ring: &[Vec3; 6]) {
    let densities = &context.trail_history.densities;
    let (birds, regard) = densities.ring(station);
    let strength =
        smoothstep(BIRDS.0, BIRDS.1, birds) * mix(-0.6, 1.0, regard).max(0.0) * context.glow();
    if strength < 0.01 {
        return;
    }
    // With a point more at each end, the curve closes smoothly.
    let round: [Vec3; 9] = std::array::from_fn(|at| ring[(at + 5) % 6]);
    let colour = colour_of(Some(StationId::from_index(station)), context.emblems);
    let metre = context.camera.px_per_m(ring[1]) * context.scale;
    brush.ribbon(KNOTS + 1, SOFTNESS_M * metre, |index| Knot {
        at: context.camera.project(spline(
            &round,
            (1.0 + 6.0 * index as f32 / KNOTS as f32) / 8.0,
        )),
        radius: RADIUS_M * metre,
        ink: solid(colour * 0.85) * mix(OPACITY.0, OPACITY.1, densities.company()) * strength,
    });
}
