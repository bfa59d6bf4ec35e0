//! The settings as the pages have them: checked, tried out at once, and saved a moment later.

use std::rc::Rc;
use std::sync::Arc;

use egui::Ui;

use super::widgets::BAD;
use crate::config::{Config, Mistake, save_changes};
use crate::devices::speakers::read_drum;
use crate::model::{Fault, Micros};
use crate::show::Settings;
use crate::show::live::Report;
use crate::upkeep::Alarm;

/// Longer than the config watcher takes, so that one save is read back before the next.
const SAVE_AFTER: Micros = Micros::from_millis(800);

pub struct Draft {
    /// What the pages edit.
    pub config: Config,
    /// The last that passed its checks.
    pub accepted: Config,
    /// What the file holds.
    saved: Config,
    /// The last that was checked, and what was wrong with it.
    checked: (Config, Option<Fault>),
    /// The file as the show last read it.
    settings: Arc<Settings>,
    save_at: Option<Micros>,
    save_fault: Option<Fault>,
    save_alarm: Rc<Alarm>,
}

impl Draft {
    pub fn of(report: &Report, save_alarm: Rc<Alarm>) -> Self {
        let config = || Config::clone(&report.config);
        Self {
            config: config(),
            accepted: config(),
            saved: report.settings.config.clone(),
            checked: (config(), None),
            settings: Arc::clone(&report.settings),
            save_at: None,
            save_fault: None,
            save_alarm,
        }
    }

    pub fn take_edits_of_the_file(&mut self, report: &Report) {
        // The volume is a control, which the show saves by itself.
        for config in [
            &mut self.config,
            &mut self.accepted,
            &mut self.saved,
            &mut self.checked.0,
        ] {
            config.sound.volume = report.config.sound.volume;
        }
        let before = std::mem::replace(&mut self.settings, Arc::clone(&report.settings));
        // A change that is about to be saved comes back with the file's own edits.
        if !Arc::ptr_eq(&before, &self.settings)
            && self.save_at.is_none()
            && self.settings.config != self.saved
        {
            self.saved = self.settings.config.clone();
            self.config = self.saved.clone();
            self.accepted = self.saved.clone();
        }
    }

    /// A refused value goes back to the last one that passed, so that it holds up no other.
    /// The footer still says why.
    pub fn drop_what_was_refused(&mut self) {
        if self.checked.1.is_some() && self.config == self.checked.0 {
            self.config = self.accepted.clone();
            self.checked.0 = self.accepted.clone();
        }
    }

    /// Accepts what has changed, if it passes, and saves it when its time has come.
    pub fn settle(&mut self, now: Micros, is_dragging: bool) {
        // A moved drum rebuilds the plaza, which waits until it is let go.
        let has_moved = !self.config.has_same_layout(&self.accepted);
        if self.config != self.checked.0 && !(is_dragging && has_moved) {
            let parts_agree = || match has_moved {
                true => Settings::parts_agree(&self.config, &self.settings.catalogue),
                false => Ok(()),
            };
            let checked = self.config.check().and_then(|()| parts_agree());
            let mistake = checked.and_then(|()| self.check_new_drums()).err();
            if mistake.is_none() && self.config != self.accepted {
                self.accepted = self.config.clone();
                self.save_at = Some(now + SAVE_AFTER);
            }
            self.checked = (self.config.clone(), mistake.as_ref().map(Fault::from));
        }
        if !is_dragging && self.save_at.is_some_and(|time| time <= now) {
            self.save();
        }
    }

    /// A file that cannot be played must not be saved. The show reads it again once it is.
    fn check_new_drums(&self) -> Result<(), Mistake> {
        for (index, station) in self.config.stations.iter().enumerate() {
            let is_new = self
                .accepted
                .stations
                .iter()
                .all(|it| it.drum != station.drum);
            if let Some(path) = station.drum.path().filter(|_| is_new) {
                read_drum(path, index)?;
            }
        }
        Ok(())
    }

    pub fn save(&mut self) {
        self.save_at = None;
        if self.saved == self.accepted {
            return;
        }
        self.save_fault = save_changes(&self.settings.file, &self.saved, &self.accepted).err();
        self.save_alarm
            .set(self.save_fault.iter().cloned().collect());
        if self.save_fault.is_none() {
            self.saved = self.accepted.clone();
        }
    }

    pub fn footer(&self, ui: &mut Ui) {
        let path = self.settings.file.path.display();
        match (&self.checked.1, &self.save_fault) {
            (Some(fault), _) => ui.colored_label(BAD, format!("Not applied. {fault}")),
            (_, Some(fault)) => ui.colored_label(BAD, fault.to_string()),
            _ if self.save_at.is_some() => ui.label("Saving…"),
            _ => ui.weak(format!("Changes apply at once and are saved to {path}")),
        };
    }
}
