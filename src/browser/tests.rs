//! The three instances on virtual time. `tests/program/browser/` runs them in Chromium.

use rand::RngExt;
use serde_json::{Value, json};

use super::card::Card;
use super::mail::{Mail, Notice, Outlet};
use super::router::Router;
use super::settings::Settings;
use super::show::{Show, ShowCommand, ShowSetup};
use super::speakers::Speakers;
use crate::config::Config;
use crate::model::{Micros, Source, Stroke, rng_for};

#[derive(Default)]
struct Page {
    now: Micros,
    mail: Vec<Mail>,
    cards: Vec<Card>,
    trace: Vec<Value>,
}

impl Outlet for Page {
    fn now(&self) -> Micros {
        self.now
    }

    fn send(&mut self, mail: Mail) {
        self.mail.push(mail);
    }

    fn tell(&mut self, notice: Notice) {
        match notice {
            Notice::Card(card) => self.cards.push(card),
            Notice::Trace { line } => self.trace.push(serde_json::from_str(&line).unwrap()),
            _ => {}
        }
    }

    fn attach(&mut self, _name: &str, _bytes: &[u8]) {}
}

struct Browser {
    page: Page,
    router: Router,
    show: Show,
}

impl Browser {
    fn new() -> Self {
        let mut page = Page::default();
        let setup = ShowSetup {
            settings: Settings::of(&Config::default()),
            seed: 1,
            is_demo: false,
            is_traced: true,
            has_picture: false,
            has_keyboard: true,
        };
        Self {
            router: Router::new(&mut page),
            show: Show::new(setup, &mut page),
            page,
        }
    }

    /// Returns the strokes that it plays.
    fn event(&mut self, mut event: Value) -> Vec<Stroke> {
        event["ms"] = json!(1000.0 * self.page.now.seconds());
        self.page.mail.clear();
        (self.router).on_event(serde_json::from_value(event).unwrap(), &mut self.page);
        self.page.mail.iter().for_each(|it| self.show.receive(it));
        let stroke = |mail: &Mail| match mail {
            Mail::Stroke(stroke) => Some(*stroke),
            _ => None,
        };
        self.page.mail.iter().filter_map(stroke).collect()
    }

    fn key(&mut self, key: &str, code: &str) -> Stroke {
        self.event(json!({"kind": "key", "key": key, "code": code}))[0]
    }

    fn run_until(&mut self, seconds: f64) {
        let end = Micros::from_seconds(seconds);
        while self.page.now < end {
            self.page.now = end.min(self.page.now + Micros::from_millis(50));
            self.show.advance(&mut self.page);
        }
    }

    fn events(&self, name: &str) -> Vec<&Value> {
        self.page
            .trace
            .iter()
            .filter(|it| it["event"] == name)
            .collect()
    }
}

/// The cards for a visit of one key, whose timing errors have this standard deviation.
fn cards_for(times_s: impl Iterator<Item = f64>, deviation_ms: f64, seed: u64) -> Vec<Card> {
    let (mut browser, mut rng) = (Browser::new(), rng_for("hand", seed));
    for time_s in times_s {
        let error: f64 = (0..12).map(|_| rng.random::<f64>() - 0.5).sum();
        browser.run_until(1.0 + time_s + error * deviation_ms / 1000.0);
        browser.key("f", "KeyF");
    }
    browser.run_until(browser.page.now.seconds() + 45.0);
    browser.page.cards
}

fn even(bpm: f64, seconds: f64) -> impl Iterator<Item = f64> {
    (0..(seconds * bpm / 60.0) as u32).map(move |count| f64::from(count) * 60.0 / bpm)
}

#[test]
fn the_card_gives_her_bird_her_tempo_and_how_far_her_strokes_stray() {
    let mut ratios = Vec::new();
    for (seed, (bpm, deviation_ms)) in
        (0..).zip([(84.0, 8.0), (100.0, 25.0), (131.0, 15.0), (117.0, 12.0)])
    {
        let [
            Card {
                grade: Some(_),
                timing: Some(timing),
            },
        ] = &cards_for(even(bpm, 40.0), deviation_ms, seed)[..]
        else {
            panic!("no whole card at {bpm}");
        };
        assert!((f64::from(timing.bpm) - bpm).abs() < 1.5, "{timing:?}");
        assert!(timing.late_ms.unwrap().abs() < 5.0, "{timing:?}");
        ratios.push(f64::from(timing.steadiness_ms) / deviation_ms);
    }
    assert!(
        ratios.iter().all(|it| (0.7..1.3).contains(it)),
        "{ratios:?}"
    );
}

#[test]
fn one_who_hurries_runs_early_and_one_who_drags_runs_late() {
    let late_ms = |change: f64| {
        let gaps = (0..60).map(|count| 0.6 * (1.0 + change).powi(count));
        let times = gaps.scan(0.0, |time, gap| Some(std::mem::replace(time, *time + gap)));
        cards_for(times, 3.0, 1)[0]
            .timing
            .as_ref()
            .unwrap()
            .late_ms
            .unwrap()
    };
    let (hurried, dragged) = (late_ms(-0.003), late_ms(0.003));
    assert!(hurried < -5.0 && dragged > 5.0, "{hurried} {dragged}");
}

#[test]
fn flailing_gets_no_figures_and_a_few_strokes_or_the_demo_no_card() {
    let mut rng = rng_for("flailing", 1);
    let next = |time: &f64| Some(time - rng.random::<f64>().ln() / 5.0);
    let flailing = std::iter::successors(Some(0.0), next).take_while(|it| *it < 25.0);
    assert!(matches!(
        cards_for(flailing, 0.0, 1)[..],
        [Card { timing: None, .. }]
    ));
    assert!(cards_for(even(100.0, 3.0), 0.0, 1).is_empty());

    let mut browser = Browser::new();
    for count in 0..14 {
        browser.run_until(0.5 * f64::from(count));
        browser.key("f", "KeyF");
    }
    browser.run_until(7.0);
    browser.show.obey(ShowCommand::Demo, &mut browser.page);
    assert_eq!(
        browser.page.cards.drain(..).count(),
        1,
        "the demo ends her visit"
    );
    browser.run_until(140.0);
    assert!(browser.events("stroke")[14]["t"].as_f64().unwrap() > 9.9);
    assert!(browser.page.cards.is_empty() && browser.events("finale").len() == 2);
}

#[test]
fn any_key_or_touch_plays_and_one_with_no_drum_of_its_own_plays_her_last() {
    let mut browser = Browser::new();
    let keys = [
        (" ", "Space"),
        ("a", "KeyQ"),
        ("z", "KeyZ"),
        ("д", "KeyL"),
        ("", ""),
    ];
    assert_eq!(
        keys.map(|(key, code)| browser.key(key, code).station.number()),
        [2, 1, 1, 4, 4]
    );
    let strokes = [[683, 30], [845, 682], [10, 10], [1300, 10]]
        .map(|at| browser.event(json!({"kind": "touch", "at": at, "size": [1366, 768]}))[0]);
    assert_eq!(strokes.map(|it| it.station.number()), [4, 3, 3, 3]);
    assert!(strokes[2].note < strokes[3].note && strokes[0].source == Source::Touch);
}

#[test]
fn a_rock_band_cymbal_is_one_stroke_by_either_browsers_name_for_the_kit() {
    for name in [
        "Harmonix Drum Kit (Vendor: 12ba Product: 0210)",
        "12ba-210-Harmonix Drum Kit",
    ] {
        let mut browser = Browser::new();
        let mut notes = |is_standard: bool, down: &[usize]| {
            browser.page.now += Micros::from_millis(100);
            let report = json!({"kind": "gamepad", "index": 0, "name": name, "is_standard": is_standard, "down": down});
            Vec::from_iter(browser.event(report).iter().map(|it| it.note))
        };
        assert_eq!(notes(false, &[3, 11]), [42]);
        assert_eq!(notes(false, &[5]), [36], "the second pedal");
        assert_eq!(notes(true, &[1, 5, 10]), [38], "the pedal is still down");
        assert_eq!(notes(true, &[]), [0; 0]);
    }
}

#[test]
fn a_stroke_sounds_in_the_next_block_however_late_the_speakers_are() {
    let (mut browser, mut speakers) = (Browser::new(), Speakers::new(48_000, 1));
    let stroke = browser.key("f", "KeyF");
    let mut peak_after = |mail: Option<Mail>| {
        mail.iter().for_each(|it| speakers.receive(it));
        speakers.render(Micros::from_millis(400), None, &mut browser.page);
        speakers
            .samples
            .played
            .iter()
            .fold(0.0, |peak, it| it.abs().max(peak))
    };
    assert!(peak_after(None) < 0.01);
    assert!(peak_after(Some(Mail::Stroke(stroke))) > 0.05);
}
