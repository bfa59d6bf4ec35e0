//! The thread that saves what staff have set, and leaves the list of faults for `doctor`.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use log::Level;
use parking_lot::Mutex;

use super::amendments::{amend, are_rivals, as_in};
use crate::config::{Config, ConfigFile, save_changes};
use crate::devices::Worker;
use crate::model::{Control, Fault};
use crate::upkeep::{Faults, StaffOverrides, health, overrides_file};

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// A fader is saved once it rests.
const SAVE_AFTER: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_secs(5);

#[derive(Default)]
struct PendingWrites {
    overrides: Option<StaffOverrides>,
    controls: Vec<Control>,
    has_failed: bool,
    /// The config as it last worked, and when to save into it.
    due: Option<(ConfigFile, Instant)>,
}

pub struct SettingsWriter {
    pending: Arc<Mutex<PendingWrites>>,
    thread: Option<Worker>,
}

impl SettingsWriter {
    pub fn start(config_path: &Path, faults: &Faults) -> Self {
        let pending = Arc::<Mutex<PendingWrites>>::default();
        let (path, inbox, faults) = (config_path.to_owned(), Arc::clone(&pending), faults.clone());
        let [overrules_alarm, config_alarm] =
            [(); 2].map(|()| faults.alarm(Level::Error, "The change holds until the next start"));
        let thread = Worker::spawn("clerk", move |stop| {
            let (mut published, mut goes_on) = (None, true);
            while goes_on {
                goes_on = stop.continues_after(LOOK_EVERY);
                let overrides = inbox.lock().overrides.take();
                overrides.inspect(|it| overrules_alarm.follow(it.write(&overrides_file(&path))));
                save_if_due(&inbox, !goes_on)
                    .into_iter()
                    .for_each(|it| config_alarm.follow(it));
                let present = if goes_on {
                    faults.present()
                } else {
                    Vec::new()
                };
                if published.as_ref() != Some(&present) {
                    health::publish(&path, published.insert(present));
                }
            }
        });
        Self {
            pending,
            thread: Some(thread),
        }
    }

    pub fn keep(&self, overrides: StaffOverrides) {
        self.pending.lock().overrides = Some(overrides);
    }

    pub fn save(&self, control: Control, last_good: &ConfigFile) {
        let mut pending = self.pending.lock();
        pending
            .controls
            .retain(|other| !are_rivals(*other, control));
        pending.controls.push(control);
        pending.has_failed = false;
        pending.due = Some((last_good.clone(), Instant::now() + SAVE_AFTER));
    }

    /// The file has been edited. That outranks a control that could not be saved before it.
    pub fn note_edit(&self, old: &Config, new: &Config, file: &ConfigFile) {
        let pending = &mut *self.pending.lock();
        pending
            .controls
            .retain(|it| !pending.has_failed || as_in(old, *it) == as_in(new, *it));
        pending.due.iter_mut().for_each(|due| due.0 = file.clone());
    }

    /// The same settings, with the controls that the file does not show yet.
    pub fn amended(&self, mut config: Config) -> Config {
        self.pending
            .lock()
            .controls
            .iter()
            .for_each(|control| amend(&mut config, *control));
        config
    }

    /// Saves what is waiting.
    pub fn finish(&mut self) {
        self.thread = None;
    }
}

fn save_if_due(pending: &Mutex<PendingWrites>, is_last_chance: bool) -> Option<Result<(), Fault>> {
    let (last_good, _) = pending
        .lock()
        .due
        .take_if(|(_, at)| is_last_chance || *at <= Instant::now())?;
    let controls = pending.lock().controls.clone();
    // The file may be newer than what the show has read.
    let present = ConfigFile::read(&last_good.path)
        .ok()
        .filter(|it| !it.is_blank());
    let is_unread_edit = present.as_ref().is_some_and(|it| it.text != last_good.text);
    if is_unread_edit && pending.lock().has_failed {
        pending
            .lock()
            .due
            .get_or_insert((last_good, Instant::now() + SAVE_AFTER));
        return None;
    }
    let before = present
        .as_ref()
        .unwrap_or(&last_good)
        .config()
        .map_err(|fault| fault.about("not saved"));
    let saved = before.and_then(|before| {
        let mut after = before.clone();
        controls
            .iter()
            .for_each(|control| amend(&mut after, *control));
        if after == before {
            Ok(())
        } else {
            save_changes(&last_good, &before, &after)
        }
    });
    let mut pending = pending.lock();
    pending.has_failed = saved.is_err();
    match saved {
        Ok(()) => pending
            .controls
            .retain(|control| !controls.contains(control)),
        Err(_) => drop(
            pending
                .due
                .get_or_insert((last_good, Instant::now() + RETRY_AFTER)),
        ),
    }
    Some(saved)
}
