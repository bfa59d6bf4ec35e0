//! Easing, cycles and irregularity. Cycles are taken from whole microseconds, so they are
//! as smooth after months as on the first day.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rand::RngExt;

use crate::model::{Micros, Rng, smoothstep};

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The number of the current lap of a cycle, and how far through it `time` is.
pub fn lap(time: Micros, period_s: f32, head_start: f32) -> (u64, f32) {
    let laps = time.seconds() / f64::from(period_s) + f64::from(head_start);
    (laps.floor() as i64 as u64, (laps - laps.floor()) as f32)
}

/// How far round a cycle `time` is, in radians.
pub fn turn(time: Micros, period_s: f32) -> f32 {
    lap(time, period_s, 0.0).1 * TAU
}

/// A sine of this period, begun `head_start` of a cycle early.
pub fn swing(time: Micros, period_s: f32, head_start: f32) -> f32 {
    (lap(time, period_s, head_start).1 * TAU).sin()
}

/// A number in 0..1 that is always the same for one thing and one of its traits.
pub fn quirk(thing: u64, aspect: u64) -> f32 {
    let mut bits = (thing ^ 0x5851_F42D).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        ^ aspect.wrapping_mul(0xD1B5_4A32_D192_ED03);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 31)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    }
    (bits >> 40) as f32 / (1 << 24) as f32
}

/// A smooth wander within -1..1 that turns about once per unit of `along`, which is positive.
pub fn meander(thing: u64, along: f32) -> f32 {
    let at = |step: u64| quirk(thing, step) * 2.0 - 1.0;
    mix(
        at(along as u64),
        at(along as u64 + 1),
        smoothstep(0.0, 1.0, along.fract()),
    )
}

/// A random point within 1 of the origin.
pub fn in_ball(rng: &mut Rng) -> Vec3 {
    loop {
        let point = Vec3::from(rng.random::<[f32; 3]>()) * 2.0 - 1.0;
        if point.length_squared() < 1.0 {
            return point;
        }
    }
}

/// The point so far from one to the other, the short way round the tree.
pub fn round_the_tree(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    let (near, far) = (from.truncate(), to.truncate());
    let angle = near.to_angle() + share * near.perp_dot(far).atan2(near.dot(far));
    let level = Vec2::from_angle(angle) * mix(near.length(), far.length(), share);
    level.extend(mix(from.z, to.z, share))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_is_as_smooth_on_day_180_as_on_the_first() {
        let start = Micros::from_seconds(180.0 * 86_400.0);
        for frame in 0..500 {
            let time = Micros(frame * 6944);
            assert!((swing(start + time, 2.0, 0.3) - swing(time, 2.0, 0.3)).abs() < 1e-4);
        }
    }
}
