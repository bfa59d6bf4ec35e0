//! An engine and a config store on virtual time, with a real file and no thread.

use std::cell::{Cell, RefCell};

use jiff::Timestamp;
use tempfile::TempDir;

use super::*;
use crate::engine::{Effect, Engine, EngineSetup, EngineStatus, Event, Now};
use crate::model::{Control, Micros, StationId};
use crate::scoring::Catalogue;
use crate::show::live::{ConfigRequest, ShowLink};

pub struct TestShow {
    folder: TempDir,
    engine: RefCell<Engine>,
    store: RefCell<ConfigStore>,
    time: Cell<Micros>,
    /// The requests that wait for a stalled config thread.
    stalled: RefCell<Option<Vec<ConfigRequest>>>,
    /// Whether each edit of the file was applied.
    edits: RefCell<Vec<bool>>,
    saves: Cell<usize>,
}

impl ShowLink for TestShow {
    fn send(&self, command: Command) {
        self.engine.borrow_mut().obey(command, self.now());
        self.carry_out_effects();
    }

    fn ask(&self, request: ConfigRequest) {
        if let Some(waiting) = &mut *self.stalled.borrow_mut() {
            return waiting.push(request);
        }
        let news = request.serve(&mut self.store.borrow_mut());
        news.into_iter().for_each(|command| self.send(command));
    }
}

impl TestShow {
    pub fn with(text: &str) -> Self {
        Self::with_flags(text, FlagOverrides::default())
    }

    fn with_flags(text: &str, flags: FlagOverrides) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hall.toml");
        std::fs::write(&path, text).unwrap();
        let file = ConfigFile::read(&path).unwrap();
        let settings = Settings::of(file, &Catalogue::with(&[]).unwrap()).unwrap();
        let mut store =
            ConfigStore::new(settings, MediaCache::default(), flags, &Faults::default());
        store.remember = |_| Ok(());
        let engine = Engine::new(EngineSetup {
            config: store.settings.config.clone().into(),
            seed: 1,
            start: at(Micros::ZERO),
            overrides: Default::default(),
            roost: Default::default(),
            season: String::new(),
            is_demo: false,
            has_scene: false,
        });
        Self {
            folder,
            engine: engine.into(),
            store: store.into(),
            time: Cell::default(),
            stalled: RefCell::default(),
            edits: RefCell::default(),
            saves: Cell::default(),
        }
    }

    pub fn pass(&self, seconds: f64) {
        for _ in 0..(seconds * 5.0).round() as u32 {
            self.time.update(|time| time + Micros::from_millis(200));
            let news = self.store.borrow_mut().poll(false);
            news.into_iter().for_each(|command| self.send(command));
            self.engine.borrow_mut().tick(self.now());
            self.carry_out_effects();
        }
    }

    pub fn stall_the_config_thread(&self) {
        self.stalled.replace(Some(Vec::new()));
    }

    pub fn resume_the_config_thread(&self) {
        self.stalled
            .take()
            .into_iter()
            .flatten()
            .for_each(|request| self.ask(request));
    }

    pub fn hold_back_the_next_save(&self) -> ConfigRequest {
        self.stall_the_config_thread();
        self.pass(1.0);
        self.stalled.take().unwrap().pop().unwrap()
    }

    pub fn status(&self) -> EngineStatus {
        self.engine.borrow().status(self.now())
    }

    pub fn config(&self) -> Arc<Config> {
        self.status().config
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, text: &str) {
        std::fs::write(self.path("hall.toml"), text).unwrap();
    }

    pub fn write_tone(&self, name: &str, hz: f32) -> PathBuf {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: 8000,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut file = hound::WavWriter::create(self.path(name), spec).unwrap();
        for n in 0..8000 + hz as u32 {
            file.write_sample((n as f32 * hz / 1273.0).sin() / 2.0)
                .unwrap();
        }
        self.path(name)
    }

    pub fn text_of(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn in_the_file(&self) -> Config {
        ConfigFile::read(&self.path("hall.toml"))
            .unwrap()
            .config()
            .unwrap()
    }

    fn control(&self, control: Control) {
        self.send(Command::Control(control));
    }

    fn now(&self) -> Now {
        at(self.time.get())
    }

    fn carry_out_effects(&self) {
        let effects: Vec<_> = self.engine.borrow_mut().take_effects().collect();
        for effect in effects {
            match effect {
                Effect::SaveConfig(edit) => {
                    self.saves.update(|count| count + 1);
                    self.ask(ConfigRequest::Save(edit));
                }
                Effect::Trace(_, Event::Config { applied, .. }) => {
                    self.edits.borrow_mut().push(applied)
                }
                _ => {}
            }
        }
    }
}

fn at(time: Micros) -> Now {
    let wall_clock = Timestamp::UNIX_EPOCH;
    Now { time, wall_clock }
}

#[test]
fn a_fader_is_saved_once_when_it_rests_and_the_save_is_not_read_back_as_an_edit() {
    let show = TestShow::with("# Hall 3\nsound.volume = 0.9 # loud\n");
    for volume in [0.7, 0.5, 0.25] {
        show.control(Control::Volume(volume));
        assert_eq!(show.config().sound.volume, volume);
        show.pass(0.4);
    }
    assert!(show.status().is_saving && show.saves.get() == 0);
    show.pass(30.0);
    assert_eq!(
        show.text_of("hall.toml"),
        "# Hall 3\nsound.volume = 0.25 # loud\n"
    );
    assert_eq!((show.saves.get(), show.edits.take()), (1, vec![]));
    assert!(!show.status().is_saving);
}

#[test]
fn an_edit_that_crosses_a_save_loses_neither_change() {
    for is_read_first in [false, true] {
        let show = TestShow::with("crowd.people = 5\n");
        show.control(Control::InPlay(StationId::from_index(1), false));
        let save = show.hold_back_the_next_save();
        show.write("crowd.people = 7\n");
        show.pass(if is_read_first { 1.0 } else { 0.0 });
        show.control(Control::Volume(0.25));
        show.ask(save);
        show.pass(1.0);
        let file = show.in_the_file();
        assert!(
            file.crowd.people == 7 && file.stations[1].out_of_play && file.sound.volume == 0.25
        );
        assert_eq!((&*show.config(), show.edits.take()), (&file, vec![true]));
    }
}

#[test]
fn a_control_holds_while_the_file_is_broken_and_is_saved_when_it_is_mended_unless_that_sets_it() {
    for (mended, volume) in [("crowd.people = 6", 0.25), ("sound.volume = 0.5", 0.5)] {
        let show = TestShow::with("crowd.people = 5");
        show.write("crowd.people = = 6");
        show.pass(1.0);
        show.control(Control::Volume(0.25));
        show.pass(12.0);
        assert_eq!((show.saves.get(), show.config().sound.volume), (3, 0.25));
        assert!(show.status().save_fault.is_some());
        show.write(mended);
        show.pass(1.0);
        assert_eq!(
            [show.in_the_file().sound.volume, show.config().sound.volume],
            [volume; 2]
        );
        assert_eq!(
            (show.status().save_fault, show.edits.take()),
            (None, vec![false, true])
        );
    }
}

#[test]
fn the_end_of_the_show_saves_what_has_not_rested_yet() {
    let show = TestShow::with("");
    show.control(Control::Volume(0.5));
    let save = show.hold_back_the_next_save();
    show.control(Control::InPlay(StationId::from_index(0), false));
    show.stall_the_config_thread();
    show.ask(save);
    show.engine.borrow_mut().finish();
    show.carry_out_effects();
    for request in show.stalled.take().unwrap() {
        request.serve(&mut show.store.borrow_mut());
    }
    let file = show.in_the_file();
    assert!(file.sound.volume == 0.5 && file.stations[0].out_of_play);
}

#[test]
fn a_control_does_not_write_the_flags_into_the_file() {
    let (fullscreen, kiosk, mic) = (Some(true), true, true);
    let show = TestShow::with_flags(
        "",
        FlagOverrides {
            fullscreen,
            kiosk,
            mic,
        },
    );
    show.control(Control::InPlay(StationId::from_index(0), false));
    show.pass(1.0);
    let mut expected = Config::default();
    expected.stations[0].out_of_play = true;
    assert_eq!(show.in_the_file(), expected);
    assert!(
        show.config().stations.iter().any(|it| it.mic.is_some()) && show.config().kiosk.enabled
    );
}

#[test]
fn a_track_is_decoded_again_only_when_it_has_changed_and_is_let_go_when_it_is_not_named() {
    let show = TestShow::with("");
    let track = || {
        let media = show.store.borrow().media.put_in_force(&show.config());
        media.recordings.tracks[0].as_ref().map(Arc::downgrade)
    };
    let edit = |text: &str| {
        show.write(text);
        show.pass(1.0);
    };
    show.write_tone("a.wav", 440.0);
    edit("music.track = 'a.wav'");
    let first = track().unwrap();
    show.control(Control::Volume(0.5));
    show.pass(1.0);
    edit("music.track = 'a.wav'\ncrowd.people = 3");
    assert!(track().unwrap().ptr_eq(&first));

    show.write_tone("a.wav", 330.0);
    edit("music.track = 'a.wav'");
    let second = track().unwrap();
    assert_eq!((first.strong_count(), second.strong_count()), (0, 1));
    edit("version = 1");
    assert!(track().is_none() && second.strong_count() == 0);
    assert_eq!(show.edits.take(), [true; 4]);
}

#[test]
fn an_edit_that_comes_just_before_a_save_is_still_checked_and_applied() {
    let show = TestShow::with("crowd.people = 5\n");
    show.control(Control::Volume(0.25));
    let ConfigRequest::Save(save) = show.hold_back_the_next_save() else {
        panic!("only a save was due");
    };
    show.write("crowd.people = 7\n");
    let saved = show.store.borrow_mut().save(&save);
    show.send(saved);
    show.pass(1.0);
    assert_eq!(
        (show.config().crowd.people, show.config().sound.volume),
        (7, 0.25)
    );
}

#[test]
fn mending_a_refused_file_keeps_what_was_saved_into_it() {
    let show = TestShow::with("crowd.people = 5\n");
    show.write("crowd.people = 7\npicture.logo = 'none.png'\n");
    show.pass(1.0);
    show.control(Control::Volume(0.25));
    show.pass(2.0);
    show.ask(ConfigRequest::Restore(
        None,
        crossbeam_channel::bounded(1).0,
    ));
    show.pass(1.0);
    let file = show.in_the_file();
    assert_eq!((file.crowd.people, file.sound.volume), (5, 0.25));
    assert_eq!(*show.config(), file);
}

#[test]
fn a_save_does_not_let_go_of_a_track_that_was_decoded_for_the_set_up_screen() {
    let show = TestShow::with("");
    show.control(Control::Volume(0.25));
    let save = show.hold_back_the_next_save();
    let mut after = Config::clone(&show.config());
    (after.music.source, after.music.track) = (
        crate::config::MusicSource::Track,
        show.write_tone("a.wav", 440.0),
    );
    let (before, after) = (show.config(), Arc::new(after));
    let edit = Edit {
        before,
        after: Arc::clone(&after),
    };
    show.store.borrow().load_media(&edit).unwrap();
    show.ask(save);
    assert!(
        show.store
            .borrow()
            .media
            .put_in_force(&after)
            .recordings
            .tracks[0]
            .is_some()
    );
}
