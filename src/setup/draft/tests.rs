use super::*;
use crate::config::{ConfigFile, View};
use crate::model::Control;
use crate::show::live::TestShow;

const START: &str = "# Hall 3\n[crowd]\npeople = 5\n";

struct Screen {
    draft: Draft,
    show: TestShow,
}

impl Screen {
    fn open() -> Self {
        let show = TestShow::with(START);
        let catalogue = Catalogue::with(&[]).unwrap();
        let draft = Draft::new(&show.config(), &catalogue, UndoHistory::default());
        Self { draft, show }
    }

    fn change(&mut self, gesture: u64, change: impl FnOnce(&mut Config)) {
        change(&mut self.draft.config);
        self.draft.settle(gesture, false, &self.show);
    }

    /// What the file says a second later, which the screen then says too.
    fn saved(&mut self) -> Config {
        self.show.pass(1.0);
        self.draft.follow(&self.show.config());
        assert_eq!(self.draft.accepted, self.show.in_the_file());
        self.show.in_the_file()
    }

    fn step(&mut self, direction: UndoDirection) -> Config {
        self.draft.step(direction, &self.show);
        self.saved()
    }

    fn restore(&self, text: Option<&str>) {
        let earlier =
            text.map(|it| ConfigFile::from_bytes(&self.show.path("hall.toml"), it.as_bytes()));
        let (answer, answered) = bounded(1);
        self.show.ask(ConfigRequest::Restore(earlier, answer));
        answered.recv().unwrap().unwrap();
    }
}

#[test]
fn each_gesture_is_one_step_that_the_file_takes_back_and_forth() {
    use UndoDirection::{Back, Forward};
    let mut screen = Screen::open();
    let first = screen.saved();
    screen.change(1, |it| it.picture.caption = vec!["Sp".to_owned()]);
    screen.change(1, |it| {
        it.picture.caption = vec!["Spiel".to_owned(), "Play".to_owned()]
    });
    let second = screen.saved();
    screen.change(2, |it| it.lay_out(View::Table, crate::config::USUAL_ASPECT));
    let third = screen.saved();
    assert_eq!(third.stations[0].at.to_array(), [0.0, -10.5]);
    screen.change(3, |it| it.stations[0].at = it.stations[1].at);
    assert_eq!(screen.draft.refusal.as_ref().unwrap().key, "stations[1].at");
    assert_eq!(
        [screen.step(Back), screen.step(Back)],
        [second.clone(), first]
    );
    assert!(!screen.draft.can_step(Back));
    assert_eq!(
        [screen.step(Forward), screen.step(Forward)],
        [second, third]
    );
}

#[test]
fn a_late_save_rolls_nothing_back_and_an_edit_during_a_change_is_not_lost() {
    let mut screen = Screen::open();
    screen.change(1, |it| it.picture.calm = true);
    let late = screen.show.hold_back_the_next_save();
    screen.change(2, |it| it.crowd.people = 6);
    screen.show.ask(late);
    screen.draft.follow(&screen.show.config());
    assert_eq!(screen.draft.accepted.crowd.people, 6);
    screen.saved();

    screen.change(3, |it| it.guide.enabled = false);
    let edited = screen.show.text_of("hall.toml").replace("= 6", "= 7");
    screen.show.write(&edited);
    screen.draft.step(UndoDirection::Back, &screen.show);
    let saved = screen.saved();
    assert!(saved.guide.enabled && saved.picture.calm && saved.crowd.people == 7);
}

#[test]
fn all_that_a_fader_does_elsewhere_is_one_step() {
    let mut screen = Screen::open();
    let first = screen.saved();
    for volume in [0.5, 0.4, 0.3] {
        screen.show.send(Command::Control(Control::Volume(volume)));
        assert_eq!(screen.saved().sound.volume, volume);
    }
    assert_eq!(screen.step(UndoDirection::Back), first);
}

#[test]
fn a_broken_file_is_kept_aside_and_gives_way_to_the_screen_or_to_earlier_settings() {
    let mut screen = Screen::open();
    screen.show.write("people = = 7");
    screen.change(1, |it| it.picture.calm = true);
    screen.show.pass(1.0);
    assert!(screen.show.status().save_fault.is_some());
    screen.restore(None);
    let mended = screen.saved();
    assert!(mended.picture.calm && mended.crowd.people == 5);
    assert!(screen.show.status().save_fault.is_none());

    screen.show.write("[crowd");
    screen.restore(Some(START));
    assert!(!screen.saved().picture.calm);
    let texts = ["hall.1.toml", "hall.2.toml", "hall.toml"].map(|name| screen.show.text_of(name));
    assert_eq!(texts, ["people = = 7", "[crowd", START]);
    assert_eq!(screen.step(UndoDirection::Back), mended);
}

#[test]
fn a_new_file_applies_only_once_it_is_decoded_even_if_the_screen_closes_first() {
    let mut screen = Screen::open();
    let gong = screen.show.write_tone("gong.wav", 440.0);
    screen.change(1, |it| it.picture.logo = gong.clone());
    assert_eq!(screen.draft.refusal.as_ref().unwrap().key, "picture.logo");
    assert_eq!(screen.saved().picture.logo.as_os_str(), "");

    screen.show.stall_the_config_thread();
    screen.change(2, |it| {
        it.stations[0].drum = crate::config::DrumChoice::Own(gong.clone())
    });
    assert!(screen.draft.is_loading() && screen.show.config().stations[0].drum.path().is_none());
    screen.draft.close(2, &screen.show);
    screen.show.resume_the_config_thread();
    screen.show.pass(1.0);
    assert_eq!(
        screen.show.in_the_file().stations[0].drum.path(),
        Some(&*gong)
    );
}
