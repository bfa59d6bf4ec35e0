//! A config that every part has agreed to, with the file that it came from.

use std::path::{Path, PathBuf};

use super::media::{Media, MediaCache};
use crate::config::{Config, ConfigFile, Mistake};
use crate::crowd;
use crate::devices::speakers::remark_on_track;
use crate::model::{Fault, Micros, TrackBeat};
use crate::scoring::{Catalogue, Judge};
use crate::stage::TextShaper;
use crate::upkeep::{default_config_path, history, history_folder};

/// A track, drum or logo that cannot be read, and why.
pub type LostFile = (PathBuf, Fault);

#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub file: ConfigFile,
    /// The heuristics that the config was checked against.
    pub catalogue: Catalogue,
}

impl Settings {
    pub fn path(given: Option<&Path>) -> PathBuf {
        given.map_or_else(default_config_path, Path::to_owned)
    }

    /// Reads the file given, or else the user's own, which need never have existed.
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
            let mut settings = Self::of(file, catalogue)?;
            if let Some(before) = last_good.and_then(|it| it.config().ok()) {
                settings.config.keep_ids_of(&before);
            }
            return Ok(settings);
        }
        let cause = match (file.path.exists(), file.text.contains('\0')) {
            (false, _) => "the config is missing, and it held settings before",
            (true, true) => "the config holds only zero bytes, as after a power cut",
            (true, false) => "the config is empty, and it held settings before",
        };
        let remedy = format!(
            "go back under Earlier on the set-up screen, copy one back from {}, or to start afresh write `version = 1` in it",
            history_folder(&file.path).display()
        );
        Err(Fault::new(cause, remedy).about(file.path.display()))
    }

    pub fn of(file: ConfigFile, catalogue: &Catalogue) -> Result<Self, Fault> {
        let config = file.config()?;
        Self::parts_agree(&config, catalogue).map_err(|mistake| file.locate(&mistake))?;
        Ok(Self {
            config,
            file,
            catalogue: catalogue.clone(),
        })
    }

    /// Decodes the track, drums and logo, and fails unless all can be read.
    pub fn read_media(&self) -> Result<Media, Fault> {
        let cache = MediaCache::default();
        self.load_media_after(None, &cache)?;
        Ok(cache.put_in_force(&self.config))
    }

    /// Decodes the track, drums and logo into `cache`, and returns those that cannot be read.
    pub fn load_media(&self, cache: &MediaCache) -> Vec<LostFile> {
        let lost = cache.load(&self.config).into_iter();
        (lost.map(|(file, mistake)| (file.path, self.file.locate(&mistake)))).collect()
    }

    /// Like [`Settings::load_media`], but a lost file that `last_good` did not name is a mistake.
    pub fn load_media_after(
        &self,
        last_good: Option<&ConfigFile>,
        cache: &MediaCache,
    ) -> Result<Vec<LostFile>, Fault> {
        let mut before = (last_good.and_then(|it| it.config().ok())).unwrap_or_default();
        let lost = self.load_media(cache);
        match (lost.iter()).find(|(path, _)| before.paths_mut().all(|it| it != path)) {
            Some((_, fault)) => Err(fault.clone()),
            None => Ok(lost),
        }
    }

    /// The captions and names that this computer has no font for. The show leaves them out.
    pub fn missing_fonts(&self) -> Vec<Fault> {
        let (mut shaper, mut lacks) = (TextShaper::default(), Vec::new());
        for Config {
            picture, preset, ..
        } in self.config.variants()
        {
            if preset.is_none() || picture.caption != self.config.picture.caption {
                let own =
                    (0..picture.caption.len()).filter_map(|index| shaper.lack_in(&picture, index));
                lacks.extend(own.map(|it| it.in_preset(preset)));
            }
        }
        let stations = self.config.stations.iter().enumerate();
        lacks.extend(stations.filter_map(|(index, station)| shaper.lack_in_name(station, index)));
        lacks
            .into_iter()
            .map(|lack| self.file.locate(&lack))
            .collect()
    }

    /// Logs each setting that does nothing, or likely not what was meant, and counts them.
    pub fn log_remarks(&self, track: Option<TrackBeat>) -> usize {
        let mut remarks = self.config.remarks();
        remarks.extend(track.and_then(remark_on_track));
        for remark in &remarks {
            log::warn!("{}", self.file.locate(remark));
        }
        remarks.len()
    }

    /// The checks that `config` cannot make by itself.
    pub fn parts_agree(config: &Config, catalogue: &Catalogue) -> Result<(), Mistake> {
        config.variants().try_for_each(|variant| {
            let known = catalogue.maker_of(&variant.scoring.heuristic).map(drop);
            let has_own_plaza =
                variant.preset.is_none() || variant.picture.view != config.picture.view;
            let outcome = known.and_then(|()| {
                if has_own_plaza {
                    crowd::check(&variant)
                } else {
                    Ok(())
                }
            });
            outcome.map_err(|it| it.in_preset(variant.preset))
        })
    }

    /// A judge whose first beat falls at `start`.
    pub fn judge(&self, start: Micros) -> Result<Judge, Fault> {
        Judge::new(&self.config, &self.catalogue, start)
            .map_err(|mistake| self.file.locate(&mistake))
    }
}
