//! An Aviary holds all birds of one species, the flight physics they share, and one table of
//! weights: a slot for each station and one for the tree.
//!
//! Weights are counted in birds. A station's is the number that its playing has won, and the
//! tree's is the number too many in the air, so the draws themselves bring a flock to its size.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::bird::{Bird, State};
use super::destination_picker::DestinationPicker;
use super::flier::Quirks;
use super::flight::Flight;
use super::gyre::Gyre;
use super::lures::{GREETINGS, Lures};
use super::neighbours::Neighbours;
use super::pages::{BirdPages, PAGE_BIRDS, PagePool};
use super::sky::Sky;
use super::table::{Place, Table};
use super::taste::{Demand, SpeciesTaste};
use super::thread_pool::Joiner;
use super::view::BirdView;
use super::ways::Ways;
use super::wings::PulseBeat;
use crate::config::Species;
use crate::model::{MAX_STATIONS, Rng, STEP_SECONDS, StationId, rng_for};

/// The tree's least weight beside the stations', which keeps a thin stream coming and going.
const TURNOVER: f32 = 0.05;
/// The limit on the turnover's weight, which would else make a second flock beside a murmuration.
const MOST_TURNOVER: f32 = 20.0;
/// A newcomer's least weight beside the other stations', so that they are noticed among experts.
const NEWCOMERS_PART: f32 = 0.12;
/// Missing birds are born over about this long, and a whole flock in no less than the second, so
/// that it comes as a ribbon and not as a lump.
const FILL_SECONDS: (f32, f32) = (2.5, 7.0);
/// At a station with more birds than it has won, the time for circling passes faster: by this much for
/// twice too many, and up to a limit.
const CROWDED_HASTE: f32 = 4.0;
const MOST_HASTE: f32 = 5.0;

/// The Aviaries number their birds in turn, so no id is used twice.
pub struct Ids {
    pub next: u64,
    pub stride: u64,
}

pub struct Aviary {
    pub species: usize,
    birds: BirdPages,
    pub taste: SpeciesTaste,
    pub table: Table,
    pub rng: Rng,
    /// Birds that answered each station's first strokes, while its welcome lasts.
    guests: [f32; MAX_STATIONS],
    /// How many birds the stations call for in all.
    called: f32,
    won: [f32; MAX_STATIONS],
    out: usize,
    births_due: f32,
    circling: [usize; MAX_STATIONS],
    /// How fast the time for circling passes at each station.
    pub haste: [f32; MAX_STATIONS],
    /// Birds that have reached the tree since the last look, and await removal.
    gone: usize,
    /// Where its birds stand in the list of neighbours, and how many were there at the last look.
    seen: std::ops::Range<usize>,
    ids: Ids,
}

impl Aviary {
    pub fn new(kind: &Species, species: usize, most_birds: usize, ids: Ids, seed: u64) -> Self {
        Self {
            species,
            birds: BirdPages::new(most_birds),
            taste: SpeciesTaste::new(kind),
            table: Table::default(),
            rng: rng_for(&format!("aviary {species}"), seed),
            guests: [0.0; MAX_STATIONS],
            called: 0.0,
            won: [0.0; MAX_STATIONS],
            out: 0,
            births_due: 0.0,
            circling: [0; MAX_STATIONS],
            haste: [1.0; MAX_STATIONS],
            gone: 0,
            seen: 0..0,
            ids,
        }
    }

    /// The first stroke at a quiet station raises its weight at once and brings a bird.
    pub fn greet(&mut self, station: StationId, sky: &Sky, spare: &mut PagePool) {
        // Strokes a few seconds apart renew the welcome for ever, and must not gather a flock.
        let guests = &mut self.guests[station.index()];
        *guests = (*guests + 1.0).min(f32::from(GREETINGS));
        self.table.stations[station.index()] += 1.0;
        self.launch(Place::Station(station), sky, spare);
    }

    /// Turns the stations' lures into weights, by this species' taste.
    /// Lures fade in silence, until only the tree is left.
    pub fn weigh(&mut self, lures: &Lures, demand: &Demand, sky: &Sky) {
        let mut won = [0.0; MAX_STATIONS];
        for (station, lure) in lures.stations.iter().enumerate() {
            if lure.welcome() == 0.0 {
                self.guests[station] = 0.0;
            }
            let guests = self.guests[station] * lure.welcome();
            won[station] = demand.won(&self.taste, station, lure).max(guests);
        }
        (self.called, self.won) = (won.iter().sum(), won);
        let stay_chance: f32 = won.iter().map(|won| (won / self.called).powi(2)).sum();
        let stay_chance = if self.called > 0.0 { stay_chance } else { 1.0 };
        for (station, lure) in lures.stations.iter().enumerate() {
            let noticed = NEWCOMERS_PART * lure.welcome() * (self.called - won[station]);
            let weight = won[station].max(noticed);
            self.table.stations[station] = weight;
            let crowding = (self.circling[station] as f32 / weight.max(1e-3) - 1.0).max(0.0);
            let restless = restlessness(stay_chance, sky.gyre(StationId::from_index(station)));
            self.haste[station] = (restless + CROWDED_HASTE * crowding).min(MOST_HASTE);
        }
        let too_many = (self.out as f32 - self.called).max(0.0);
        // A newcomer's few birds never turn back on arrival.
        let regulars = (self.called - self.guests.iter().sum::<f32>()).max(0.0);
        self.table.tree = too_many + (TURNOVER * regulars).min(MOST_TURNOVER);
    }

    /// Birds are born as long as ratings call for them, up to `room`. Returns how many were.
    pub fn hatch(&mut self, room: usize, sky: &Sky, spare: &mut PagePool) -> usize {
        let missing = self.called - self.out as f32;
        if missing < 0.5 {
            self.births_due = 0.0;
            return 0;
        }
        self.births_due +=
            (missing / FILL_SECONDS.0).min(self.called / FILL_SECONDS.1) * STEP_SECONDS;
        let births = (self.births_due as usize).min(room);
        self.births_due = self.births_due.fract();
        for _ in 0..births {
            // The first draw leaves out the tree, so that every birth is seen.
            let place = self.table.draw_a_station(&mut self.rng);
            self.launch(place, sky, spare);
        }
        births
    }

    /// Sends a new bird out of the hollow.
    fn launch(&mut self, place: Place, sky: &Sky, spare: &mut PagePool) {
        let cruise_mps = sky.styles[self.species].cruise_mps;
        let flight = sky.trunk.launch(cruise_mps, &mut self.rng);
        self.release(flight, place, |_| {}, spare);
    }

    /// Puts a new bird in the air, bound for `place`. Its quirks are drawn by lot, and `adapt` may change them.
    pub fn release(
        &mut self,
        flight: Flight,
        place: Place,
        adapt: impl FnOnce(&mut Quirks),
        spare: &mut PagePool,
    ) {
        let mut bird = Bird::born(self.ids.next, flight, place, &mut self.rng);
        adapt(&mut bird.flier.quirks);
        self.birds.push(bird, spare);
        self.ids.next += self.ids.stride;
        self.out += 1;
    }

    /// Runs each bird's automaton, counts the birds, and shows them to their neighbours.
    pub fn decide(
        &mut self,
        sky: &mut impl Ways,
        spare: &mut PagePool,
        neighbours: &mut Neighbours,
    ) {
        let mut picker = DestinationPicker {
            table: &self.table,
            haste: &self.haste,
            is_showy: sky.flight_style(self.species).is_showy,
            species: self.species,
            rng: &mut self.rng,
        };
        let first = neighbours.len();
        (self.out, self.gone, self.circling) = (0, 0, [0; MAX_STATIONS]);
        self.birds.retain(spare, |bird| {
            bird.decide(sky, &mut picker);
            match bird.state {
                State::Gone => return false,
                State::Seek(Place::Tree) => {}
                State::Seek(Place::Station(_)) => self.out += 1,
                State::Circle(station) => {
                    self.out += 1;
                    self.circling[station.index()] += 1;
                }
            }
            sky.note_position(bird);
            neighbours.add(bird.flier.flight.position, bird.flier.flight.velocity());
            true
        });
        self.seen = first..neighbours.len();
    }

    /// Flies every bird for one step. At a `look`, each first steers anew by its neighbours, and takes
    /// up its station's pulse.
    pub fn fly(
        &mut self,
        joiner: Joiner,
        sky: &impl Ways,
        look: Option<(&Neighbours, [PulseBeat; MAX_STATIONS])>,
    ) {
        let flight_style = sky.flight_style(self.species);
        let gone = AtomicUsize::new(0);
        self.birds.for_each_page(joiner, |first, birds| {
            if let Some((neighbours, pulses)) = &look {
                let pulls = neighbours.pulls::<PAGE_BIRDS>(self.seen.start + first);
                let seen = self.seen.len().saturating_sub(first);
                for (bird, pull) in birds.iter_mut().zip(&pulls).take(seen) {
                    sky.steer(bird, *pull, flight_style);
                }
                for bird in birds.iter_mut() {
                    let owner = bird.state.station().or(bird.former);
                    sky.animate(bird, &pulses[owner.map_or(0, StationId::index)]);
                }
            }
            birds
                .iter_mut()
                .for_each(|bird| bird.respond(sky.wave(bird)));
            birds
                .iter_mut()
                .for_each(|bird| bird.flier.flight.advance());
            for bird in birds {
                if sky.has_reached_the_tree(bird) {
                    bird.state = State::Gone;
                }
                if bird.state == State::Gone {
                    gone.fetch_add(1, Relaxed);
                }
            }
        });
        self.gone = gone.into_inner();
    }

    pub fn len(&self) -> usize {
        self.birds.len() - self.gone
    }

    /// How many birds are stored, including those that have landed and await removal.
    pub fn stored(&self) -> usize {
        self.birds.len()
    }

    /// How many birds the station's playing has won.
    pub fn won(&self, station: usize) -> f32 {
        self.won[station]
    }

    pub fn circling(&self, station: usize) -> usize {
        self.circling[station]
    }

    pub fn sample(&self, most: usize, sky: &impl Ways) -> impl Iterator<Item = (BirdView, f32)> {
        self.birds.sample(most).filter_map(|(bird, stands_for)| {
            Some((bird.view(self.species, sky.presence(bird))?, stands_for))
        })
    }

    pub fn views(&self, sky: &impl Ways) -> impl Iterator<Item = BirdView> {
        let view = |bird: &Bird| bird.view(self.species, sky.presence(bird));
        self.birds.iter().filter_map(view)
    }
}

/// How fast the time for circling passes, if a draw lets a bird stay with this chance. Between two
/// players birds cross freely. Among more, each crossing takes many hops, and too many would blur
/// the flocks. So would thousands leaving a murmuration at once.
fn restlessness(stay_chance: f32, gyre: &Gyre) -> f32 {
    const LEAST: f32 = 0.04;
    let for_two = if gyre.is_murmuration() {
        stay_chance
    } else {
        2.1 * stay_chance
    };
    // A ring lets birds go every few seconds, and a tall form only once in its long lap.
    for_two.powi(5).clamp(LEAST, 1.0) * if gyre.is_ring() { 0.45 } else { 1.0 }
}
