//! The people. Pure; imports only `model` and `config`.
//!
//! `state` is what they know. `outing` is what a person does with their time, `visit::tree` is how
//! they use a prop, and `walk` gets them there.

mod arrivals;
mod attract;
#[cfg(feature = "bench")]
pub mod bench;
mod company;
mod event;
mod listening;
mod outing;
mod plaza;
mod rhythm;
mod roaming;
mod state;
#[cfg(test)]
mod tests;
mod thought;
mod view;
mod visit;
mod walk;
mod wonder;

pub use event::{CrowdEvent, VisitStep};
pub use plaza::check;
pub use view::PersonView;

use crate::config::Config;
use crate::model::{
    Attendance, Finale, MAX_STATIONS, Micros, Performer, Ratings, StationId, Stroke, smoothstep,
};
use arrivals::Arrivals;
use state::{Commons, Person, Spectacle};
use thought::thinkers;

/// Everyone in the plaza.
#[derive(Clone, Debug)]
pub struct Crowd {
    people: Vec<Person>,
    commons: Commons,
    arrivals: Arrivals,
    step: u64,
}

impl Crowd {
    /// People keep off the drums that are out of play.
    pub fn adjust(&mut self, config: &Config) {
        self.commons.rota.out_of_play = config.out_of_play();
        self.commons.rota.adjust(&config.attract);
    }

    /// A plaza that is already populated.
    pub fn new(config: &Config, seed: u64) -> Self {
        let mut commons = Commons::new(config, seed);
        let mut arrivals = Arrivals::default();
        Self {
            people: arrivals.populate(config.crowd.people, &mut commons),
            commons,
            arrivals,
            step: 0,
        }
    }

    /// Takes in a stroke before the next step. The crowd's own are known already, and are skipped.
    pub fn on_stroke(&mut self, stroke: &Stroke) {
        if stroke.performer() != Performer::Crowd {
            self.commons.audience.on_stroke(stroke);
        }
    }

    /// Everyone at a drum or waiting for one steps back, in the next step.
    pub fn dismiss(&mut self) {
        self.commons.rota.is_dismissed = true;
    }

    /// Sets the finale that people watch. Call it before each step.
    pub fn set_finale(&mut self, finale: Option<Finale>, now: Micros) {
        self.commons.spectacle = finale.and_then(|finale| Spectacle::of(finale, now));
    }

    /// Sets the stations of the circle game, whose listeners join in. Call it before each step.
    pub fn set_game(&mut self, players: &[StationId]) {
        for (index, pitch) in self.commons.audience.pitches.iter_mut().enumerate() {
            pitch.is_in_a_game = players.contains(&StationId::from_index(index));
        }
    }

    /// For each station, whether somebody has stepped up to its drum.
    pub fn manned_drums(&self) -> [bool; MAX_STATIONS] {
        let drums = &self.commons.usage[self.commons.plaza.prop_count()..];
        std::array::from_fn(|drum| drums.get(drum).is_some_and(|it| !it.holds.is_empty()))
    }

    /// Moves on by a sixtieth of a second, and adds what happened to `events`.
    pub fn step(
        &mut self,
        now: Micros,
        ratings: &Ratings,
        attendance: &Attendance,
        events: &mut Vec<CrowdEvent>,
    ) {
        let Self {
            people, commons, ..
        } = self;
        commons.audience.update_draws(now, ratings);
        attract::step(now, &ratings.beat, attendance, people, commons);
        for who in thinkers(self.step, people.len()) {
            outing::think(who, people, commons);
            if !people[who].is_present() {
                self.arrivals.replace(who, people, commons);
            }
        }
        commons.throng.step(&commons.plaza);
        people.iter_mut().for_each(|person| person.pose.step());
        events.append(&mut commons.events);
        self.step += 1;
    }

    /// Everyone who is in the plaza.
    pub fn people(&self) -> impl Iterator<Item = PersonView> {
        let smooth = |share| smoothstep(0.0, 1.0, share);
        self.present().map(move |person| {
            let (who, pose, throng) = (person.index, &person.pose, &self.commons.throng);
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
                groove: pose.groove,
                listens_to: pose.listens_to,
                applauding: smooth(pose.applauding),
                chatting: smooth(pose.chatting),
                gazing: smooth(pose.gazing),
                pointing: smooth(pose.pointing),
            }
        })
    }

    /// How many people are in the plaza.
    pub fn len(&self) -> usize {
        self.present().count()
    }

    pub fn queuing(&self) -> usize {
        self.commons
            .usage
            .iter()
            .map(|usage| usage.line.len())
            .sum()
    }

    pub fn sitting(&self) -> usize {
        self.present().filter(|it| it.pose.seated > 0.5).count()
    }

    /// The name of an event's prop: as in the config, or "drum 1" and so on.
    pub fn prop_name(&self, prop: usize) -> &str {
        let site = self.commons.plaza.sites.get(prop);
        site.map_or("", |site| &site.prop.name)
    }

    fn present(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.is_present())
    }
}
