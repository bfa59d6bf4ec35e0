//! The lobes that the tree grows to fill: spreading for the wall, and an open ring for the table.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rand::RngExt;

use crate::config::View;
use crate::model::{Chance, smoothstep};
use crate::stage::curves::in_ball;

/// The middle of each lobe of the wall's crown, then its radius across and up.
const SPREADING_CROWN: [[f32; 5]; 9] = [
    [-9.2, 0.0, 9.2, 2.7, 0.95],
    [9.3, -0.5, 9.9, 2.7, 1.0],
    [-5.7, -1.8, 12.0, 2.9, 1.1],
    [5.0, 0.6, 12.9, 3.0, 1.15],
    [-0.7, 0.3, 14.2, 3.1, 1.2],
    [1.9, -3.2, 11.0, 2.1, 0.85],
    [-3.0, 4.2, 10.6, 2.5, 0.95],
    [7.2, 4.4, 11.4, 2.6, 0.9],
    [-7.6, 4.6, 12.6, 2.6, 0.9],
];
const TABLE_LOBES: usize = 9;

#[derive(Clone, Copy)]
pub struct Lobe {
    pub centre: Vec3,
    pub radii: Vec3,
}

impl Lobe {
    /// A smaller lobe to one side of this.
    pub fn beside(&self, side: usize, view: View, chance: &mut Chance) -> Self {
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
            centre: self.centre + off + in_ball(chance) * 0.45,
            radii: self.radii * chance.random_range(0.52..0.72),
        }
    }
}

pub fn lobes(view: View, chance: &mut Chance) -> Vec<Lobe> {
    let handed = if chance.random() { 1.0 } else { -1.0 };
    let plans = match view {
        View::Wall => SPREADING_CROWN.to_vec(),
        View::Table => (0..TABLE_LOBES)
            .map(|lobe| Vec2::from_angle(TAU * lobe as f32 / TABLE_LOBES as f32) * 4.35)
            .map(|at| [at.x, at.y, 10.0, 1.25, 0.7])
            .collect(),
    };
    let lobe = |[x, y, z, across, up]: [f32; 5]| Lobe {
        centre: Vec3::new(x * handed, y, z) + in_ball(chance) * Vec3::new(0.5, 0.5, 0.35),
        radii: Vec3::new(across, across * 0.85, up) * chance.random_range(0.93..1.07),
    };
    plans.into_iter().map(lobe).collect()
}
