//! The few settings that the page has controls for.

use serde::{Deserialize, Serialize};

use crate::config::Config;

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub season: String,
    pub calm: bool,
    pub difficulty: f32,
    pub volume: f32,
}

impl Settings {
    pub fn of(config: &Config) -> Self {
        Self {
            season: config.picture.season.clone(),
            calm: config.picture.calm,
            difficulty: config.scoring.difficulty,
            volume: config.sound.volume,
        }
    }

    /// `base` with these settings, or as it is if one of them is out of range.
    pub fn over(self, base: &Config) -> Config {
        let mut config = base.clone();
        (config.picture.season, config.picture.calm) = (self.season, self.calm);
        (config.scoring.difficulty, config.sound.volume) = (self.difficulty, self.volume);
        if config.check().is_ok() {
            config
        } else {
            base.clone()
        }
    }
}
