//! Her own bird: an egg on each drum, the bird that hatches from it, and the roost.

mod egg;
mod grade;
mod roost;

use rand::RngExt;

use super::moment::Moment;
use super::news::{News, Outbox};
use super::own_bird::OwnBird;
use super::visitor::Visitor;
use crate::model::{Act, MAX_STATIONS, Micros, Rng, StationId, TapKind, rng_for};
use egg::Egg;
pub use egg::EggView;
pub use roost::{PERCHES, Perched, Roost, RoostingBird};

pub struct Hatchery {
    pub roost: Roost,
    pub is_enabled: bool,
    eggs: [Egg; MAX_STATIONS],
    /// By station: until when a new bird stands on the drum.
    poses_until: [Option<Micros>; MAX_STATIONS],
    /// By station: its last stroke was the demo's.
    is_the_demos: [bool; MAX_STATIONS],
    rng: Rng,
}

impl Hatchery {
    pub fn new(seed: u64) -> Self {
        Self {
            roost: Roost::default(),
            is_enabled: true,
            eggs: Default::default(),
            poses_until: Default::default(),
            is_the_demos: Default::default(),
            rng: rng_for("own birds", seed),
        }
    }

    pub fn on_onset(&mut self, station: StationId, visitor: &Visitor, is_the_demos: bool) {
        self.eggs[station.index()].on_onset(visitor);
        self.is_the_demos[station.index()] = is_the_demos;
    }

    pub fn reward(&mut self, station: StationId) {
        self.eggs[station.index()].reward();
    }

    pub fn dismiss_demo(&mut self) {
        self.roost.dismiss_demo();
        self.poses_until = Default::default();
    }

    /// By station: a new bird stands on the drum.
    pub fn hatching(&self) -> [bool; MAX_STATIONS] {
        self.poses_until.map(|until| until.is_some())
    }

    /// By station: its bird has been earned, and will hatch soon.
    pub fn due(&self) -> [bool; MAX_STATIONS] {
        self.eggs.each_ref().map(Egg::is_earned)
    }

    pub fn eggs(&self) -> [EggView; MAX_STATIONS] {
        self.eggs.each_ref().map(|egg| egg.view)
    }

    /// A ripe egg waits while its visitor `is_busy` with something else.
    pub fn step(&mut self, moment: &Moment, is_busy: impl Fn(usize) -> bool, outbox: &mut Outbox) {
        let now = moment.now;
        (self.roost).step(
            now,
            moment.is_deserted && self.is_enabled,
            &mut self.rng,
            outbox,
        );
        let may_hatch = moment.surroundings.is_open && moment.act() != Some(Act::Breath);
        for (index, (egg, visitor)) in self.eggs.iter_mut().zip(moment.visitors).enumerate() {
            self.poses_until[index].take_if(|until| now >= *until);
            if !self.is_enabled {
                *egg = Egg::default();
                continue;
            }
            egg.step(now, visitor);
            if egg.is_ripe() && may_hatch && !is_busy(index) {
                let station = StationId::from_index(index);
                let bird = OwnBird::new(
                    station,
                    visitor.onsets(),
                    egg.hatch(visitor),
                    self.rng.random(),
                );
                self.poses_until[index] = Some(now + Micros::from_seconds(bird.pose_s().into()));
                self.roost.add(bird, now, self.is_the_demos[index], outbox);
                outbox.sound(station, now + Micros::from_millis(50), 115, TapKind::Hatch);
                outbox.news.push(News::Hatch { station, bird });
            }
        }
    }
}
