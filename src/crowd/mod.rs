//! The people. Pure; imports only `model` and `config`.
//!
//! `outing` is what a person does with their time, `visit::tree` is how they use a prop, and
//! `walk` gets them there.

mod arrivals;
mod attract;
mod audience;
#[cfg(feature = "bench")]
pub mod bench;
mod company;
mod event;
mod outing;
mod person;
mod plaza;
mod pose;
mod rhythm;
mod scene;
#[cfg(test)]
mod tests;
mod view;
mod visit;
mod walk;

pub use event::{CrowdEvent, VisitStep};
pub use plaza::check;
pub use view::PersonView;

use crate::config::Config;
use crate::model::{Micros, Ratings, STEP_SECONDS, Stroke};
use arrivals::Arrivals;
use person::Person;
use pose::smooth;
use scene::Scene;

/// Bodies move at every step, but each person thinks and steers only at every so many.
const STEPS_PER_THOUGHT: usize = 6;
const THINK_SECONDS: f32 = STEPS_PER_THOUGHT as f32 * STEP_SECONDS;

/// Those whose turn it is to think.
fn thinkers(step: u64, people: usize) -> impl Iterator<Item = usize> {
    ((step % STEPS_PER_THOUGHT as u64) as usize..people).step_by(STEPS_PER_THOUGHT)
}

/// Everyone in the plaza.
#[derive(Clone, Debug)]
pub struct Crowd {
    people: Vec<Person>,
    scene: Scene,
    arrivals: Arrivals,
    step: u64,
}

impl Crowd {
    /// A plaza that is already populated.
    pub fn new(config: &Config, seed: u64) -> Self {
        let mut scene = Scene::new(config, seed);
        let mut arrivals = Arrivals::default();
        Self {
            people: arrivals.populate(config.crowd.people, &mut scene),
            scene,
            arrivals,
            step: 0,
        }
    }

    /// To be told of each real stroke before the next step.
    pub fn hear(&mut self, stroke: &Stroke) {
        if stroke.is_real() {
            self.scene.audience.hear(stroke);
            self.scene.attract.hear_a_visitor();
        }
    }

    /// Moves on by a sixtieth of a second, and adds what happened to `events`.
    pub fn step(&mut self, now: Micros, ratings: &Ratings, events: &mut Vec<CrowdEvent>) {
        let Self { people, scene, .. } = self;
        scene.audience.judge(now, ratings);
        attract::step(now, &ratings.beat, people, scene);
        for who in thinkers(self.step, people.len()) {
            outing::think(who, people, scene);
            if !people[who].is_present() {
                self.arrivals.replace(who, people, scene);
            }
        }
        scene.throng.step(&scene.plaza);
        people.iter_mut().for_each(|person| person.pose.step());
        events.append(&mut scene.events);
        self.step += 1;
    }

    /// Those who are present.
    pub fn people(&self) -> impl Iterator<Item = PersonView> {
        self.present().map(|person| {
            let (who, pose, throng) = (person.index, &person.pose, &self.scene.throng);
            PersonView {
                id: person.id,
                position: throng.position(who),
                velocity: throng.velocity(who),
                heading: throng.walkers[who].heading,
                head_turn: pose.head_turn,
                height_m: person.height_m,
                walked_m: throng.walkers[who].walked_m,
                presence: smooth(pose.presence),
                seated: smooth(pose.seated),
                gesture: pose.gesture,
                gesturing: smooth(pose.gesturing),
                gesture_loops: pose.gesture_loops,
                swaying: smooth(pose.swaying),
                applauding: smooth(pose.applauding),
                chatting: smooth(pose.chatting),
            }
        })
    }

    /// How many are present.
    pub fn len(&self) -> usize {
        self.present().count()
    }

    /// How many stand in a line.
    pub fn queuing(&self) -> usize {
        self.scene.usage.iter().map(|usage| usage.line.len()).sum()
    }

    /// How many are on a seat.
    pub fn sitting(&self) -> usize {
        self.present().filter(|it| it.pose.seated > 0.5).count()
    }

    /// The name of an event's prop: as in the config, or "drum 1" and so on.
    pub fn prop_name(&self, prop: usize) -> &str {
        let site = self.scene.plaza.sites.get(prop);
        site.map_or("", |site| &site.prop.name)
    }

    fn present(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.is_present())
    }
}
