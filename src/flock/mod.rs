//! The birds: an Aviary for each species, and the sky they share.
//! Pure; imports only `model` and `config`.

mod aviary;
#[cfg(feature = "bench")]
pub mod bench;
mod bird;
mod counsel;
mod course;
mod crew;
mod cycles;
mod dance;
mod flier;
mod flight;
mod gyre;
mod lures;
mod manner;
mod neighbours;
mod pages;
mod sky;
#[cfg(any(test, feature = "bench"))]
mod starlings;
mod steering;
mod table;
mod taste;
#[cfg(test)]
mod tests;
mod trunk;
mod view;
mod wings;

use rand::RngExt;

use crate::config::Config;
use crate::model::{Chance, MAX_STATIONS, Micros, Ratings, Stroke, chance_for};
use aviary::Aviary;
use crew::Crew;
pub use dance::{Dance, REACHES, zest};
use flight::STEPS_PER_LOOK;
use lures::Lures;
use neighbours::Neighbours;
use pages::Spare;
use sky::Sky;
use taste::Demand;
pub use view::{BirdState, BirdView};
pub use wings::RIPPLE_BEATS;
use wings::Step;

/// Every bird of the show.
pub struct Flock {
    aviaries: Vec<Aviary>,
    lures: Lures,
    demand: Demand,
    sky: Sky,
    neighbours: Neighbours,
    spare: Spare,
    crew: Crew,
    chance: Chance,
    steps: i64,
}

impl Flock {
    /// An empty sky. All the memory that the birds will need is set aside here.
    pub fn new(config: &Config, seed: u64) -> Self {
        let mut chance = chance_for("flock", seed);
        let max_birds = config.flock.max_birds;
        Self {
            aviaries: (0..config.species.len())
                .map(|species| Aviary::new(config, species, seed))
                .collect(),
            lures: Lures::new(config.stations.len()),
            demand: Demand::new(config),
            sky: Sky::new(config, &mut chance),
            neighbours: Neighbours::new(max_birds),
            spare: Spare::new(max_birds, config.species.len()),
            crew: Crew::new(config.flock.threads),
            chance,
            steps: 0,
        }
    }

    /// Answers the first strokes at a quiet station with a bird each, without waiting for a step.
    pub fn hear(&mut self, stroke: &Stroke) {
        self.sky.dances[stroke.station.index()].hear(stroke);
        if !self.lures.hear(stroke) || self.len() >= self.demand.max_birds {
            return;
        }
        let species = self.demand.greeter(self.chance.random());
        if let Some(aviary) = self.aviaries.get_mut(species) {
            aviary.greet(stroke.station, &self.sky, &mut self.spare);
        }
    }

    /// What the crowd's drumming has won is no visitor's to inherit.
    pub fn dismiss_crowd(&mut self) {
        self.lures.dismiss_crowd();
    }

    /// Softens the dance, or stops softening it.
    pub fn calm(&mut self, is_calm: bool) {
        self.sky.is_calm = is_calm;
    }

    /// Moves on by one step of the world, to `now`.
    pub fn step(&mut self, now: Micros, ratings: &Ratings) {
        self.sky
            .dance(now, Micros::of_step(self.steps), &ratings.beat);
        self.lures.listen(ratings);
        let looking = self.steps % STEPS_PER_LOOK == 0;
        if looking {
            self.decide();
        }
        self.hatch();
        let birds = self.len();
        let Self {
            aviaries,
            neighbours,
            sky,
            ..
        } = self;
        self.crew.work(birds, |hands| {
            if looking {
                neighbours.look(hands, sky.personal_space_m);
            }
            hands.each(aviaries, &|species, aviary| {
                let before = now - Micros::of_step(1);
                let step = Step::new(sky.manners[species].wingbeat_hz, &ratings.beat, before);
                aviary.fly(hands, sky, looking.then_some(&*neighbours), &step);
            });
        });
        self.steps += 1;
    }

    /// Turns the ratings into weights, and lets each bird whose time has come ask where to go.
    fn decide(&mut self) {
        // A form is as large as the flock that is on its way, and shrinks only as birds leave.
        self.sky
            .drift(Micros::of_step(self.steps), |species, station| {
                let aviary = &self.aviaries[species];
                aviary.won(station).max(aviary.circling(station) as f32)
            });
        let palates = self.aviaries.iter().map(|aviary| &aviary.palate);
        self.demand.update(&self.lures, palates);
        self.neighbours.clear();
        for aviary in &mut self.aviaries {
            aviary.weigh(&self.lures, &self.demand, &self.sky);
            aviary.decide(&mut self.sky, &mut self.spare, &mut self.neighbours);
        }
    }

    fn hatch(&mut self) {
        let stored = self.aviaries.iter().map(Aviary::stored).sum();
        let mut room = self.demand.room_for_called.saturating_sub(stored);
        // The first in line changes, so that a full sky starves no species.
        let count = self.aviaries.len();
        for turn in 0..count {
            let aviary = &mut self.aviaries[(self.steps as usize + turn) % count];
            room -= aviary.hatch(room, &self.sky, &mut self.spare);
        }
    }

    /// Every bird in the air, in no lasting order.
    pub fn birds(&self) -> impl Iterator<Item = BirdView> {
        self.aviaries
            .iter()
            .flat_map(|aviary| aviary.views(&self.sky))
    }

    /// How each station is being played.
    pub fn dances(&self) -> [Dance; MAX_STATIONS] {
        self.sky.dances
    }

    /// How many birds are in the air.
    pub fn len(&self) -> usize {
        self.aviaries.iter().map(Aviary::len).sum()
    }

    /// How many circle before each station.
    pub fn circling(&self) -> [usize; MAX_STATIONS] {
        std::array::from_fn(|station| {
            let of = |aviary: &Aviary| aviary.circling(station);
            self.aviaries.iter().map(of).sum()
        })
    }
}
