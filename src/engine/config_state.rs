//! The settings that are wanted, those that the file holds, and when the difference is saved.

use std::sync::Arc;

use super::command::Edit;
use super::merge::merge;
use crate::config::Config;
use crate::model::{Fault, Micros};

/// A fader is saved once it rests.
const SAVE_AFTER: Micros = Micros::from_millis(500);
const RETRY_AFTER: Micros = Micros::from_millis(5000);

pub struct ConfigState {
    /// The file's settings with every change since.
    pub wanted: Arc<Config>,
    /// Why `wanted` is not in the file.
    pub save_fault: Option<Fault>,
    stored: Arc<Config>,
    /// What the host has been asked to save, until it answers.
    in_flight: Option<Arc<Config>>,
    save_at: Option<Micros>,
}

impl ConfigState {
    pub fn new(stored: Arc<Config>) -> Self {
        Self {
            wanted: Arc::clone(&stored),
            save_fault: None,
            stored,
            in_flight: None,
            save_at: None,
        }
    }

    pub fn change(&mut self, now: Micros, change: impl FnOnce(&mut Config)) {
        change(Arc::make_mut(&mut self.wanted));
        self.save_at = Some(now + SAVE_AFTER);
    }

    pub fn discard_unsaved(&mut self) {
        self.wanted = Arc::clone(&self.stored);
    }

    /// Takes up somebody else's edit of the file, and keeps the unsaved changes that it leaves alone.
    pub fn on_file(&mut self, file: Arc<Config>, now: Micros) {
        self.wanted = Arc::new(merge(&self.stored, &self.wanted, &file));
        self.stored = file;
        self.save_soon(now);
    }

    pub fn on_saved(&mut self, outcome: Result<Arc<Config>, Fault>, now: Micros) {
        self.save_fault = outcome.as_ref().err().cloned();
        match (self.in_flight.take(), outcome) {
            (Some(sent), Ok(file)) => {
                self.wanted = Arc::new(merge(&sent, &self.wanted, &file));
                self.stored = file;
            }
            _ => self.save_at = self.save_at.or(Some(now + RETRY_AFTER)),
        }
    }

    /// Saves at the next tick, without waiting for a rest or a retry.
    pub fn save_soon(&mut self, now: Micros) {
        self.save_at = Some(now);
    }

    pub fn is_saving(&self) -> bool {
        self.in_flight.is_some() || self.wanted != self.stored
    }

    /// The change to save now, if there is one. Only one is on its way at a time.
    pub fn save_due(&mut self, now: Micros) -> Option<Edit> {
        (self.save_at).take_if(|at| *at <= now && self.in_flight.is_none())?;
        let edit = self.last_save();
        self.in_flight = edit.as_ref().map(|it| Arc::clone(&it.after));
        self.save_fault.take_if(|_| edit.is_none());
        edit
    }

    /// All that the host has not yet been asked to save.
    pub fn last_save(&self) -> Option<Edit> {
        let before = self.in_flight.as_ref().unwrap_or(&self.stored);
        (*before != self.wanted).then(|| Edit {
            before: Arc::clone(before),
            after: Arc::clone(&self.wanted),
        })
    }
}
