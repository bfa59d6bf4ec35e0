//! The last guard on every stride: it is cut short before it enters a body or a wall.

use glam::Vec2;

/// What a stride could bump into: the direction of each thing, and the room left that way.
#[derive(Clone, Debug, Default)]
pub struct Contacts(Vec<(Vec2, f32)>);

impl Contacts {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, offset: Vec2, gap_m: f32) {
        self.0
            .push((offset.normalize_or_zero(), offset.length() - gap_m));
    }

    /// The stride, slid along whatever it meets; nothing if it is wedged.
    pub fn allow(&self, mut stride: Vec2) -> Vec2 {
        // Rounding must not add up against a steady push, so a hair of room counts as none.
        const HAIR_M: f32 = 0.002;
        let excess_m = |stride: Vec2, &(into, room_m): &(Vec2, f32)| {
            stride.dot(into) - (room_m - HAIR_M).max(0.0)
        };
        for contact in self.0.iter().chain(&self.0) {
            stride -= contact.0 * excess_m(stride, contact).max(0.0);
        }
        let wedged = |contact: &(Vec2, f32)| stride.dot(contact.0) > contact.1.max(0.0) + 1e-7;
        if self.0.iter().any(wedged) {
            Vec2::ZERO
        } else {
            stride
        }
    }
}
