//! A smooth curve through points.

use std::ops::{Add, Mul};

/// The smooth curve through evenly spaced `points`, from 0 to 1.
pub fn spline<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(points: &[T], along: f32) -> T {
    let last = points.len() - 1;
    let place = along.clamp(0.0, 1.0) * last as f32;
    let index = (place as usize).min(last - 1);
    let t = place - index as f32;
    let (from, to) = (points[index], points[index + 1]);
    let before = if index > 0 {
        points[index - 1]
    } else {
        from * 2.0 + to * -1.0
    };
    let after = points
        .get(index + 2)
        .copied()
        .unwrap_or(to * 2.0 + from * -1.0);
    before * (t * (t * (1.0 - 0.5 * t) - 0.5))
        + from * (1.0 + t * t * (1.5 * t - 2.5))
        + to * (t * (0.5 + t * (2.0 - 1.5 * t)))
        + after * (t * t * (0.5 * t - 0.5))
}
