//! The crowd as a whole. Every test runs under `Watch`, which holds it to the rules.

mod drumming;
mod narrows;
mod plazas;
mod visits;
mod wonder;

use std::collections::BTreeMap;

use glam::Vec2;

pub use plazas::generated_plaza;

use super::state::PersonActivity;
use super::{Crowd, CrowdEvent, PersonView, VisitStep};
use crate::config::Config;
use crate::model::{
    Attendance, Micros, Performer, Ratings, STEP_SECONDS, Source, StationId, Stroke,
};

const CLOSEST_M: f32 = 0.28;
const FASTEST_MPS: f32 = 2.0;
const FASTEST_TURN_RAD_PER_S: f32 = 4.5;
/// Someone who wants to walk must get a metre in this time.
const STUCK_SECONDS: f64 = 45.0;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    at_s: f64,
    person: u64,
    prop: usize,
    step: VisitStep,
}

/// What is remembered of one person.
struct Track {
    last: PersonView,
    /// Where and when the person last got anywhere, or was not trying to.
    anchor: (Vec2, f64),
    /// The position a tenth of a second ago, and the move that led there.
    sampled: (Vec2, Vec2),
    reversed_s: f64,
}

struct Watch {
    config: Config,
    crowd: Crowd,
    start: Micros,
    step: i64,
    ratings: Ratings,
    attendance: Attendance,
    tracks: BTreeMap<u64, Track>,
    lines: BTreeMap<usize, Vec<u64>>,
    users: BTreeMap<usize, Vec<u64>>,
    steps: Vec<Step>,
    strokes: Vec<Stroke>,
    /// Times that someone reversed twice within a second, in samples a tenth of a second apart.
    jitters: u32,
    samples: u32,
}

impl Watch {
    fn new(settings: &str, seed: u64) -> Self {
        Self::of(Config::with(settings), seed)
    }

    /// The clock starts at day 180.
    fn of(config: Config, seed: u64) -> Self {
        super::check(&config).unwrap();
        let start = Micros::from_seconds(180.0 * 86_400.0);
        Self {
            crowd: Crowd::new(&config, seed),
            config,
            start,
            step: 0,
            attendance: Attendance::default(),
            ratings: Ratings::silent(start, 96.0),
            tracks: BTreeMap::new(),
            lines: BTreeMap::new(),
            users: BTreeMap::new(),
            steps: Vec::new(),
            strokes: Vec::new(),
            jitters: 0,
            samples: 0,
        }
    }

    fn now(&self) -> Micros {
        self.start + Micros::of_step(self.step)
    }

    fn seconds(&self) -> f64 {
        Micros::of_step(self.step).seconds()
    }

    fn run(&mut self, seconds: f64) {
        self.run_with(seconds, |_| {});
    }

    fn run_with(&mut self, seconds: f64, mut before_each_step: impl FnMut(&mut Self)) {
        let end_s = self.seconds() + seconds;
        while self.seconds() < end_s {
            before_each_step(self);
            self.step();
        }
    }

    fn strike(&mut self, station: usize) {
        self.attendance.on_stroke(Performer::Visitor, self.now());
        self.crowd.dismiss();
        self.crowd.on_stroke(&Stroke {
            time: self.now(),
            station: StationId::from_index(station),
            note: 38,
            velocity: 90,
            source: Source::Midi,
        });
    }

    fn count(&self, prop: &str, step: VisitStep) -> usize {
        let matches =
            |it: &&Step| it.step == step && self.crowd.prop_name(it.prop).starts_with(prop);
        self.steps.iter().filter(matches).count()
    }

    fn jitters_per_minute(&self) -> f32 {
        600.0 * self.jitters as f32 / self.samples.max(1) as f32
    }

    fn step(&mut self) {
        let mut events = Vec::new();
        self.crowd
            .step(self.now(), &self.ratings, &self.attendance, &mut events);
        for event in events {
            match event {
                CrowdEvent::Stroke(stroke) => self.strokes.push(stroke),
                CrowdEvent::Visit { person, prop, step } => {
                    let at_s = self.seconds();
                    self.check_service(Step {
                        at_s,
                        person,
                        prop,
                        step,
                    });
                }
            }
        }
        self.check_motion();
        if self.step % 6 == 0 {
            self.check_places();
            self.check_reservations();
        }
        self.step += 1;
    }

    fn check_service(&mut self, event: Step) {
        let Step { person, prop, .. } = event;
        let line = self.lines.entry(prop).or_default();
        let users = self.users.entry(prop).or_default();
        let settings = &self.crowd.commons.plaza.sites[prop].prop;
        match event.step {
            VisitStep::Queued => {
                assert!(settings.queue && !line.contains(&person), "{event:?}");
                line.push(person);
            }
            VisitStep::Using => {
                if !line.is_empty() {
                    assert_eq!(line.remove(0), person, "out of turn: {event:?}");
                }
                users.push(person);
                assert!(users.len() <= settings.places, "too many: {event:?}");
            }
            VisitStep::Done => {
                users.remove(users.iter().position(|&it| it == person).unwrap());
            }
            VisitStep::GaveUp => {
                line.remove(line.iter().position(|&it| it == person).unwrap());
            }
        }
        self.steps.push(event);
    }

    fn check_motion(&mut self) {
        let now_s = self.seconds();
        for (view, person) in self.crowd.people().zip(self.crowd.present()) {
            let at = view.position;
            let track = self.tracks.entry(view.id).or_insert_with(|| {
                let at_a_gate = self
                    .config
                    .plaza
                    .gates
                    .iter()
                    .any(|gate| gate.distance(at) < 1.8);
                assert!(
                    self.step == 0 || (at_a_gate && view.presence < 0.1),
                    "popped up: {view:?}"
                );
                Track {
                    last: view,
                    anchor: (at, now_s),
                    sampled: (at, Vec2::ZERO),
                    reversed_s: -10.0,
                }
            });
            let last = std::mem::replace(&mut track.last, view);
            assert!(
                at.distance(last.position) < FASTEST_MPS * STEP_SECONDS,
                "jumped: {view:?}"
            );
            let turn = super::walk::turn_between(last.heading, view.heading).abs();
            assert!(
                turn < FASTEST_TURN_RAD_PER_S * STEP_SECONDS,
                "spun: {view:?}"
            );
            let walker = &self.crowd.commons.throng.walkers[person.index];
            if !walker.is_under_way() || at.distance(track.anchor.0) > 1.0 {
                track.anchor = (at, now_s);
            }
            assert!(
                now_s - track.anchor.1 < STUCK_SECONDS,
                "stuck at {at}: {:?} {walker:?}",
                person.activity
            );
            if self.step % 6 == 0 {
                let (moved, before) = (at - track.sampled.0, track.sampled.1);
                let visible = moved.length().min(before.length()) > 0.005;
                if visible && moved.dot(before) < 0.0 {
                    self.jitters += u32::from(now_s - track.reversed_s < 1.0);
                    track.reversed_s = now_s;
                }
                self.samples += 1;
                track.sampled = (at, moved);
            }
        }
    }

    fn check_places(&self) {
        let plaza = &self.crowd.commons.plaza;
        let mut people: Vec<(Vec2, bool)> = (self.crowd.people().zip(self.crowd.present()))
            .map(|(view, person)| {
                let using = |users: &Vec<u64>| users.contains(&person.id);
                (view.position, self.users.values().any(using))
            })
            .collect();
        people.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        for (index, &(at, using)) in people.iter().enumerate() {
            assert!(plaza.masonry.has_room(at, 0.01), "in a wall at {at}");
            assert!(
                using || plaza.ground.has_room(at, 0.15),
                "in a prop at {at}"
            );
            let later = people[index + 1..].iter().map(|other| other.0);
            for other in later.take_while(|other| other.x < at.x + CLOSEST_M) {
                assert!(at.distance(other) >= CLOSEST_M, "{at} is too near {other}");
            }
        }
    }

    /// Whatever is reserved is reserved by someone who is busy with it.
    fn check_reservations(&self) {
        let (commons, people) = (&self.crowd.commons, &self.crowd.people);
        for (site, usage) in commons.usage.iter().enumerate() {
            let visits = |who: usize| matches!(people[who].activity, PersonActivity::PropVisit(it) if it.site == site);
            assert!(usage.holds.iter().all(|hold| visits(hold.who)));
            assert!(usage.line.iter().all(|waiter| visits(waiter.who)));
            assert_eq!(
                usage.users,
                (0..people.len()).filter(|&who| visits(who)).count()
            );
        }
        let listeners = people
            .iter()
            .filter(|it| matches!(it.activity, PersonActivity::Listen(_)));
        assert_eq!(commons.audience.places_taken(), listeners.count());
    }
}
