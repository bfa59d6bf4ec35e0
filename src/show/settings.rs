//! A config that every part has agreed to, with the recordings that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{Config, ConfigFile, DrumChoice, Mistake, MusicSource};
use crate::crowd;
use crate::devices::speakers::{read_drum, read_track};
use crate::model::{Fault, Micros};
use crate::music::Recordings;
use crate::scoring::{Catalogue, Judge};
use crate::upkeep::{default_config_path, history, history_folder};

#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub recordings: Recordings,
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
        let recordings = Self::parts_agree(&config, catalogue)
            .and_then(|()| read_recordings(&config))
            .map_err(|mistake| file.blame(&mistake))?;
        Ok(Self {
            config,
            recordings,
            file,
            catalogue: catalogue.clone(),
        })
    }

    /// Settings that worked once. The show does without any recording that has gone since.
    pub fn revived(file: ConfigFile, catalogue: &Catalogue) -> Option<Self> {
        let mut config = file.config().ok()?;
        Self::parts_agree(&config, catalogue).ok()?;
        let mut recordings = Recordings::default();
        match read_track(&config.music) {
            Ok(track) => recordings.track = track,
            Err(_) => config.music.source = MusicSource::None,
        }
        for (station, own) in config.stations.iter_mut().zip(&mut recordings.drums) {
            match station
                .drum
                .path()
                .map(|path| read_drum(path, 0))
                .transpose()
            {
                Ok(drum) => *own = drum.map(Arc::new),
                Err(_) => station.drum = DrumChoice::default(),
            }
        }
        Some(Self {
            config,
            recordings,
            file,
            catalogue: catalogue.clone(),
        })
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

fn read_recordings(config: &Config) -> Result<Recordings, Mistake> {
    let mut recordings = Recordings {
        track: read_track(&config.music)?,
        ..Recordings::default()
    };
    for (index, station) in config.stations.iter().enumerate() {
        let earlier = config.stations[..index]
            .iter()
            .position(|it| it.drum == station.drum);
        recordings.drums[index] = match (earlier, station.drum.path()) {
            (Some(owner), _) => recordings.drums[owner].clone(),
            (None, Some(path)) => Some(Arc::new(read_drum(path, index)?)),
            (None, None) => None,
        };
    }
    Ok(recordings)
}
