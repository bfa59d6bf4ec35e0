//! A config that every part has agreed to, with the recordings and the logo that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{Config, ConfigFile, Mistake, save_changes};
use crate::crowd;
use crate::devices::speakers::{read_drum, read_track};
use crate::model::{Fault, Micros};
use crate::music::Recordings;
use crate::scoring::{Catalogue, Judge};
use crate::stage::{Bitmap, TextShaper, read_logo};
use crate::upkeep::{default_config_path, history, history_folder};

#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub recordings: Recordings,
    pub logo: Option<Arc<Bitmap>>,
    pub file: ConfigFile,
    /// The track, drums and logo that cannot be read, and why. The show does without them.
    pub lost: Vec<(PathBuf, Fault)>,
    /// The heuristics that it was checked against.
    pub catalogue: Catalogue,
}

impl Settings {
    /// From the file given, or else the user's own, which need never have existed.
    pub fn load(given: Option<&Path>, catalogue: &Catalogue) -> Result<Self, Fault> {
        Self::load_for_the_show(given, catalogue)?.whole()
    }

    /// Like [`Settings::load`], but what the config names may be lost.
    pub fn load_for_the_show(given: Option<&Path>, catalogue: &Catalogue) -> Result<Self, Fault> {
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
    /// the defaults. So is a lost file that it did not name then.
    pub fn after(
        last_good: Option<&ConfigFile>,
        file: ConfigFile,
        catalogue: &Catalogue,
    ) -> Result<Self, Fault> {
        let had_settings = |good: &ConfigFile| good.config() != Ok(Config::default());
        if !file.is_blank() || !last_good.is_some_and(had_settings) {
            let mut settings = Self::with_what_can_be_read(file, catalogue)?;
            if let Some(mut before) = last_good.and_then(|it| it.config().ok()) {
                settings.config.keep_ids_of(&before);
                let known: Vec<_> = before.paths_mut().map(|it| it.clone()).collect();
                if let Some((_, fault)) = settings.lost.iter().find(|it| !known.contains(&it.0)) {
                    return Err(fault.clone());
                }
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

    pub fn path(given: Option<&Path>) -> PathBuf {
        given.map_or_else(default_config_path, Path::to_owned)
    }

    pub fn of(file: ConfigFile, catalogue: &Catalogue) -> Result<Self, Fault> {
        Self::with_what_can_be_read(file, catalogue)?.whole()
    }

    fn whole(self) -> Result<Self, Fault> {
        match self.lost.first() {
            Some((_, fault)) => Err(fault.clone()),
            None => Ok(self),
        }
    }

    pub fn with_what_can_be_read(file: ConfigFile, catalogue: &Catalogue) -> Result<Self, Fault> {
        let config = file.config()?;
        Self::parts_agree(&config, catalogue).map_err(|mistake| file.blame(&mistake))?;
        let (mut recordings, mut lost) = (Recordings::default(), Vec::new());
        let mut lose = |path: &Path, mistake| lost.push((path.to_owned(), file.blame(&mistake)));
        let track = read_track(&config.music).map_err(|it| lose(&config.music.track, it));
        recordings.track = track.unwrap_or_default();
        for (index, station) in config.stations.iter().enumerate() {
            let earlier = (config.stations[..index].iter()).position(|it| it.drum == station.drum);
            recordings.drums[index] = match (earlier, station.drum.path()) {
                (Some(owner), _) => recordings.drums[owner].clone(),
                (None, None) => None,
                (None, Some(path)) => {
                    (read_drum(path, index).map_err(|it| lose(path, it)).ok()).map(Arc::new)
                }
            };
        }
        let logo = read_logo(&config.picture.logo).map_err(|it| lose(&config.picture.logo, it));
        Ok(Self {
            logo: logo.unwrap_or_default().map(Arc::new),
            config,
            recordings,
            file,
            lost,
            catalogue: catalogue.clone(),
        })
    }

    /// Writes down the ids that the drums have kept through an edit which did not state them.
    pub fn save_ids(&self) -> Result<(), Fault> {
        let written = self.file.config()?;
        let mut with_ids = written.clone();
        for (station, kept) in with_ids.stations.iter_mut().zip(&self.config.stations) {
            station.id = kept.id;
        }
        if with_ids == written {
            return Ok(());
        }
        log::info!(
            "each station gets an id in the config, so that it keeps its colour and figures"
        );
        save_changes(&self.file, &written, &with_ids)
    }

    /// The captions that this computer has no font for. The show leaves them out.
    pub fn missing_fonts(&self) -> Vec<Fault> {
        let (picture, mut shaper) = (&self.config.picture, TextShaper::default());
        let lacks = (0..picture.caption.len()).filter_map(|index| shaper.lack_in(picture, index));
        lacks.map(|lack| self.file.blame(&lack)).collect()
    }

    /// Those that have been read, for settings that are being tried out.
    pub fn recordings_for(&self, tried: &Config) -> Recordings {
        let drum_at = |index: usize| {
            let wanted = &tried.stations.get(index)?.drum;
            let owner = self
                .config
                .stations
                .iter()
                .position(|it| it.drum == *wanted)?;
            self.recordings.drums[owner].clone()
        };
        Recordings {
            track: self.recordings.track.clone(),
            drums: std::array::from_fn(drum_at),
        }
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
