//! The buttress roots.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rand::RngExt;

use crate::model::{Rng, spline};
use crate::stage::paint::{meander, mix};

const ROOTS: usize = 15;

pub fn roots(rng: &mut Rng) -> Vec<Vec<(Vec3, f32)>> {
    const POINTS: usize = 28;
    let root = |index: usize| {
        let angle = TAU * (index as f32 + rng.random_range(-0.3..0.3)) / ROOTS as f32;
        let (size, wander) = (rng.random_range(0.72..1.15), rng.random());
        let point = |step: usize| {
            let along = step as f32 / (POINTS - 1) as f32;
            let out = spline(&[0.85, 1.12, 1.62, 2.4, 3.3, 4.3], along);
            let up = spline(&[2.3, 1.15, 0.33, 0.04, 0.02, 0.0], along);
            let radius = spline(&[0.2, 0.4, 0.35, 0.18, 0.08, 0.004], along);
            let snake = 0.3 * along + 0.2 * along * meander(wander, along * 4.2) - 0.25;
            let out = out * mix(1.0, size, along);
            (
                (Vec2::from_angle(angle - snake) * out).extend(up * size),
                radius * size,
            )
        };
        (0..POINTS).map(point).collect()
    };
    (0..ROOTS).map(root).collect()
}
