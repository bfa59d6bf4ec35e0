//! The config file while the show runs: good edits apply, bad ones change nothing.

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded};

use super::LiveOptions;
use crate::config::{Config, ConfigFile, Mic, middle_outwards};
use crate::devices::Worker;
use crate::show::Settings;
use crate::upkeep::last_good;

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A refused file may only have named a track whose disk came late.
const RETRY_EVERY: Duration = Duration::from_secs(10);

/// Flags that outrank the file.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub fullscreen: Option<bool>,
    pub kiosk: bool,
    pub mic: bool,
}

impl Overrides {
    fn apply(self, config: &mut Config) {
        let is_windowed = self.fullscreen == Some(false);
        config.kiosk.enabled = self.kiosk || (config.kiosk.enabled && !is_windowed);
        config.picture.fullscreen = self.fullscreen.unwrap_or(config.picture.fullscreen);
        if self.mic && config.stations.iter().all(|station| station.mic.is_none()) {
            let order = middle_outwards(&config.stations);
            let free = order
                .iter()
                .find(|&&index| config.stations[index].midi.is_empty());
            config.stations[*free.unwrap_or(&order[0])].mic = Some(Mic::default());
        }
    }
}

/// The file's settings; or else its last good ones, with what is wrong with the file now.
pub fn settings_at_start(live_options: &LiveOptions) -> Result<(Settings, Option<String>), String> {
    let given = live_options.config_path.as_deref();
    let (mut settings, bad_edit) = match Settings::load(given) {
        Ok(settings) => {
            last_good::remember(&settings.file);
            (settings, None)
        }
        Err(error) => match last_good::recall(&Settings::path(given)).and_then(revived) {
            Some(settings) => (settings, Some(error)),
            None => return Err(error),
        },
    };
    live_options.overrides.apply(&mut settings.config);
    Ok((settings, bad_edit))
}

/// Settings that worked once. If their track has gone since, the show runs without it.
fn revived(file: ConfigFile) -> Option<Settings> {
    Settings::of(file.clone()).ok().or_else(|| {
        let mut config = file.config().ok()?;
        config.music.source = crate::config::MusicSource::None;
        Settings::parts_agree(&config).ok()?;
        Some(Settings {
            config,
            track: None,
            file,
        })
    })
}

pub struct Edits {
    edits: Receiver<Result<Settings, String>>,
    _thread: Worker,
}

impl Edits {
    pub fn watch(settings: &Settings, mut refusal: Option<String>, overrides: Overrides) -> Self {
        let (edited, edits) = bounded(1);
        let path = settings.file.path.clone();
        // A file that is missing for a moment, or is a pipe, is no edit.
        let read = move || path.is_file().then(|| ConfigFile::read(&path));
        let mut taken = Some(Ok(settings.file.clone()));
        let thread = Worker::spawn("config", move |stop| {
            let (mut seen, mut tried_at) = (None, Instant::now());
            while stop.continues_after(LOOK_EVERY) {
                let before = std::mem::replace(&mut seen, read());
                let is_due =
                    seen != taken || (refusal.is_some() && tried_at.elapsed() >= RETRY_EVERY);
                // The same twice running, so that a half-written file is not taken.
                let Some(file) = before
                    .filter(|file| is_due && Some(file) == seen.as_ref() && !edited.is_full())
                else {
                    continue;
                };
                (taken, tried_at) = (seen.clone(), Instant::now());
                let mut edit = file.and_then(Settings::of);
                if let Ok(settings) = &mut edit {
                    last_good::remember(&settings.file);
                    overrides.apply(&mut settings.config);
                }
                let earlier = std::mem::replace(&mut refusal, edit.as_ref().err().cloned());
                if refusal.is_none() || refusal != earlier {
                    edited.try_send(edit).ok();
                }
            }
        });
        Self {
            edits,
            _thread: thread,
        }
    }

    pub fn latest(&self) -> Option<Result<Settings, String>> {
        self.edits.try_recv().ok()
    }
}
