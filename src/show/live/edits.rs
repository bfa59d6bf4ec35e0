//! The thread that watches the config file, and checks each edit before the show sees it.

use std::time::{Duration, Instant};

use crossbeam_channel::Sender;

use super::command::Command;
use super::options::Overrides;
use crate::config::ConfigFile;
use crate::devices::Worker;
use crate::model::Fault;
use crate::show::Settings;
use crate::upkeep::last_good;

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A refused file may only have named a track whose disk came late.
const RETRY_EVERY: Duration = Duration::from_secs(10);

pub fn watch(
    settings: &Settings,
    mut refusal: Option<Fault>,
    overrides: Overrides,
    commands: Sender<Command>,
) -> Worker {
    let (path, catalogue) = (settings.file.path.clone(), settings.catalogue.clone());
    // A file that is missing for a moment, or is a pipe, is no edit.
    let read = move || path.is_file().then(|| ConfigFile::read(&path));
    let mut taken = Some(Ok(settings.file.clone()));
    Worker::spawn("config", move |stop| {
        let (mut seen, mut tried_at) = (None, Instant::now());
        while stop.continues_after(LOOK_EVERY) {
            let before = std::mem::replace(&mut seen, read());
            let is_due = seen != taken || (refusal.is_some() && tried_at.elapsed() >= RETRY_EVERY);
            // The same twice running, so that a half-written file is not taken.
            let Some(file) = before.filter(|file| is_due && Some(file) == seen.as_ref()) else {
                continue;
            };
            let mut edit = file.and_then(|file| Settings::of(file, &catalogue));
            if let Ok(settings) = &mut edit {
                last_good::remember(&settings.file);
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
