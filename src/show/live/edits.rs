//! The thread that watches the config file, and checks each edit before the show sees it.

use std::time::{Duration, Instant};

use crossbeam_channel::Sender;
use log::Level;

use super::command::Command;
use super::options::FlagOverrides;
use crate::config::ConfigFile;
use crate::devices::Worker;
use crate::model::Fault;
use crate::show::Settings;
use crate::upkeep::{Faults, history};

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A file that the config names may be on a disk that comes late.
const RETRY_EVERY: Duration = Duration::from_secs(10);

pub fn watch(
    settings: &Settings,
    mut refusal: Option<Fault>,
    overrides: FlagOverrides,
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
    let lost_alarm = faults.alarm(Level::Error, "The show does without that file");
    let take_up = move |settings: &Settings| {
        lost_alarm.set(settings.lost.iter().map(|it| it.1.clone()).collect());
        alarm.follow(history::remember(&settings.file).and(settings.save_ids()));
        settings.lost.clone()
    };
    let mut lost = take_up(settings);
    Worker::spawn("config", move |stop| {
        let (mut seen, mut tried_at) = (None, Instant::now());
        while stop.continues_after(LOOK_EVERY) {
            let before = std::mem::replace(&mut seen, read());
            let may_be_mended = || refusal.is_some() || lost.iter().any(|it| it.0.exists());
            let is_due = seen != taken || (tried_at.elapsed() >= RETRY_EVERY && may_be_mended());
            // The same twice running, so that a file is not taken while it is being replaced.
            let Some(file) = before.filter(|file| is_due && Some(file) == seen.as_ref()) else {
                continue;
            };
            let mut edit =
                file.and_then(|file| Settings::after(Some(&last_good), file, &catalogue));
            let fault = edit.as_ref().err().cloned();
            let mut is_news = fault != refusal;
            if let Ok(settings) = &mut edit {
                is_news |= seen != taken || settings.lost != lost;
                if is_news {
                    (last_good, lost) = (settings.file.clone(), take_up(settings));
                    settings.remark();
                    overrides.apply(&mut settings.config);
                }
            }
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

/// The mistake in an edit, worded for staff who did not make it.
pub fn rejected(fault: Fault) -> Fault {
    fault.about("an edit of the config was rejected")
}
