//! The tree's shape, which birds, people and picture must agree on.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, check_range};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TreeSettings {
    pub seed: u32,
    pub scale: f32,
}

impl TreeSettings {
    /// The trunk is an upright cylinder of this radius, up to the fork.
    pub fn trunk_radius_m(&self) -> f32 {
        1.3 * self.scale
    }

    /// The middle of the hollow's mouth, on the face of the trunk that looks at the viewer.
    pub fn hollow(&self) -> Vec3 {
        Vec3::new(0.0, -self.trunk_radius_m(), 3.0 * self.scale)
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        check_range("tree.scale", self.scale, 0.5..=5.0)
    }
}
