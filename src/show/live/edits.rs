//! The thread that watches the config file, and checks each edit before the show sees it.

use std::time::{Duration, Instant};

use crossbeam_channel::Sender;
use log::Level;

use super::command::Command;
use super::options::Overrides;
use crate::config::ConfigFile;
use crate::devices::Worker;
use crate::model::Fault;
use crate::show::Settings;
use crate::upkeep::{Faults, history};

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A refused file may only have named a recording whose disk came late.
const RETRY_EVERY: Duration = Duration::from_secs(10);

pub fn watch(
    settings: &Settings,
    mut refusal: Option<Fault>,
    overrides: Overrides,
    commands: Sender<Command>,
    faults: &Faults,
) -> Worker {
    let (path, catalogue) = (settings.file.path.clone(), settings.catalogue.clone());
    // A pipe cannot be read again, so it is never edited.
    let read = move || match path.try_exists() {
        Ok(false) => Some(Ok(ConfigFile::from_bytes(&path, b""))),
        _ => path.is_file().then(|| ConfigFile::read(&path)),
    };
    let mut last_good = settings.file.clone();
    let mut taken = Some(Ok(last_good.clone()));
    let alarm = faults.alarm(Level::Warn, "The show goes on");
    let remember = move |file: &ConfigFile| alarm.follow(history::remember(file));
    remember(&last_good);
    Worker::spawn("config", move |stop| {
        let (mut seen, mut tried_at) = (None, Instant::now());
        while stop.continues_after(LOOK_EVERY) {
            let before = std::mem::replace(&mut seen, read());
            let is_due = seen != taken || (refusal.is_some() && tried_at.elapsed() >= RETRY_EVERY);
            // The same twice running, so that a file is not taken while it is being replaced.
            let Some(file) = before.filter(|file| is_due && Some(file) == seen.as_ref()) else {
                continue;
            };
            let mut edit =
                file.and_then(|file| Settings::after(Some(&last_good), file, &catalogue));
            if let Ok(settings) = &mut edit {
                last_good = settings.file.clone();
                remember(&last_good);
                settings.remark();
                overrides.apply(&mut settings.config);
            }
            let fault = edit.as_ref().err().cloned();
            let is_news = fault.is_none() || fault != refusal;
            // An edit that finds no room is tried again at the next look.
            if !is_news
                || commands
                    .try_send(Command::TakeEdit(edit.map(Box::new)))
                    .is_ok()
            {
                (taken, tried_at, refusal) = (seen.clone(), Instant::now(), fault);
            }
        }
    })
}

/// The same, for staff who did not make the edit.
pub fn rejected(fault: Fault) -> Fault {
    fault.about("an edit of the config was rejected")
}
