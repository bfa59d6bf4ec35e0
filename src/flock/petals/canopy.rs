//! The crown as the finale's birds know it, at a tree scale of 1: about the room that the lobes of
//! `stage/tree/crown.rs` fill. On the wall it is a dome, and on the table a ring.

use std::ops::Range;

use glam::{Vec2, Vec3};
use rand::RngExt;

use crate::config::View;
use crate::model::Rng;

/// No bird is born nearer to the tree's axis, which all keep clear of.
const BERTH_M: f32 = 3.2;

#[derive(Clone, Copy)]
pub struct Canopy(pub View);

impl Canopy {
    /// How far the crown reaches across and back.
    pub fn radii_m(self) -> Vec2 {
        match self.0 {
            View::Wall => Vec2::new(11.0, 5.0),
            View::Table => Vec2::splat(5.8),
        }
    }

    pub fn heights_m(self, across_m: f32) -> Range<f32> {
        match self.0 {
            View::Wall => {
                let square = across_m.powi(2).min(self.radii_m().x.powi(2));
                9.0 - 0.01 * square..13.8 - 0.04 * square
            }
            View::Table => 9.0..11.0,
        }
    }

    /// Whether `point` is within this part of the crown's reach.
    pub fn holds(self, point: Vec3, part: f32) -> bool {
        (point.truncate() / self.radii_m()).length_squared() < part * part
            && self.heights_m(point.x).contains(&point.z)
    }

    pub fn any_point(self, rng: &mut Rng) -> Vec3 {
        loop {
            let ground = (Vec2::from(rng.random::<[f32; 2]>()) * 2.0 - 1.0) * self.radii_m();
            let point = ground.extend(rng.random_range(7.5..14.0));
            if ground.length() > BERTH_M && self.holds(point, 1.0) {
                return point;
            }
        }
    }
}
