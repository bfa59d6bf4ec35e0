//! One part of a creature in the sky, as a ribbon with round ends. No pixel is painted twice, so it can be translucent.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::brush::{Brush, Ink, Knot};
use crate::config::FigurePart;

const SAMPLES_PER_LENGTH: usize = 5;
const KNOTS_PER_END: usize = 5;

impl Brush {
    /// `pixel_of` places the part's points, and `px_per_m` is the scale of its radii.
    pub fn figure_part(
        &mut self,
        part: &FigurePart,
        pixel_of: impl Fn(Vec2) -> Vec2,
        px_per_m: f32,
        ink: Ink,
        softness: f32,
    ) {
        let line = part
            .samples(SAMPLES_PER_LENGTH)
            .map(|it| pixel_of(it.truncate()).extend(it.z.max(0.0) * px_per_m));
        let line: Vec<Vec3> = line.collect();
        let last = line.len() - 1;
        let rounded = |end: usize, inner: usize, otherwise: Vec2, step: usize| {
            let outward = (line[end] - line[inner]).truncate().normalize_or(otherwise);
            let round =
                Vec2::from_angle(FRAC_PI_2 * step as f32 / KNOTS_PER_END as f32) * line[end].z;
            (line[end].truncate() + outward * round.y).extend(round.x.max(0.0))
        };
        self.ribbon(line.len() + 2 * KNOTS_PER_END, softness, |index| {
            let point = match index.checked_sub(KNOTS_PER_END) {
                None => rounded(0, last.min(1), Vec2::NEG_X, KNOTS_PER_END - index),
                Some(at) if at <= last => line[at],
                Some(at) => rounded(last, last.saturating_sub(1), Vec2::X, at - last),
            };
            Knot {
                at: point.truncate(),
                radius: point.z,
                ink,
            }
        });
    }
}
