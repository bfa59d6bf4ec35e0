//! The engine on virtual time: commands and strokes go in, and the effects are read.

use jiff::SignedDuration;

use super::*;
use crate::model::{Performer, Rating, Source, StationId};
use crate::music::{Feed, Mixer};
use crate::patchbay::{Input, Patchbay};

const HOURS: &str = "hours = { time_zone = 'UTC', open = [{ from = '10:00', to = '17:00' }] }";
const STATION: StationId = StationId::from_index(0);

struct Host {
    engine: Engine,
    now: Now,
}

impl Host {
    fn start(text: &str, clock: &str, overrides: StaffOverrides) -> Self {
        Self::with_roost(text, clock, overrides, SavedRoost::default())
    }

    fn with_roost(text: &str, clock: &str, overrides: StaffOverrides, roost: SavedRoost) -> Self {
        let now = Now {
            time: Micros::ZERO,
            wall_clock: format!("2027-03-01T{clock}Z").parse().unwrap(),
        };
        let engine = Engine::new(EngineSetup {
            config: Config::with(text).into(),
            seed: 1,
            start: now,
            overrides,
            roost,
            season: String::new(),
            is_demo: false,
            has_scene: false,
        });
        Self { engine, now }
    }

    fn with(text: &str, clock: &str) -> Self {
        Self::start(text, clock, StaffOverrides::default())
    }

    fn obey(&mut self, command: Command) -> Vec<Effect> {
        self.engine.obey(command, self.now);
        self.engine.take_effects().collect()
    }

    /// Lets both clocks run, without stepping the world.
    fn wait(&mut self, minutes: i64) -> Vec<Effect> {
        for _ in 0..minutes {
            self.now.time += Micros::from_millis(60_000);
            self.now.wall_clock += SignedDuration::from_mins(1);
            self.engine.tick(self.now);
        }
        self.engine.take_effects().collect()
    }

    /// Plays one stroke through a patchbay, and lets the world hear it.
    fn strike(&mut self, source: Source) -> Vec<Effect> {
        let input = Input::Stroke(Stroke {
            time: self.engine.world().time(),
            station: STATION,
            note: 38,
            velocity: 90,
            source,
        });
        let mut patchbay = Patchbay::new(self.engine.config(), &[]);
        (self.engine).on_input(&Routed::through(
            &mut patchbay,
            input,
            self.engine.is_open(),
        ));
        self.engine.hear_all();
        self.engine.take_effects().collect()
    }

    /// Steps under a judge who goes on praising the crowd, as one whose verdict is late would.
    fn step(&mut self) -> Vec<Effect> {
        let mut ratings = Ratings::silent(Micros::ZERO, 96.0);
        ratings.time = self.engine.next_step_time();
        (ratings.stations[0].merit, ratings.stations[0].performer) = (0.9, Performer::Crowd);
        self.engine.on_ratings(ratings);
        self.engine.step();
        self.engine.take_effects().collect()
    }
}

/// Each change of whether the show is open, and whether it is muted.
fn gates(effects: &[Effect]) -> Vec<(bool, bool)> {
    let gate = |effect: &Effect| match *effect {
        Effect::Gate { is_open, is_muted } => Some((is_open, is_muted)),
        _ => None,
    };
    effects.iter().filter_map(gate).collect()
}

/// Who played each stroke that the judge is told of. `None` dismisses the stand-ins.
fn judged(effects: &[Effect]) -> Vec<Option<Performer>> {
    let performer = |effect: &Effect| match effect {
        Effect::Judge(JudgeInput::Stroke(stroke)) => Some(Some(stroke.performer())),
        Effect::Judge(JudgeInput::StandInsDismissed) => Some(None),
        _ => None,
    };
    effects.iter().filter_map(performer).collect()
}

/// Whether each recorded stroke is also counted.
fn counted(effects: &[Effect]) -> Vec<bool> {
    let is_counted = |effect: &Effect| match *effect {
        Effect::Record(Record::Stroke { is_counted, .. }) => Some(is_counted),
        _ => None,
    };
    effects.iter().filter_map(is_counted).collect()
}

fn configs(effects: Vec<Effect>) -> Vec<Arc<Config>> {
    let config = |effect| match effect {
        Effect::Reconfigure(config) => Some(config),
        _ => None,
    };
    effects.into_iter().filter_map(config).collect()
}

#[test]
fn the_show_opens_and_closes_by_the_hours_and_hears_nobody_while_closed() {
    let mut host = Host::with(HOURS, "09:00:00");
    assert_eq!(gates(&host.wait(59)), [(false, false)]);
    assert!(host.strike(Source::Midi).is_empty());
    assert_eq!(gates(&host.wait(1)), [(true, false)]);
    assert_eq!(counted(&host.strike(Source::Midi)), [true]);
    assert_eq!(gates(&host.wait(7 * 60 - 1)), []);
    assert_eq!(gates(&host.wait(1)), [(false, false)]);
}

#[test]
fn a_mute_outlasts_a_restart_and_ends_at_closing_time() {
    let mut host = Host::with(HOURS, "15:00:00");
    let effects = host.obey(Command::Control(Override::Mute(true).into()));
    assert_eq!(gates(&effects), [(true, true)]);
    let kept = effects.iter().find_map(|effect| match effect {
        Effect::SaveOverrides(overrides) => Some(overrides.clone()),
        _ => None,
    });

    let mut host = Host::start(HOURS, "16:00:00", kept.unwrap());
    assert!(host.engine.is_muted());
    let words = host.engine.status(host.now).overruled;
    assert_eq!(words.as_deref(), Some("Muted until 17:00"));
    assert_eq!(gates(&host.wait(59)), [(true, true)]);
    assert_eq!(gates(&host.wait(1)), [(false, false)]);
}

#[test]
fn a_show_that_is_sent_to_sleep_opens_as_usual_the_next_morning() {
    let mut host = Host::with(HOURS, "16:00:00");
    assert_eq!(
        gates(&host.obey(Command::Control(Override::Open(false).into()))),
        [(false, false)]
    );
    assert_eq!(gates(&host.wait(18 * 60 - 1)), []);
    assert_eq!(gates(&host.wait(1)), [(true, false)]);
}

#[test]
fn a_mute_ends_after_four_hours_under_a_clock_that_stays_wrong() {
    let mut host = Host::with("", "12:00:00");
    host.obey(Command::Control(Override::Mute(true).into()));
    host.now.wall_clock = jiff::Timestamp::UNIX_EPOCH;
    assert_eq!(gates(&host.wait(4 * 60)), []);
    assert_eq!(gates(&host.wait(2)), [(true, false)]);
}

#[test]
fn a_wake_just_before_closing_lasts_its_time_and_each_override_ends_by_itself() {
    let mut host = Host::with(HOURS, "16:50:00");
    for (what, minutes) in [(Override::Open(true), 120), (Override::Mute(true), 20)] {
        host.obey(Command::Control(Control::Override(
            what,
            Some(Micros::from_millis(60_000 * minutes)),
        )));
    }
    assert_eq!(gates(&host.wait(19)), []);
    assert_eq!(gates(&host.wait(1)), [(true, false)]);
    assert_eq!(gates(&host.wait(99)), []);
    assert_eq!(gates(&host.wait(1)), [(false, false)]);
}

#[test]
fn a_preset_comes_by_its_timetable_or_until_closing_and_nothing_of_it_is_saved() {
    let presets = "presets = [{ name = 'Quiet', sound.volume = 0.3, when = { days = 'mon', from = '10:00', to = '11:00' } },
        { name = 'Gala', sound.volume = 0.9 }]";
    let mut host = Host::with(&format!("{HOURS}\n{presets}"), "10:30:00");
    let volumes = |effects: Vec<Effect>| {
        assert!(!effects.iter().any(|it| matches!(it, Effect::SaveConfig(_))));
        Vec::from_iter(configs(effects).iter().map(|it| it.sound.volume))
    };
    assert_eq!(host.engine.config().sound.volume, 0.3);
    assert_eq!(
        volumes(host.obey(Command::Control(Control::Volume(0.2)))),
        [0.2]
    );
    assert_eq!(volumes(host.wait(30)), [0.8]);
    assert_eq!(
        volumes(host.obey(Command::Control(Override::Preset("gala".into()).into()))),
        [0.9]
    );
    assert!(volumes(host.wait(6 * 60 - 1)).is_empty());
    assert_eq!(volumes(host.wait(1)), [0.8]);
    assert_eq!(volumes(host.wait(7 * 24 * 60)), [0.3, 0.8]);
    host.obey(Command::Control(Override::Preset("gala".into()).into()));
    host.obey(Command::FileChanged(Ok(Config::with(HOURS).into())));
    assert_eq!(
        host.engine.open_state.overrides.preset(),
        None,
        "it is gone"
    );
}

#[test]
fn edited_hours_apply_at_once() {
    let mut host = Host::with("", "20:00:00");
    let effects = host.obey(Command::FileChanged(Ok(Config::with(HOURS).into())));
    assert_eq!(gates(&effects), [(false, false)]);
    assert_eq!(configs(effects).len(), 1);
}

#[test]
fn a_technician_has_the_show_after_hours_and_is_no_visitor() {
    let mut host = Host::with(HOURS, "20:00:00");
    host.wait(1);
    assert_eq!(gates(&host.obey(Command::SetUp(true))), [(true, false)]);
    assert_eq!(counted(&host.strike(Source::Midi)), [false]);
    let (faults, is_checking) = (0, false);
    assert!(matches!(
        host.obey(Command::Health {
            faults,
            is_checking
        })[..],
        [
            Effect::Osc(OscMessage::Health {
                is_open: true,
                faults: 0
            }),
            Effect::Record(Record::Tick {
                is_open: false,
                is_well: true,
                ..
            })
        ]
    ));
    assert_eq!(gates(&host.obey(Command::SetUp(false))), [(false, false)]);
}

#[test]
fn a_metronome_silences_the_band_for_a_while_and_that_is_never_saved() {
    let mut host = Host::with("", "12:00:00");
    let metronome = Metronome {
        station: STATION,
        next_click: Micros::from_millis(500),
        every: Micros::from_millis(500),
    };
    let during = configs(host.obey(Command::Metronome(Some(metronome))));
    assert_eq!(during[0].music.volume, 0.0);
    let effects = host.wait(1);
    assert!(effects.iter().any(|it| matches!(it, Effect::Sound(_))));
    assert!(!effects.iter().any(|it| matches!(it, Effect::SaveConfig(_))));
    assert_eq!(
        configs(host.obey(Command::Metronome(None))),
        [Config::default().into()]
    );
}

#[test]
fn two_changes_that_cannot_be_used_together_leave_theirs() {
    let (base, mut ours, mut theirs) = (Config::default(), Config::default(), Config::default());
    (ours.stations[0].at.x, ours.picture.calm) = (base.stations[0].at.x + 0.5, true);
    (theirs.stations[1].out_of_play, theirs.sound.volume) = (true, 0.3);
    let both = merge(&base, &ours, &theirs);
    assert_eq!(
        (both.stations[0].at, both.picture.calm),
        (ours.stations[0].at, true)
    );
    assert_eq!(
        (both.stations[1].out_of_play, both.sound.volume),
        (true, 0.3)
    );
    theirs.stations[1].at = ours.stations[0].at;
    assert_eq!(merge(&base, &ours, &theirs), theirs);
}

/// The show just as the crowd announces a stroke, some way into its turn, and that step's effects.
fn crowd_at_the_drums() -> (Host, Vec<Effect>) {
    let (mut host, mut strokes) = (Host::with("attract.after_seconds = 15", "12:00:00"), 0);
    loop {
        let effects = host.step();
        strokes += judged(&effects).len();
        let world = host.engine.world();
        assert!(world.time() < Micros::from_seconds(120.0));
        if strokes >= 12 && world.events().iter().any(|it| it.stroke().is_some()) {
            return (host, effects);
        }
    }
}

fn sounds(effects: &[Effect], from: Micros) -> bool {
    let config = Config::with("music.source = 'none'");
    let mut mixer = Mixer::new(&config, &Default::default(), 48_000, 1, 1);
    let (feed, mut samples) = (Feed::default(), [0.0; 9600]);
    for effect in effects {
        if let Effect::Cue(cue) = effect {
            feed.cue(*cue);
        }
    }
    feed.deliver_to(&mut mixer);
    mixer.render(&mut samples, from);
    samples.iter().any(|sample| sample.abs() > 0.001)
}

#[test]
fn a_visitor_dismisses_the_crowd_from_band_judge_and_sky_at_once() {
    let (mut host, mut effects) = crowd_at_the_drums();
    let (time, birds) = (host.engine.world().time(), host.engine.world().flock.len());
    assert!(sounds(&effects, time));
    assert_eq!(host.engine.world().ratings.stations[0].merit, 0.9);

    let before_the_visitor = effects.len();
    effects.extend(host.strike(Source::Midi));
    assert!(!sounds(&effects, time));
    for _ in 0..15 * 60 {
        assert_eq!(host.engine.world().ratings.stations[0], Rating::default());
        assert!(host.engine.world().flock.len() <= birds + 1);
        effects.extend(host.step());
    }
    assert_eq!(
        judged(&effects[before_the_visitor..]),
        [None, Some(Performer::Visitor)]
    );
}

#[test]
fn a_merge_keeps_every_kind_of_setting_as_it_was() {
    let base = Config::with(
        r#"
        picture = { caption = ["Play", "Spiel"], logo = "/a/logo.png" }
        music = { track = "/a/track.mp3", source = "band" }
        web.password = "0042"
        kiosk.pin = "0042"
        hours.exceptions = [{ date = "2027-12-24", from = "10:00", to = "12:00" }]
        stations = [
            { at = [-3, -6], id = 2, drum = "/a/gong.wav", mic = { device = "USB", gate_dbfs = -41.3 } },
            { at = [3, -6], id = 1, midi = [{ port = "Kit", notes = [38, 40] }], latency_ms = 7.1 },
        ]
        "#,
    );
    let (mut ours, mut theirs) = (base.clone(), base.clone());
    (ours.sound.volume, theirs.picture.calm) = (0.3, true);
    let both = merge(&base, &ours, &theirs);
    ours.picture.calm = true;
    assert_eq!(both, ours);
}

/// Two birds that were saved on this day, and one that no show wrote.
fn roost_of(day: &str) -> SavedRoost {
    let bird = |perch, grade| serde_json::json!({"perch": perch, "drum": 1, "grade": grade, "seed": 7, "gaps_ms": [500, 250, 0, 0, 0, 0, 0, 0]});
    let birds = [bird(0, 2), bird(1, 5), bird(2, 200)];
    serde_json::from_value(serde_json::json!({"day": day, "birds": birds})).unwrap()
}

#[test]
fn the_roost_outlasts_a_restart_and_a_clock_that_fell_back_but_not_the_morning() {
    let count = |host: &Host| host.engine.world().visit.roost().unwrap().count();
    let start =
        |day, clock| Host::with_roost(HOURS, clock, StaffOverrides::default(), roost_of(day));
    assert_eq!(count(&start("2027-02-28", "03:00")), 2);
    assert_eq!(count(&start("2027-02-28", "09:00")), 0);
    for day in ["2027-03-01", "2031-01-01"] {
        let mut host = start(day, "16:00");
        host.wait(11 * 60);
        assert_eq!(count(&host), 2);
        let effects = host.wait(2 * 60);
        assert!(count(&host) == 0 && effects.iter().any(|it| matches!(it, Effect::SaveRoost(_))));
    }
}
