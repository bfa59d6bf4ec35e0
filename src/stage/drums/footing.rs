//! Where a guide, an egg or a new bird stands.

use glam::{Vec2, Vec3};

/// The drum, in pixels.
pub struct Footing {
    pub top: Vec2,
    pub radii: Vec2,
    pub metre: f32,
    pub up: Vec2,
    /// 1 if the guide faces its player's right, and -1 if their left.
    pub hand: f32,
    pub colour: Vec3,
    /// Differs from drum to drum.
    pub name: u64,
}

impl Footing {
    /// So many metres the way that the guide faces, and up.
    pub fn way(&self, off_m: Vec2) -> Vec2 {
        (self.up.perp() * self.hand * off_m.x + self.up * off_m.y) * self.metre
    }
}
