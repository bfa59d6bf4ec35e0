//! What the screen shows, and how.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::fault::{Fault, within};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Wall,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Auto,
    Lowest,
    Low,
    Medium,
    High,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PictureSettings {
    pub view: View,
    pub fullscreen: bool,
    pub quality: Quality,
    pub calm: bool,
    pub caption: String,
    /// Top left, top right, bottom right, bottom left, in fractions of the window.
    pub keystone: [Vec2; 4],
}

impl PictureSettings {
    pub(super) fn check(&self) -> Result<(), Fault> {
        within("picture.caption", self.caption.chars().count(), 0..=200)
    }
}
