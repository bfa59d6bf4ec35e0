//! A bird is a nondeterministic automaton. It stores its own flight and state, never a copy of
//! its Aviary's table.

use glam::Vec3;

use super::destination_picker::DestinationPicker;
use super::flier::Flier;
use super::flight::Flight;
use super::gyre::Lap;
use super::table::Place;
use super::view::{BirdState, BirdView};
use crate::model::{Rng, StationId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Seek(Place),
    Circle(StationId),
    Gone,
}

impl State {
    /// The station that the bird is bound for or circling.
    pub fn station(self) -> Option<StationId> {
        match self {
            Self::Seek(Place::Station(station)) | Self::Circle(station) => Some(station),
            Self::Seek(Place::Tree) | Self::Gone => None,
        }
    }
}

/// What the automaton asks of the air.
pub trait Places {
    /// The lap on which a traveller finds itself, if it has arrived.
    fn arrival(&self, station: StationId, position: Vec3, left: Lap) -> Option<Lap>;

    /// Leads a circling bird on, and returns whether it can leave from where it is.
    fn lead_on(
        &mut self,
        station: StationId,
        lap: &mut Lap,
        aviary: &mut DestinationPicker,
    ) -> bool;
}

/// The tangent of the bank that the loudest stroke adds.
const STROKE_BANK: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Bird {
    id: u64,
    pub flier: Flier,
    pub state: State,
    /// The bird is on its way into the hollow, and no longer avoids the trunk.
    pub landing: bool,
    /// The bird goes home the finale's way, up into the crown.
    pub is_crown_bound: bool,
    /// Where the bird is on its flock's route, or where it left the last one.
    pub lap: Lap,
    /// The station that the bird last left, and how much of the change is left, from 1 to 0.
    pub former: Option<StationId>,
    pub changing: f32,
    pub has_circled: bool,
    /// How far its player's waves have to go to reach the bird.
    pub reach: u8,
    circle_for_s: f32,
}

// Great flocks are bound by memory, and a bird just fills two cache lines.
const _: () = assert!(size_of::<Bird>() <= 128);

impl Bird {
    /// A bird is born under the tree, seeking the first place that its Aviary gave it.
    pub fn born(id: u64, flight: Flight, first: Place, rng: &mut Rng) -> Self {
        Self {
            id,
            flier: Flier::new(flight, rng),
            state: State::Seek(first),
            landing: false,
            is_crown_bound: false,
            lap: Lap::AT_THE_DRUM,
            former: None,
            changing: 0.0,
            has_circled: false,
            reach: 0,
            circle_for_s: 0.0,
        }
    }

    /// A bird asks its Aviary where to go on arrival, and again when it has circled for a while.
    pub fn decide(&mut self, sky: &mut impl Places, aviary: &mut DestinationPicker) {
        match self.state {
            State::Seek(Place::Station(station)) => {
                if let Some(lap) = sky.arrival(station, self.flier.flight.position, self.lap) {
                    self.lap = lap;
                    self.ask(station, aviary);
                }
            }
            State::Circle(station) => {
                let lets_go = sky.lead_on(station, &mut self.lap, aviary);
                self.circle_for_s -= aviary.waited_s(station);
                if self.circle_for_s <= 0.0 && (aviary.is_crowded(station) || lets_go) {
                    self.ask(station, aviary);
                }
            }
            State::Seek(Place::Tree) | State::Gone => {}
        }
    }

    /// Draws a place. The bird circles if it is there already, and else seeks that place.
    fn ask(&mut self, here: StationId, aviary: &mut DestinationPicker) {
        let answer = aviary.where_to();
        if answer == Place::Station(here) {
            self.state = State::Circle(here);
            self.has_circled = true;
            self.circle_for_s = aviary.a_while_s();
        } else {
            self.state = State::Seek(answer);
            // One that is sent on before it has become this player's is still the last one's.
            if self.changing < 0.5 || answer == Place::Tree {
                (self.former, self.changing) = (Some(here), 1.0);
            }
        }
    }

    /// Follows the steering target, and banks to the `wave` of the player's strokes.
    #[inline]
    pub fn respond(&mut self, wave: f32) {
        self.flier.respond(STROKE_BANK * wave);
    }

    pub fn view(&self, species: usize, presence: f32) -> Option<BirdView> {
        let state = match self.state {
            State::Seek(_) => BirdState::Seek,
            State::Circle(_) => BirdState::Circle,
            State::Gone => return None,
        };
        Some(BirdView {
            id: self.id,
            species,
            state,
            station: self.state.station(),
            position: self.flier.flight.position,
            velocity: self.flier.flight.velocity(),
            acceleration: self.flier.flight.acceleration(),
            roll: self.flier.flight.roll(),
            wing_turns: self.flier.wings.turns,
            wingbeat_hz: self.flier.wings.rate_hz,
            former: self.former,
            changing: self.changing,
            regard: self.flier.regard,
            in_ring: self.flier.in_ring,
            reach: self.reach,
            limelight: self.flier.limelight,
            lane: self.flier.quirks.lane,
            age_s: self.flier.age_s(),
            presence,
        })
    }
}
