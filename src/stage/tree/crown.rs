//! The lobes that the tree grows to fill: spreading for the wall, and an open ring for the table.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rand::RngExt;

use crate::config::View;
use crate::model::{Rng, smoothstep};
use crate::stage::paint::in_ball;

/// The middle of each lobe of the wall's crown, then its radius across and up.
const SPREADING_CROWN: [[f32; 5]; 9] = [
    [-8.3, 0.0, 8.7, 2.45, 0.85],
    [8.4, -0.5, 9.2, 2.45, 0.9],
    [-5.1, -1.8, 10.9, 2.6, 1.0],
    [4.5, 0.6, 11.6, 2.7, 1.05],
    [-0.6, 0.3, 12.6, 2.8, 1.1],
    [1.7, -3.2, 10.1, 1.9, 0.8],
    [-2.7, 4.2, 9.8, 2.25, 0.85],
    [6.5, 4.4, 10.4, 2.35, 0.8],
    [-6.8, 4.6, 11.3, 2.35, 0.8],
];
const TABLE_LOBES: usize = 9;

#[derive(Clone, Copy)]
pub struct Lobe {
    pub centre: Vec3,
    pub radii: Vec3,
}

impl Lobe {
    /// A smaller lobe to one side of this.
    pub fn beside(&self, side: usize, view: View, rng: &mut Rng) -> Self {
        let outward = self.centre.truncate().normalize_or_zero();
        let hand = if side == 0 { -1.0 } else { 1.0 };
        let off = match view {
            View::Wall => {
                let rise =
                    if side == 0 { 0.55 } else { -1.0 } * (self.centre.x.abs() - 3.5).signum();
                Vec3::new(
                    hand * outward.x.signum() * self.radii.x * 0.92,
                    1.2 * hand,
                    rise.min(-0.6 + 1.9 * smoothstep(5.0, 8.0, self.centre.x.abs())) * 1.15,
                )
            }
            View::Table => (outward.perp() * hand + outward * (0.4 * hand - 1.1)).extend(hand),
        };
        Self {
            centre: self.centre + off + in_ball(rng) * 0.45,
            radii: self.radii * rng.random_range(0.52..0.72),
        }
    }
}

pub fn lobes(view: View, rng: &mut Rng) -> Vec<Lobe> {
    let handed = if rng.random() { 1.0 } else { -1.0 };
    let plans = match view {
        View::Wall => SPREADING_CROWN.to_vec(),
        View::Table => (0..TABLE_LOBES)
            .map(|lobe| Vec2::from_angle(TAU * lobe as f32 / TABLE_LOBES as f32) * 4.35)
            .map(|at| [at.x, at.y, 10.0, 1.25, 0.7])
            .collect(),
    };
    let lobe = |[x, y, z, across, up]: [f32; 5]| Lobe {
        centre: Vec3::new(x * handed, y, z) + in_ball(rng) * Vec3::new(0.5, 0.5, 0.35),
        radii: Vec3::new(across, across * 0.85, up) * rng.random_range(0.93..1.07),
    };
    plans.into_iter().map(lobe).collect()
}
