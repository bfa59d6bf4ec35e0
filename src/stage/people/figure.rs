//! One person, posed for one frame.

use glam::{Vec2, Vec3};

use super::outfit::Outfit;
use super::pose::Joints;

pub struct Figure {
    pub at: Vec2,
    /// How far they are taken up with somebody's playing, 0..1.
    pub attention: f32,
    pub(super) facing: Vec2,
    pub(super) height_m: f32,
    pub(super) presence: f32,
    pub(super) pose: Joints,
    pub(super) outfit: Outfit,
    pub(super) jointed: bool,
}

impl Figure {
    pub(super) fn in_world(&self, joint: Vec3) -> Vec3 {
        (self.at + self.facing.rotate(joint.truncate()) * self.height_m)
            .extend(joint.z * self.height_m)
    }
}
