//! What the screen shows, and how.

use std::path::PathBuf;

use glam::Vec2;
use serde::{Deserialize, Serialize, Serializer};

use super::mistake::{Mistake, check_count, check_point, check_range};
use super::season::Season;
use crate::model::{MAX_STATIONS, SeasonId};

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
    /// The name of the season to hold, or `TURNING`.
    pub season: String,
    /// The outputs that the picture spans, from left to right. With none, any one will do.
    #[serde(serialize_with = "one_or_a_list")]
    pub monitor: Vec<String>,
    /// The captions, which are shown in turn.
    #[serde(serialize_with = "one_or_a_list")]
    pub caption: Vec<String>,
    /// The logo's file, already joined to the folder of the user's file. Empty for no logo.
    pub logo: PathBuf,
    /// The places on the floor that the camera frames. With none, it frames the stations.
    pub frame_on: Vec<Vec2>,
    /// The picture's corners, clockwise from top left, in fractions of the window.
    pub keystone: [Vec2; 4],
}

fn one_or_a_list<S: Serializer>(texts: &[String], out: S) -> Result<S::Ok, S::Error> {
    match texts {
        [] | [_] => texts.concat().serialize(out),
        _ => texts.serialize(out),
    }
}

/// Whether the corners go anticlockwise, which suits back projection. `None` if they cross or fold.
pub fn is_mirrored(corners: [Vec2; 4]) -> Option<bool> {
    const LEAST_TURN: f32 = 0.01;
    let turns = [0, 1, 2, 3].map(|index| {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(index + step) % 4]);
        (b - a).perp_dot(c - b)
    });
    let way = turns[0].signum();
    (turns.iter().all(|turn| turn * way > LEAST_TURN)).then_some(way < 0.0)
}

impl PictureSettings {
    /// The keystone that changes nothing.
    pub const WHOLE_WINDOW: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    pub const MOST_CAPTIONS: usize = 8;
    pub const LONGEST_CAPTION: usize = 200;

    pub const MOST_MONITORS: usize = 8;
    const TURNING: &str = "turning";

    /// Every value that `season` can have.
    pub fn season_choices() -> Vec<&'static str> {
        let seasons = Season::all().iter().map(|season| season.name.as_str());
        [Self::TURNING].into_iter().chain(seasons).collect()
    }

    pub fn held_season(&self) -> Option<SeasonId> {
        Season::named(&self.season)
    }

    pub(super) fn normalise(&mut self) {
        self.season = self.season.trim().to_lowercase();
        self.monitor.retain(|name| !name.trim().is_empty());
    }

    fn check_monitors(&self) -> Result<(), Mistake> {
        check_count(
            "picture.monitor",
            self.monitor.len(),
            0..=Self::MOST_MONITORS,
        )?;
        for (index, name) in self.monitor.iter().enumerate() {
            if self.monitor[..index]
                .iter()
                .any(|it| it.trim().eq_ignore_ascii_case(name.trim()))
            {
                return Err(Mistake::new(
                    "picture.monitor",
                    format!("{name:?} stands twice"),
                    "name each output once",
                ));
            }
            if name.contains(',') {
                let remedy = "write a list, such as [\"HDMI-1\", \"HDMI-2\"]";
                return Err(Mistake::new(
                    "picture.monitor",
                    format!("{name:?} is several names in one"),
                    remedy,
                ));
            }
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        if self.held_season().is_none() && !self.season.trim().eq_ignore_ascii_case(Self::TURNING) {
            return Err(Mistake::unknown(
                "picture.season",
                "season",
                &self.season,
                &Self::season_choices(),
            ));
        }
        self.check_monitors()?;
        check_count(
            "picture.caption",
            self.caption.len(),
            0..=Self::MOST_CAPTIONS,
        )?;
        for (index, caption) in self.caption.iter().enumerate() {
            let letters = caption.chars().count();
            if letters > Self::LONGEST_CAPTION {
                return Err(Mistake::new(
                    self.key_of_caption(index),
                    format!("it has {letters} characters"),
                    format!("shorten it to {}", Self::LONGEST_CAPTION),
                ));
            }
        }
        check_count("picture.frame_on", self.frame_on.len(), 0..=MAX_STATIONS)?;
        for (index, place) in self.frame_on.iter().enumerate() {
            check_point(format!("picture.frame_on[{index}]"), *place)?;
        }
        for (index, corner) in self.keystone.iter().enumerate() {
            for share in corner.to_array() {
                check_range(format!("picture.keystone[{index}]"), share, -0.5..=1.5)?;
            }
        }
        is_mirrored(self.keystone).map(drop).ok_or_else(|| Mistake::new(
            "picture.keystone",
            "the corners cross, fold inwards or leave almost no picture",
            "list them in order round the picture, starting from [[0, 0], [1, 0], [1, 1], [0, 1]]",
        ))
    }

    pub fn key_of_caption(&self, index: usize) -> String {
        match self.caption.len() {
            1 => "picture.caption".to_owned(),
            _ => format!("picture.caption[{index}]"),
        }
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
