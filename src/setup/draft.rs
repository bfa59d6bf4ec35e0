//! The settings as the pages have them: checked, tried out at once, and saved a moment later.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::undo::{UndoDirection, UndoHistory};
use crate::config::{Config, ConfigFile, Mistake, restore, save_changes};
use crate::devices::speakers::{read_drum, read_track};
use crate::model::{Fault, Micros};
use crate::show::Settings;
use crate::stage::{Stage, read_logo};
use crate::upkeep::Alarm;
use crate::world::World;

const SAVE_AFTER: Micros = Micros::from_millis(800);
const RETRY_AFTER: Micros = Micros::from_millis(5000);
/// All that a fader does elsewhere is one step.
const FADER: u64 = u64::MAX;

pub struct Draft {
    /// What the pages edit.
    pub config: Config,
    /// The last that passed its checks.
    pub accepted: Config,
    /// Why the last change was taken back.
    pub refusal: Option<Mistake>,
    pub save_fault: Option<Fault>,
    /// What the file holds.
    saved: Config,
    /// The file as the show last read it.
    settings: Arc<Settings>,
    /// They are new, and the draft has yet to take them up.
    has_news: bool,
    /// The file's next change is only our own coming back, and so is no step to undo.
    awaits_own_save: bool,
    steps: UndoHistory,
    save_at: Option<Micros>,
    save_alarm: Rc<Alarm>,
}

impl Draft {
    pub fn of(
        in_force: &Config,
        settings: &Arc<Settings>,
        save_alarm: Rc<Alarm>,
        mut steps: UndoHistory,
    ) -> Self {
        steps.resume(in_force);
        Self {
            config: in_force.clone(),
            accepted: in_force.clone(),
            refusal: None,
            save_fault: None,
            saved: settings.config.clone(),
            settings: Arc::clone(settings),
            has_news: false,
            awaits_own_save: false,
            steps,
            save_at: None,
            save_alarm,
        }
    }

    /// Takes up edits of the file, and the volume: that is a control, which the show saves by itself.
    pub fn follow(&mut self, settings: &Arc<Settings>, volume: f32) {
        self.has_news |= !Arc::ptr_eq(&self.settings, settings);
        self.settings = Arc::clone(settings);
        // A change that is about to be saved comes back with the file's own edits. So does one
        // that was saved while the show was still reading the one before.
        let is_present =
            || ConfigFile::read(&settings.file.path).is_ok_and(|it| it.text == settings.file.text);
        if self.save_at.is_none() && std::mem::take(&mut self.has_news) && is_present() {
            let is_own = std::mem::take(&mut self.awaits_own_save);
            if settings.config != self.saved {
                let before = self.take_up_the_file();
                if !is_own && before != self.accepted {
                    self.steps.note_change(before, None);
                }
            }
        }
        if self.accepted.sound.volume != volume {
            self.steps.note_change(self.accepted.clone(), Some(FADER));
        }
        for config in [&mut self.config, &mut self.accepted, &mut self.saved] {
            config.sound.volume = volume;
        }
    }

    /// Returns what was accepted before.
    fn take_up_the_file(&mut self) -> Config {
        (self.saved, self.config) = (self.settings.config.clone(), self.settings.config.clone());
        std::mem::replace(&mut self.accepted, self.saved.clone())
    }

    /// Accepts what has changed or takes it back, and saves when the time has come. While the
    /// technician `is_holding` something, a change that would stall the picture waits.
    /// Returns whether a change was refused.
    pub fn settle(&mut self, now: Micros, gesture: u64, is_holding: bool) -> bool {
        let mut is_refused = false;
        if self.config != self.accepted && !(is_holding && self.would_stall()) {
            match self.accept(now) {
                Some(before) => self.steps.note_change(before, Some(gesture)),
                None => is_refused = true,
            }
        }
        if !is_holding && self.save_at.is_some_and(|time| time <= now) {
            self.save();
            self.save_at = self.save_fault.is_some().then_some(now + RETRY_AFTER);
        }
        is_refused
    }

    pub fn into_steps(mut self) -> UndoHistory {
        self.steps.pause(self.accepted);
        self.steps
    }

    pub fn can_step(&self, way: UndoDirection) -> bool {
        self.steps.lead(way, &self.accepted)
    }

    pub fn step(&mut self, way: UndoDirection, now: Micros) {
        if let Some(config) = self.steps.take(way, &self.accepted) {
            self.config = config.clone();
            match self.accept(now) {
                Some(before) => self.steps.note_step(way, before),
                // Its logo or track may be back at the next try.
                None => self.steps.push(way, config),
            }
        }
    }

    /// Writes `earlier` over the file, which the show then reads like any edit. Returns where the
    /// present file was kept, if it had to be.
    pub fn go_back_to(&mut self, earlier: &ConfigFile) -> Result<Option<PathBuf>, Fault> {
        Settings::of(earlier.clone(), &self.settings.catalogue)?;
        let kept = restore(earlier, &self.settings.file)?;
        (self.save_at, self.refusal, self.awaits_own_save) = (None, None, true);
        self.note_saving(None);
        let before = self.take_up_the_file();
        self.steps.note_change(before, None);
        Ok(kept)
    }

    /// Replaces a file that has a mistake with what is on the screen.
    pub fn mend_the_file(&mut self) -> Result<Option<PathBuf>, Fault> {
        let last_good = &self.settings.file;
        let kept = restore(last_good, last_good)?;
        self.saved = self.settings.config.clone();
        self.save();
        Ok(kept)
    }

    pub fn is_saving(&self) -> bool {
        self.save_at.is_some()
    }

    pub fn save(&mut self) {
        self.save_at = None;
        if self.saved == self.accepted {
            return self.note_saving(None);
        }
        self.note_saving(save_changes(&self.settings.file, &self.saved, &self.accepted).err());
        if self.save_fault.is_none() {
            (self.saved, self.awaits_own_save) = (self.accepted.clone(), true);
        }
    }

    fn note_saving(&mut self, fault: Option<Fault>) {
        self.save_alarm.set(fault.iter().cloned().collect());
        self.save_fault = fault;
    }

    /// Returns what was accepted before, or `None` if the change is refused.
    fn accept(&mut self, now: Micros) -> Option<Config> {
        self.refusal = self.check().err();
        if self.refusal.is_some() {
            self.config = self.accepted.clone();
            return None;
        }
        self.config.spell_plainly();
        self.saved.sound.volume = self.config.sound.volume;
        self.save_at = Some(now + SAVE_AFTER);
        Some(std::mem::replace(&mut self.accepted, self.config.clone()))
    }

    fn would_stall(&self) -> bool {
        self.is_world_new() || self.is_track_new()
    }

    fn is_world_new(&self) -> bool {
        let (old, new) = (&self.accepted, &self.config);
        Stage::is_outdated_by(old, new) || World::is_restarted_by(old, new)
    }

    fn is_track_new(&self) -> bool {
        let [old, new] = [&self.accepted.music, &self.config.music]
            .map(|it| (it.source, &it.track, it.bpm, it.first_beat_seconds));
        old != new
    }

    /// A file that cannot be used must not be saved. The show reads it again once it is.
    fn check(&self) -> Result<(), Mistake> {
        let (old, new) = (&self.accepted, &self.config);
        new.check()?;
        if self.is_world_new() {
            Settings::parts_agree(new, &self.settings.catalogue)?;
        }
        if self.is_track_new() {
            read_track(&new.music)?;
        }
        if old.picture.logo != new.picture.logo {
            read_logo(&new.picture.logo)?;
        }
        for (index, station) in new.stations.iter().enumerate() {
            let is_new = old.stations.iter().all(|it| it.drum != station.drum);
            if let Some(path) = station.drum.path().filter(|_| is_new) {
                read_drum(path, index)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::View;
    use crate::scoring::Catalogue;
    use crate::upkeep::Faults;

    const START: &str = "# Hall 3\n[crowd]\npeople = 5\n";

    struct Desk {
        draft: Draft,
        folder: tempfile::TempDir,
    }

    impl Desk {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("hall.toml"), START).unwrap();
            let settings = Self::settings(&folder);
            let alarm = Rc::new(Faults::default().quiet_alarm());
            Self {
                draft: Draft::of(&settings.config, &settings, alarm, UndoHistory::default()),
                folder,
            }
        }

        fn settings(folder: &tempfile::TempDir) -> Arc<Settings> {
            let file = ConfigFile::read(&folder.path().join("hall.toml")).unwrap();
            Arc::new(Settings::of(file, &Catalogue::with(&[]).unwrap()).unwrap())
        }

        fn change(&mut self, gesture: u64, change: impl FnOnce(&mut Config)) {
            change(&mut self.draft.config);
            self.draft.settle(Micros::ZERO, gesture, false);
        }

        /// What the file says, once it is saved and the show has read it.
        fn read_back(&mut self) -> Config {
            self.draft.save();
            let settings = Self::settings(&self.folder);
            self.draft.follow(&settings, 0.8);
            settings.config.clone()
        }

        fn step(&mut self, way: UndoDirection) -> Config {
            self.draft.step(way, Micros::ZERO);
            self.read_back()
        }

        fn text_of(&self, name: &str) -> String {
            std::fs::read_to_string(self.folder.path().join(name)).unwrap()
        }
    }

    #[test]
    fn each_gesture_is_one_step_that_the_file_takes_back_and_forth() {
        let mut desk = Desk::new();
        let first = desk.read_back();
        desk.change(1, |it| it.picture.caption = vec!["Sp".to_owned()]);
        desk.change(1, |it| {
            it.picture.caption = vec!["Spiel".to_owned(), "Play".to_owned()]
        });
        let second = desk.read_back();
        desk.change(2, |it| it.lay_out(View::Table));
        let third = desk.read_back();
        assert_eq!(third.stations[0].at.to_array(), [0.0, -10.5]);
        desk.change(3, |it| it.stations[0].at = it.stations[1].at);
        assert_eq!(desk.draft.refusal.as_ref().unwrap().key, "stations[1].at");
        assert_eq!(
            [
                desk.step(UndoDirection::Back),
                desk.step(UndoDirection::Back)
            ],
            [second.clone(), first]
        );
        assert!(!desk.draft.can_step(UndoDirection::Back));
        assert_eq!(
            [
                desk.step(UndoDirection::Forward),
                desk.step(UndoDirection::Forward)
            ],
            [second, third]
        );
    }

    #[test]
    fn a_late_reading_rolls_nothing_back_and_an_edit_during_a_change_is_not_lost() {
        let mut desk = Desk::new();
        desk.change(1, |it| it.picture.calm = true);
        desk.draft.save();
        let late = Desk::settings(&desk.folder);
        desk.change(2, |it| it.crowd.people = 6);
        desk.draft.save();
        desk.draft.follow(&late, 0.8);
        assert_eq!(desk.draft.accepted.crowd.people, 6);

        desk.change(3, |it| it.guide.enabled = false);
        let edited = desk.text_of("hall.toml").replace("= 6", "= 7");
        std::fs::write(desk.folder.path().join("hall.toml"), edited).unwrap();
        let edit = Desk::settings(&desk.folder);
        desk.draft.follow(&edit, 0.8);
        desk.draft.step(UndoDirection::Back, Micros::ZERO);
        desk.draft.save();
        desk.draft.follow(&edit, 0.8);
        assert_eq!(desk.draft.accepted, edit.config);
    }

    #[test]
    fn a_broken_file_is_kept_aside_and_gives_way_to_the_screen_or_to_earlier_settings() {
        let mut desk = Desk::new();
        let path = desk.folder.path().join("hall.toml");
        std::fs::write(&path, "people = = 7").unwrap();
        desk.change(1, |it| it.picture.calm = true);
        desk.draft.save();
        assert!(desk.draft.save_fault.is_some());
        desk.draft.mend_the_file().unwrap();
        let mended = desk.read_back();
        assert!(mended.picture.calm && mended.crowd.people == 5 && desk.draft.save_fault.is_none());

        std::fs::write(&path, "[crowd").unwrap();
        desk.draft
            .go_back_to(&ConfigFile::from_bytes(&path, START.as_bytes()))
            .unwrap();
        assert!(!desk.read_back().picture.calm);
        let texts = ["hall.1.toml", "hall.2.toml", "hall.toml"].map(|name| desk.text_of(name));
        assert_eq!(texts, ["people = = 7", "[crowd", START]);
        assert_eq!(desk.step(UndoDirection::Back), mended);
    }
}
