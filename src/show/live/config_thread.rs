//! The thread on which the config file is read and written, and what it names is decoded.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, SendError, Sender, TrySendError, bounded, select};

use super::config_store::ConfigStore;
use crate::config::{ConfigFile, Mistake};
use crate::devices::{Latest, Worker};
use crate::engine::{Command, Edit};
use crate::model::Fault;
use crate::show::Settings;

const POLL_EVERY: Duration = Duration::from_millis(200);
/// A file that the config names may be on a disk that comes late.
const RETRY_EVERY: Duration = Duration::from_secs(10);
/// The engine has two saves on their way at most, and the set-up screen waits for its answers.
const QUEUE_LENGTH: usize = 64;
/// The last save may stand behind the decoding of a long track.
const CLOSING_PATIENCE: Duration = Duration::from_secs(10);

pub enum ConfigRequest {
    Save(Edit),
    /// Decodes the files that an edit newly names, and answers whether they can be used. If
    /// the set-up screen has closed meanwhile, the edit is passed on to the engine from here.
    LoadMedia(Edit, Sender<Result<(), Mistake>>),
    /// Puts an earlier file in the present one's place, or with `None` the last good one. The
    /// answer says where the present file was kept, if it had to be.
    Restore(Option<ConfigFile>, Sender<Result<Option<PathBuf>, Fault>>),
}

/// How things stand with the config file.
#[derive(Clone)]
pub struct FileState {
    /// The last good settings. Each change of the file gives a new `Arc`.
    pub settings: Arc<Settings>,
    /// The present file is missing or has a mistake in it.
    pub is_refused: bool,
}

impl ConfigRequest {
    pub(super) fn send_to(self, requests: &Sender<Self>) {
        if requests.try_send(self).is_err() {
            log::warn!("the disk of the config does not answer, so a change is not saved");
        }
    }

    /// Returns what the engine is to be told.
    pub(super) fn serve(self, store: &mut ConfigStore) -> Vec<Command> {
        match self {
            Self::Save(edit) => {
                // Somebody's edit is taken first, so that the save does not write over it.
                let mut news = store.poll(false);
                if store.has_unread_edit() {
                    std::thread::sleep(POLL_EVERY);
                    news = store.poll(false);
                }
                news.into_iter().chain([store.save(&edit)]).collect()
            }
            Self::LoadMedia(edit, answer) => match answer.try_send(store.load_media(&edit)) {
                Err(TrySendError::Disconnected(Ok(()))) => vec![Command::Edit(edit)],
                _ => Vec::new(),
            },
            Self::Restore(earlier, answer) => {
                let mut outcome = store.restore(earlier.as_ref());
                let news = outcome.as_mut().map(|it| std::mem::take(&mut it.0)).ok();
                answer.try_send(outcome.map(|(_, kept)| kept)).ok();
                news.unwrap_or_default()
            }
        }
    }

    /// A save that has waited behind a going back holds changes that are now discarded.
    pub(super) fn serve_after_restore(self, store: &mut ConfigStore) -> Vec<Command> {
        match self {
            Self::Save(_) => vec![Command::Saved(Ok(store.settings.config.clone().into()))],
            other => other.serve(store),
        }
    }
}

impl FileState {
    pub fn of(store: &ConfigStore) -> Self {
        Self {
            settings: Arc::clone(&store.settings),
            is_refused: store.refusal.is_some(),
        }
    }
}

/// Dropping the worker serves the requests that are left.
pub fn spawn(
    mut store: ConfigStore,
    engine: Sender<Command>,
) -> (Sender<ConfigRequest>, Receiver<FileState>, Worker) {
    let (requests, unserved) = bounded::<ConfigRequest>(QUEUE_LENGTH);
    let (states, state) = Latest::channel();
    // Keeps the queue open, so that only the stop signal ends the thread.
    let own_end = requests.clone();
    let thread = Worker::spawn("config", move |stop| {
        let (_own_end, mut retried_at, mut unsaved) = (own_end, Instant::now(), None);
        let mut goes_on = true;
        while goes_on || !unserved.is_empty() {
            let mut news = Vec::new();
            select! {
                recv(unserved) -> request => news.extend(request.into_iter().flat_map(|it| it.serve(&mut store))),
                recv(stop.end()) -> _ => goes_on = false,
                default(POLL_EVERY) => {
                    let retries = retried_at.elapsed() >= RETRY_EVERY;
                    news.extend(store.poll(retries));
                    if retries || !news.is_empty() {
                        retried_at = Instant::now();
                    }
                }
            }
            if matches!(news.first(), Some(Command::DiscardUnsaved)) {
                news.extend(
                    unserved
                        .try_iter()
                        .flat_map(|it| it.serve_after_restore(&mut store)),
                );
            }
            states.post(FileState::of(&store));
            for command in news {
                match &command {
                    Command::Saved(Err(fault)) => unsaved = Some(fault.clone()),
                    Command::Saved(Ok(_)) | Command::FileChanged(Ok(_)) => unsaved = None,
                    _ => {}
                }
                // The engine must miss none of these, so this is the one sender that waits for room.
                // An edit that finds the engine gone is saved for the next start.
                if let Err(SendError(Command::Edit(edit))) = engine.send(command)
                    && let Command::Saved(outcome) = store.save(&edit)
                {
                    unsaved = outcome.err();
                }
            }
        }
        unsaved.inspect(|fault| log::error!("{fault}. The last change is lost"));
    });
    (requests, state, thread.with_patience(CLOSING_PATIENCE))
}
