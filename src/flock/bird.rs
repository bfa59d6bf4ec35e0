//! A bird is a nondeterministic automaton. It stores its own flight and state, never a copy of
//! its Aviary's table.

use rand::RngExt;

use super::aviary::Counsel;
use super::flight::Flight;
use super::steering::Sky;
use super::table::Place;
use super::trunk::Trunk;
use super::view::{BirdState, BirdView};
use crate::model::{Chance, STEP_SECONDS, StationId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Seek(Place),
    Circle(StationId),
    Gone,
}

/// What sets one bird apart from its kin, each in -1..1.
#[derive(Clone, Copy, Debug)]
pub struct Quirks {
    /// Whether it keeps to the inside or the outside of a flock.
    pub lane: f32,
    /// Whether it keeps low or high.
    pub level: f32,
    /// Where it is in its rising and dipping, and whether it leads or trails.
    pub phase: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Bird {
    id: u64,
    pub flight: Flight,
    pub state: State,
    pub quirks: Quirks,
    /// It is on its way into the hollow, and no longer avoids the trunk.
    pub landing: bool,
    circle_for_s: f32,
    age_steps: u32,
}

impl Bird {
    /// It is born under the tree, seeking the first place that its Aviary gave it.
    pub fn born(id: u64, flight: Flight, first: Place, chance: &mut Chance) -> Self {
        let mut quirk = || chance.random_range(-1.0..1.0);
        Self {
            id,
            flight,
            state: State::Seek(first),
            quirks: Quirks {
                lane: quirk(),
                level: quirk(),
                phase: quirk(),
            },
            landing: false,
            circle_for_s: 0.0,
            age_steps: 0,
        }
    }

    /// It asks its Aviary where to go on arrival, and again when it has circled for a while.
    pub fn decide(&mut self, sky: &Sky, aviary: &mut Counsel) {
        match self.state {
            State::Seek(Place::Station(station)) => {
                if sky.wheel(station).holds(self.flight.position) {
                    self.ask(station, aviary);
                }
            }
            State::Circle(station) => {
                self.circle_for_s -= aviary.waited_s(station);
                if self.circle_for_s <= 0.0 {
                    self.ask(station, aviary);
                }
            }
            State::Seek(Place::Tree) | State::Gone => {}
        }
    }

    /// The place where it already is: it circles there. Another place: it seeks that.
    fn ask(&mut self, here: StationId, aviary: &mut Counsel) {
        let answer = aviary.where_to();
        if answer == Place::Station(here) {
            self.state = State::Circle(here);
            self.circle_for_s = aviary.a_while_s();
        } else {
            self.state = State::Seek(answer);
        }
    }

    /// A bird that reaches the tree is gone. By then it has faded into the hollow.
    pub fn fly(&mut self, trunk: &Trunk) {
        self.flight.advance();
        self.age_steps = self.age_steps.saturating_add(1);
        if trunk.contains(self.flight.position) {
            self.state = State::Gone;
        }
    }

    pub fn age_s(&self) -> f32 {
        self.age_steps as f32 * STEP_SECONDS
    }

    pub fn view(&self, species: usize, trunk: &Trunk) -> Option<BirdView> {
        let (state, station) = match self.state {
            State::Seek(Place::Tree) => (BirdState::Seek, None),
            State::Seek(Place::Station(station)) => (BirdState::Seek, Some(station)),
            State::Circle(station) => (BirdState::Circle, Some(station)),
            State::Gone => return None,
        };
        Some(BirdView {
            id: self.id,
            species,
            state,
            station,
            position: self.flight.position,
            velocity: self.flight.velocity(),
            acceleration: self.flight.acceleration(),
            roll: self.flight.roll(),
            age_s: self.age_s(),
            presence: trunk.presence(self.flight.position),
        })
    }
}
