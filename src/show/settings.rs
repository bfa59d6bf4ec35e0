//! A config that every part has agreed to, with the track that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{Config, ConfigFile, Mistake};
use crate::devices::speakers::read_track;
use crate::music::Track;
use crate::upkeep::default_config_path;
use crate::{crowd, scoring};

#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub track: Option<Arc<Track>>,
    pub file: ConfigFile,
}

impl Settings {
    /// From the file given, or else the user's own, which need not exist.
    pub fn load(given: Option<&Path>) -> Result<Self, String> {
        let path = Self::path(given);
        if given.is_none() && !path.exists() {
            return Self::of(ConfigFile::from_bytes(&path, b""));
        }
        Self::of(ConfigFile::read(&path)?)
    }

    pub fn path(given: Option<&Path>) -> PathBuf {
        given.map_or_else(default_config_path, Path::to_owned)
    }

    pub fn of(file: ConfigFile) -> Result<Self, String> {
        let config = file.config()?;
        let track = Self::parts_agree(&config)
            .and_then(|()| read_track(&config.music))
            .map_err(|mistake| file.blame(&mistake))?;
        Ok(Self {
            config,
            track,
            file,
        })
    }

    /// The checks that `config` cannot make by itself.
    pub fn parts_agree(config: &Config) -> Result<(), Mistake> {
        scoring::check_heuristic(&config.scoring.heuristic)?;
        crowd::check(config)
    }
}
