//! The settings as the pages have them. Each change is checked here, and then sent to the engine.

#[cfg(test)]
mod tests;

use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::undo::{UndoDirection, UndoHistory};
use crate::config::{Config, Mistake};
use crate::engine::{Command, Edit, merge};
use crate::scoring::Catalogue;
use crate::show::live::{ConfigRequest, ShowLink};
use crate::show::{MediaFile, Settings};
use crate::stage::Stage;
use crate::world::World;

/// The gesture of a volume that staff set elsewhere, so that one Undo takes back all its changes.
const FADER: u64 = u64::MAX;
/// Most unusable files are refused within this, while the technician's widget is still in hand.
const QUICK_ANSWER: Duration = Duration::from_millis(30);

pub struct Draft {
    /// What the pages edit.
    pub config: Config,
    /// The last config that passed its checks.
    pub accepted: Config,
    /// Why the last change was taken back.
    pub refusal: Option<Mistake>,
    /// A change that names a new track, drum or logo, while the config thread decodes that.
    loading: Option<(Change, Receiver<Result<(), Mistake>>)>,
    history: UndoHistory,
    catalogue: Catalogue,
}

struct Change {
    config: Config,
    origin: Origin,
}

enum Origin {
    Gesture(u64),
    Undo(UndoDirection),
}

impl Draft {
    pub fn new(config: &Config, catalogue: &Catalogue, mut history: UndoHistory) -> Self {
        history.resume(config);
        Self {
            config: config.clone(),
            accepted: config.clone(),
            refusal: None,
            loading: None,
            history,
            catalogue: catalogue.clone(),
        }
    }

    /// Takes up what the file or the staff have changed. The engine must have had every edit from here.
    pub fn follow(&mut self, engines: &Config) {
        if self.is_loading() || *engines == self.accepted {
            return;
        }
        let before = std::mem::replace(&mut self.accepted, engines.clone());
        self.config = merge(&before, &self.config, engines);
        let mut louder = before.clone();
        louder.sound.volume = engines.sound.volume;
        (self.history).note_change(before, (louder == *engines).then_some(FADER));
    }

    /// Accepts what the pages have changed, or takes it back. While the technician `is_holding`
    /// something, a change that restarts a part of the world or loads a file waits. Returns whether one was refused.
    pub fn settle(&mut self, gesture: u64, is_holding: bool, show: &impl ShowLink) -> bool {
        if self.is_loading() {
            return self.await_loading(Duration::ZERO, show);
        }
        let is_slow = || self.restarts_the_world() || self.names_new_files();
        let is_due = self.config != self.accepted && !(is_holding && is_slow());
        is_due && self.propose(Origin::Gesture(gesture), show)
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn can_step(&self, direction: UndoDirection) -> bool {
        !self.is_loading() && self.history.lead(direction, &self.accepted)
    }

    pub fn step(&mut self, direction: UndoDirection, show: &impl ShowLink) {
        if !self.is_loading()
            && let Some(config) = self.history.take(direction, &self.accepted)
        {
            self.config = config;
            self.propose(Origin::Undo(direction), show);
        }
    }

    /// Sends the last change. One that is still being decoded applies by itself once it is.
    pub fn close(mut self, gesture: u64, show: &impl ShowLink) -> UndoHistory {
        self.await_loading(Duration::ZERO, show);
        self.loading = None;
        self.settle(gesture, false, show);
        self.history.pause(self.accepted);
        self.history
    }

    /// Returns whether the change was refused at once.
    fn propose(&mut self, origin: Origin, show: &impl ShowLink) -> bool {
        let verdict = self.check().inspect(|()| self.config.normalise());
        let config = self.config.clone();
        let change = Change { config, origin };
        if verdict.is_err() || !self.names_new_files() {
            return self.conclude(change, verdict, show);
        }
        let (answer, answered) = bounded(1);
        show.ask(ConfigRequest::LoadMedia(
            self.edit_to(&change.config),
            answer,
        ));
        self.loading = Some((change, answered));
        self.await_loading(QUICK_ANSWER, show)
    }

    /// Returns whether the change that was being decoded has been refused.
    fn await_loading(&mut self, timeout: Duration, show: &impl ShowLink) -> bool {
        let Some((change, answered)) = self.loading.take() else {
            return false;
        };
        match answered.recv_timeout(timeout) {
            Ok(verdict) => return self.conclude(change, verdict, show),
            Err(RecvTimeoutError::Timeout) => self.loading = Some((change, answered)),
            Err(RecvTimeoutError::Disconnected) => self.config = self.accepted.clone(),
        }
        false
    }

    /// Returns whether the change is refused.
    fn conclude(
        &mut self,
        change: Change,
        verdict: Result<(), Mistake>,
        show: &impl ShowLink,
    ) -> bool {
        self.refusal = verdict.err();
        if self.refusal.is_some() {
            // What the pages have changed while a file was being decoded stays.
            self.config = merge(&change.config, &self.config, &self.accepted);
            // Its logo or track may be back at the next try.
            if let Origin::Undo(direction) = change.origin {
                self.history.push(direction, change.config);
            }
            return true;
        }
        show.send(Command::Edit(self.edit_to(&change.config)));
        let before = std::mem::replace(&mut self.accepted, change.config);
        match change.origin {
            Origin::Gesture(gesture) => self.history.note_change(before, Some(gesture)),
            Origin::Undo(direction) => self.history.note_step(direction, before),
        }
        false
    }

    fn edit_to(&self, config: &Config) -> Edit {
        Edit {
            before: self.accepted.clone().into(),
            after: config.clone().into(),
        }
    }

    fn check(&self) -> Result<(), Mistake> {
        self.config.check()?;
        if self.restarts_the_world() {
            Settings::parts_agree(&self.config, &self.catalogue)?;
        }
        Ok(())
    }

    fn restarts_the_world(&self) -> bool {
        let (old, new) = (&self.accepted, &self.config);
        Stage::is_outdated_by(old, new) || World::is_restarted_by(old, new)
    }

    fn names_new_files(&self) -> bool {
        let known = MediaFile::all_in(&self.accepted);
        (MediaFile::all_in(&self.config).iter()).any(|file| !known.contains(file))
    }
}
