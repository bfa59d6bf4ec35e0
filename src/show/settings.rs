//! A config that every part has agreed to, with the track that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{Config, ConfigFile, Mistake};
use crate::crowd;
use crate::devices::speakers::read_track;
use crate::model::{Fault, Micros};
use crate::music::Track;
use crate::scoring::{Catalogue, Judge};
use crate::upkeep::default_config_path;

#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub track: Option<Arc<Track>>,
    pub file: ConfigFile,
    /// The heuristics that it was checked against.
    pub catalogue: Catalogue,
}

impl Settings {
    /// From the file given, or else the user's own, which need not exist.
    pub fn load(given: Option<&Path>, catalogue: &Catalogue) -> Result<Self, Fault> {
        let path = Self::path(given);
        if given.is_none() && !path.exists() {
            return Self::of(ConfigFile::from_bytes(&path, b""), catalogue);
        }
        Self::of(ConfigFile::read(&path)?, catalogue)
    }

    pub fn path(given: Option<&Path>) -> PathBuf {
        given.map_or_else(default_config_path, Path::to_owned)
    }

    pub fn of(file: ConfigFile, catalogue: &Catalogue) -> Result<Self, Fault> {
        let config = file.config()?;
        let track = Self::parts_agree(&config, catalogue)
            .and_then(|()| read_track(&config.music))
            .map_err(|mistake| file.blame(&mistake))?;
        Ok(Self {
            config,
            track,
            file,
            catalogue: catalogue.clone(),
        })
    }

    /// The checks that `config` cannot make by itself.
    pub fn parts_agree(config: &Config, catalogue: &Catalogue) -> Result<(), Mistake> {
        catalogue.maker_of(&config.scoring.heuristic)?;
        crowd::check(config)
    }

    /// A judge whose first beat falls at `start`.
    pub fn judge(&self, start: Micros) -> Result<Judge, Fault> {
        Judge::new(&self.config, &self.catalogue, start)
            .map_err(|mistake| self.file.blame(&mistake))
    }
}
