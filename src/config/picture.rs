//! What the screen shows, and how.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, within};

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
    /// The keystone that changes nothing.
    pub const WHOLE_WINDOW: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

    pub(super) fn check(&self) -> Result<(), Mistake> {
        const LONGEST_CAPTION: usize = 200;
        let letters = self.caption.chars().count();
        if letters > LONGEST_CAPTION {
            return Err(Mistake::new(
                "picture.caption",
                format!("it has {letters} characters"),
                format!("shorten it to {LONGEST_CAPTION}"),
            ));
        }
        for (index, corner) in self.keystone.iter().enumerate() {
            for share in corner.to_array() {
                within(format!("picture.keystone[{index}]"), share, -0.5..=1.5)?;
            }
        }
        // Turning the same way at every corner, either way: a mirrored picture suits back projection.
        const LEAST_TURN: f32 = 0.01;
        let turns = [0, 1, 2, 3].map(|index| {
            let [a, b, c] = [0, 1, 2].map(|step| self.keystone[(index + step) % 4]);
            (b - a).perp_dot(c - b)
        });
        if turns.iter().all(|turn| *turn > LEAST_TURN)
            || turns.iter().all(|turn| *turn < -LEAST_TURN)
        {
            return Ok(());
        }
        Err(Mistake::new(
            "picture.keystone",
            "the corners cross, fold inwards or leave almost no picture",
            "list them in order round the picture, starting from [[0, 0], [1, 0], [1, 1], [0, 1]]",
        ))
    }
}

#[cfg(test)]
mod tests {
    use crate::config::Config;

    #[test]
    fn a_keystone_may_lean_or_mirror_but_not_fold() {
        let accepted = |corners: &str| {
            Config::with(&format!("[picture]\nkeystone = {corners}"))
                .picture
                .check()
                .is_ok()
        };
        assert!(accepted("[[0.1, 0], [0.9, 0.05], [1, 1], [0, 1]]"));
        assert!(accepted("[[1, 0], [0, 0], [0, 1], [1, 1]]"));
        assert!(!accepted("[[0, 0], [1, 0], [0, 1], [1, 1]]"));
        assert!(!accepted("[[0, 0], [1, 0], [0.2, 0.2], [0, 1]]"));
        assert!(!accepted("[[0, 0], [0, 0], [0, 0], [0, 0]]"));
        assert!(!accepted("[[nan, 0], [1, 0], [1, 1], [0, 1]]"));
    }
}
