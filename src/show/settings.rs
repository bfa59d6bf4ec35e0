//! A config that every part has agreed to, with the track that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{Config, ConfigFile, Mistake};
use crate::crowd;
use crate::devices::speakers::read_track;
use crate::model::{Fault, Micros};
use crate::music::Track;
use crate::scoring::{Catalogue, Judge};
use crate::upkeep::{default_config_path, history, history_folder};

#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub track: Option<Arc<Track>>,
    pub file: ConfigFile,
    /// The heuristics that it was checked against.
    pub catalogue: Catalogue,
}

impl Settings {
    /// From the file given, or else the user's own, which need never have existed.
    pub fn load(given: Option<&Path>, catalogue: &Catalogue) -> Result<Self, Fault> {
        let path = Self::path(given);
        let last_good = history::last_good(&path);
        let file = match path.try_exists() {
            Ok(false) if given.is_none() || last_good.is_some() => {
                ConfigFile::from_bytes(&path, b"")
            }
            _ => ConfigFile::read(&path)?,
        };
        Self::after(last_good.as_ref(), file, catalogue)
    }

    /// A file that has gone or been emptied since it was `last_good` is a mistake, not a wish for
    /// the defaults.
    pub fn after(
        last_good: Option<&ConfigFile>,
        file: ConfigFile,
        catalogue: &Catalogue,
    ) -> Result<Self, Fault> {
        let had_settings = |good: &ConfigFile| good.config() != Ok(Config::default());
        if !file.is_blank() || !last_good.is_some_and(had_settings) {
            return Self::of(file, catalogue);
        }
        let cause = match (file.path.exists(), file.text.contains('\0')) {
            (false, _) => "the config is missing, and it held settings before",
            (true, true) => "the config holds only zero bytes, as after a power cut",
            (true, false) => "the config is empty, and it held settings before",
        };
        let remedy = format!(
            "copy one back from {}, or to start afresh write `version = 1` in it",
            history_folder(&file.path).display()
        );
        Err(Fault::new(cause, remedy).about(file.path.display()))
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

    /// Logs each setting that does nothing, or likely not what was meant, and counts them.
    pub fn remark(&self) -> usize {
        let remarks = self.config.remarks();
        for remark in &remarks {
            log::warn!("{}", self.file.blame(remark));
        }
        remarks.len()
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
