//! All that is checked before any device is touched.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use log::Level;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::options::LiveOptions;
use crate::config::{ConfigFile, MusicSource};
use crate::devices::midi_file::Playlist;
use crate::model::Fault;
use crate::scoring::Catalogue;
use crate::show::Settings;
use crate::upkeep::{Alarm, Faults, last_good, logging, records_folder};

pub struct Startup {
    pub options: LiveOptions,
    pub settings: Settings,
    /// Why the config file was passed over for its last good copy.
    pub(super) bad_edit: Option<Fault>,
    pub(super) edit_alarm: Alarm,
    pub(super) playlist: Playlist,
    pub faults: Faults,
    pub(super) is_told_to_end: Arc<AtomicBool>,
}

impl Startup {
    pub fn new(options: LiveOptions, catalogue: &Catalogue) -> Result<Self, Fault> {
        let is_told_to_end = flag_of_signals()?;
        let (mut settings, bad_edit) = settings_at_start(&options, catalogue)?;
        options.overrides.apply(&mut settings.config);
        let playlist = Playlist::load(&options.run.plays, settings.config.stations.len())?;
        let faults = Faults::default();
        if let Err(fault) = logging::keep_in(&records_folder(&settings.config).join("logs")) {
            faults
                .alarm(Level::Warn, "The show goes on")
                .raise_for_good(fault);
        }
        log::info!("worldtree {} starts", env!("CARGO_PKG_VERSION"));
        let edit_alarm = faults.alarm(Level::Error, "The last good settings stay");
        edit_alarm.set(bad_edit.iter().cloned().collect());
        Ok(Self {
            options,
            settings,
            bad_edit,
            edit_alarm,
            playlist,
            faults,
            is_told_to_end,
        })
    }

    pub fn is_told_to_end(&self) -> bool {
        self.is_told_to_end.load(Ordering::Relaxed)
    }
}

/// The file's settings; or else its last good ones, with what is wrong with the file now.
fn settings_at_start(
    options: &LiveOptions,
    catalogue: &Catalogue,
) -> Result<(Settings, Option<Fault>), Fault> {
    let given = options.config_path.as_deref();
    match Settings::load(given, catalogue) {
        Ok(settings) => {
            last_good::remember(&settings.file);
            Ok((settings, None))
        }
        Err(fault) => match last_good::recall(&Settings::path(given))
            .and_then(|file| revived(file, catalogue))
        {
            Some(settings) => Ok((settings, Some(fault))),
            None => Err(fault),
        },
    }
}

/// Settings that worked once. If their track has gone since, the show runs without it.
fn revived(file: ConfigFile, catalogue: &Catalogue) -> Option<Settings> {
    Settings::of(file.clone(), catalogue).ok().or_else(|| {
        let mut config = file.config().ok()?;
        config.music.source = MusicSource::None;
        Settings::parts_agree(&config, catalogue).ok()?;
        Some(Settings {
            config,
            track: None,
            file,
            catalogue: catalogue.clone(),
        })
    })
}

fn flag_of_signals() -> Result<Arc<AtomicBool>, Fault> {
    let flag = Arc::<AtomicBool>::default();
    #[cfg(unix)]
    let signals = [SIGTERM, SIGINT, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGTERM, SIGINT];
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&flag)).map_err(|error| {
            Fault::new(
                format!("cannot catch signal {signal}: {error}"),
                "start worldtree outside its sandbox",
            )
        })?;
    }
    Ok(flag)
}
