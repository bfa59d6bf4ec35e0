//! A config that every part has agreed to, with the recordings and the logo that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{Config, ConfigFile, DrumChoice, Mistake, MusicSource};
use crate::crowd;
use crate::devices::speakers::{read_drum, read_track};
use crate::model::{Fault, Micros};
use crate::music::Recordings;
use crate::scoring::{Catalogue, Judge};
use crate::stage::{Print, TypeCase, read_logo};
use crate::upkeep::{default_config_path, history, history_folder};

#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub recordings: Recordings,
    pub logo: Option<Arc<Print>>,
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
            "go back under Earlier on the set-up screen, copy one back from {}, or to start afresh write `version = 1` in it",
            history_folder(&file.path).display()
        );
        Err(Fault::new(cause, remedy).about(file.path.display()))
    }

    pub fn path(given: Option<&Path>) -> PathBuf {
        given.map_or_else(default_config_path, Path::to_owned)
    }

    pub fn of(file: ConfigFile, catalogue: &Catalogue) -> Result<Self, Fault> {
        match Self::with_what_can_be_read(file, catalogue)? {
            (settings, None) => Ok(settings),
            (settings, Some(mistake)) => Err(settings.file.blame(&mistake)),
        }
    }

    /// Settings that worked once. The show does without any file that has gone since.
    pub fn revived(file: ConfigFile, catalogue: &Catalogue) -> Option<Self> {
        Some(Self::with_what_can_be_read(file, catalogue).ok()?.0)
    }

    /// And why the first of the other files cannot.
    fn with_what_can_be_read(
        file: ConfigFile,
        catalogue: &Catalogue,
    ) -> Result<(Self, Option<Mistake>), Fault> {
        let mut config = file.config()?;
        Self::parts_agree(&config, catalogue).map_err(|mistake| file.blame(&mistake))?;
        let (mut recordings, mut logo, mut mistakes) = (Recordings::default(), None, Vec::new());
        match read_track(&config.music) {
            Ok(track) => recordings.track = track,
            Err(mistake) => {
                mistakes.push(mistake);
                config.music.source = MusicSource::None;
            }
        }
        for index in 0..config.stations.len() {
            let drum = &config.stations[index].drum;
            let earlier = config.stations[..index]
                .iter()
                .position(|it| it.drum == *drum);
            match (earlier, drum.path()) {
                (Some(owner), _) => recordings.drums[index] = recordings.drums[owner].clone(),
                (None, None) => {}
                (None, Some(path)) => match read_drum(path, index) {
                    Ok(drum) => recordings.drums[index] = Some(Arc::new(drum)),
                    Err(mistake) => {
                        mistakes.push(mistake);
                        config.stations[index].drum = DrumChoice::default();
                    }
                },
            }
        }
        match read_logo(&config.picture.logo) {
            Ok(print) => logo = print.map(Arc::new),
            Err(mistake) => {
                mistakes.push(mistake);
                config.picture.logo.clear();
            }
        }
        let catalogue = catalogue.clone();
        Ok((
            Self {
                config,
                recordings,
                logo,
                file,
                catalogue,
            },
            mistakes.into_iter().next(),
        ))
    }

    /// The config, still naming the files that a revived show does without.
    pub fn config_with_lost_files(&self) -> Result<Config, Fault> {
        let (mut config, as_written) = (self.config.clone(), self.file.config()?);
        config.music.source = as_written.music.source;
        for (station, written) in config.stations.iter_mut().zip(as_written.stations) {
            station.drum = written.drum;
        }
        config.picture.logo = as_written.picture.logo;
        Ok(config)
    }

    /// The captions that this computer has no font for. The show leaves them out.
    pub fn missing_fonts(&self) -> Vec<Fault> {
        let (picture, mut type_case) = (&self.config.picture, TypeCase::default());
        let lacks =
            (0..picture.caption.len()).filter_map(|index| type_case.lack_in(picture, index));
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
