//! The one reader and writer of the config file while the show runs. It checks each edit and
//! decodes what that names before the engine hears of it, and knows its own saves from edits.

#[cfg(test)]
pub mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use log::Level;

use super::options::FlagOverrides;
use crate::config::{Config, ConfigFile, Mistake, restore, save_changes};
use crate::engine::{Command, Edit, merge};
use crate::model::Fault;
use crate::show::settings::LostFile;
use crate::show::{MediaCache, MediaFile, Settings};
use crate::upkeep::{Alarm, Faults, history};

/// What stands in the file's place. It is `None` for a pipe, which cannot be read again.
type Contents = Option<Result<ConfigFile, Fault>>;

pub struct ConfigStore {
    /// The last good file, and its settings with the flags applied. Each change gives a new `Arc`.
    pub settings: Arc<Settings>,
    /// Why the present file is not the last good one.
    pub refusal: Option<Fault>,
    pub media: MediaCache,
    flags: FlagOverrides,
    lost: Vec<LostFile>,
    /// What the last poll found.
    seen: Contents,
    /// What was last accepted, refused or written.
    known: Contents,
    /// Keeps a copy among the earlier settings, which lie in the user's home.
    remember: fn(&ConfigFile) -> Result<(), Fault>,
    refusal_alarm: Alarm,
    lost_alarm: Alarm,
    history_alarm: Alarm,
}

impl ConfigStore {
    /// Begins with settings whose files have been loaded into `media`. It writes nothing until
    /// [`ConfigStore::keep_copy`].
    pub fn new(
        mut settings: Settings,
        media: MediaCache,
        flags: FlagOverrides,
        faults: &Faults,
    ) -> Self {
        flags.apply(&mut settings.config);
        Self {
            seen: Some(Ok(settings.file.clone())),
            known: Some(Ok(settings.file.clone())),
            settings: settings.into(),
            refusal: None,
            media,
            flags,
            lost: Vec::new(),
            remember: history::remember,
            refusal_alarm: faults.alarm(Level::Error, "The last good settings stay"),
            lost_alarm: faults.alarm(Level::Error, "The show does without that file"),
            history_alarm: faults.alarm(Level::Warn, "The show goes on"),
        }
    }

    pub fn set_refusal(&mut self, refusal: Option<Fault>) {
        let for_staff = |fault: Fault| fault.about("an edit of the config was rejected");
        (self.refusal_alarm).set(refusal.iter().cloned().map(for_staff).collect());
        self.refusal = refusal;
    }

    pub fn set_lost(&mut self, lost: Vec<LostFile>) {
        self.lost_alarm
            .set(lost.iter().map(|it| it.1.clone()).collect());
        self.lost = lost;
    }

    /// Keeps the last good file among the earlier settings, and gives its stations their ids.
    pub fn keep_copy(&mut self) {
        let remembered = (self.remember)(&self.settings.file);
        let outcome = remembered.and(self.save_ids());
        self.history_alarm.follow(outcome);
    }

    /// Looks at the file, and takes an edit once it has been the same twice running: it might else
    /// be half written. `retries` also tries a refused file or a lost one again.
    pub fn poll(&mut self, retries: bool) -> Option<Command> {
        let contents = self.read();
        let is_steady = std::mem::replace(&mut self.seen, contents) == self.seen;
        let may_be_mended = || self.refusal.is_some() || self.lost.iter().any(|it| it.0.exists());
        let is_due = self.has_unread_edit() || (retries && may_be_mended());
        (is_steady && is_due).then(|| self.take_seen()).flatten()
    }

    pub fn has_unread_edit(&self) -> bool {
        self.seen.is_some() && self.seen != self.known
    }

    /// Writes a change into the file. An edit that was taken since the change was made stays.
    pub fn save(&mut self, edit: &Edit) -> Command {
        let after = merge(&edit.before, &edit.after, &self.settings.config);
        let outcome = self.write(after.clone());
        Command::Saved(outcome.map(|()| after.into()))
    }

    /// Decodes what an edit from the set-up screen newly names, so that it is ready when that applies.
    pub fn load_media(&self, edit: &Edit) -> Result<(), Mistake> {
        let known = MediaFile::all_in(&edit.before);
        let mut lost = self.media.load(&edit.after).into_iter();
        let Some((_, mistake)) = lost.find(|(file, _)| !known.contains(file)) else {
            return Ok(());
        };
        self.media.keep_only_in_force();
        Err(mistake)
    }

    /// Puts `earlier` in the file's place, or else the last good file. Returns what to tell the
    /// engine, and where the present file was kept if it had to be.
    pub fn restore(
        &mut self,
        earlier: Option<&ConfigFile>,
    ) -> Result<(Vec<Command>, Option<PathBuf>), Fault> {
        let Settings {
            config,
            file,
            catalogue,
        } = Settings::clone(&self.settings);
        if let Some(earlier) = earlier {
            let loaded =
                Settings::of(earlier.clone(), &catalogue)?.load_media_after(None, &self.media);
            loaded.inspect_err(|_| self.media.keep_only_in_force())?;
        }
        let kept = restore(earlier.unwrap_or(&file), &file)?;
        self.seen = self.read();
        let mut news = self.take_seen();
        if earlier.is_some() {
            return Ok((
                [Command::DiscardUnsaved].into_iter().chain(news).collect(),
                kept,
            ));
        }
        // The last good file lacks what has been saved into a refused one.
        if let Some(Command::FileChanged(Ok(taken))) = &mut news
            && self.write(config.clone()).is_ok()
        {
            *taken = config.into();
        }
        Ok((news.into_iter().collect(), kept))
    }

    fn read(&self) -> Contents {
        let path = &self.settings.file.path;
        match path.try_exists() {
            Ok(false) => Some(Ok(ConfigFile::from_bytes(path, b""))),
            _ => path.is_file().then(|| ConfigFile::read(path)),
        }
    }

    /// Accepts or refuses what the last poll found. Returns no command if a retry ends as before.
    fn take_seen(&mut self) -> Option<Command> {
        let is_new_file = std::mem::replace(&mut self.known, self.seen.clone()) != self.seen;
        let last_good = Some(&self.settings.file);
        let checked = self.seen.clone()?.and_then(|file| {
            let settings = Settings::after(last_good, file, &self.settings.catalogue)?;
            Ok((settings.load_media_after(last_good, &self.media)?, settings))
        });
        let was_refused = self.refusal.clone();
        self.set_refusal(checked.as_ref().err().cloned());
        let (lost, mut settings) = match checked {
            Ok(checked) => checked,
            Err(_) if self.refusal == was_refused => return None,
            Err(fault) => return Some(Command::FileChanged(Err(fault))),
        };
        if !is_new_file && was_refused.is_none() && lost == self.lost {
            return None;
        }
        log::info!("{}: the edit applies", settings.file.path.display());
        settings.log_remarks(self.media.track_beat(&settings.config));
        self.flags.apply(&mut settings.config);
        self.settings = settings.into();
        self.set_lost(lost);
        self.keep_copy();
        Some(Command::FileChanged(Ok(self
            .settings
            .config
            .clone()
            .into())))
    }

    pub fn log_remarks(&self) {
        (self.settings).log_remarks(self.media.track_beat(&self.settings.config));
    }

    fn write(&mut self, after: Config) -> Result<(), Fault> {
        let Settings { config, file, .. } = &*self.settings;
        if after == *config {
            return Ok(());
        }
        // What only a flag has set stays out of the file, unless the change builds on it.
        let in_file = file.config()?;
        let mut unflagged = merge(config, &after, &in_file);
        let plain = unflagged.clone();
        self.flags.apply(&mut unflagged);
        let names_other_files = MediaFile::all_in(config) != MediaFile::all_in(&after);
        let is_own = match unflagged == after {
            true => self.patch(&in_file, &plain),
            false => self.patch(&config.clone(), &after),
        }?;
        Arc::make_mut(&mut self.settings).config = after;
        if is_own {
            if names_other_files {
                self.set_lost(self.settings.load_media(&self.media));
            }
            self.log_remarks();
            self.keep_copy();
        }
        Ok(())
    }

    /// Writes down the ids that the drums have kept through an edit which did not state them.
    fn save_ids(&mut self) -> Result<(), Fault> {
        let written = self.settings.file.config()?;
        let mut with_ids = written.clone();
        for (station, kept) in (with_ids.stations.iter_mut()).zip(&self.settings.config.stations) {
            station.id = kept.id;
        }
        if with_ids == written {
            return Ok(());
        }
        log::info!(
            "each station gets an id in the config, so that it keeps its colour and figures"
        );
        self.patch(&written, &with_ids)?;
        (self.remember)(&self.settings.file)
    }

    /// Writes a change into the file, and returns whether the result is the new last good file.
    /// One that also holds a refused or an unread edit is not, and the next poll checks it.
    fn patch(&mut self, before: &Config, after: &Config) -> Result<bool, Fault> {
        let is_own = self.refusal.is_none() && self.read() == self.known;
        let written = save_changes(&self.settings.file, before, after)?;
        if is_own {
            self.known = Some(Ok(written.clone()));
            self.seen = self.known.clone();
            Arc::make_mut(&mut self.settings).file = written;
        }
        Ok(is_own)
    }
}
