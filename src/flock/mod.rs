//! The birds: an Aviary for each species, and the sky they share.
//! Pure; imports only `model` and `config`.

mod aviary;
#[cfg(feature = "bench")]
pub mod bench;
mod bird;
mod course;
mod cycles;
mod dance;
mod destination_picker;
mod flier;
mod flight;
mod flight_style;
mod gyre;
mod lures;
mod murmuration;
mod neighbours;
mod pages;
mod petals;
mod route;
mod sky;
#[cfg(any(test, feature = "bench"))]
mod starlings;
mod steering;
mod table;
mod taste;
#[cfg(test)]
mod tests;
mod thread_pool;
mod trunk;
mod view;
mod ways;
mod wings;

use glam::Vec3;
use rand::RngExt;

use crate::config::{Config, Season};
use crate::model::{
    Act, MAX_STATIONS, Micros, Ratings, Rng, STEP_SECONDS, Staging, StationId, Stroke, rng_for,
};
use aviary::{Aviary, Ids};
pub use dance::{Dance, REACHES, zest};
use flight::STEPS_PER_LOOK;
pub use lures::Reward;
use lures::{GREETINGS, Lures};
use neighbours::Neighbours;
use pages::PagePool;
pub use petals::FigurePose;
use petals::Petals;
use sky::Sky;
use taste::Demand;
use thread_pool::ThreadPool;
pub use view::{BirdState, BirdView};
use wings::PulseBeat;
pub use wings::RIPPLE_BEATS;

/// Every bird of the show.
pub struct Flock {
    aviaries: Vec<Aviary>,
    petals: Petals,
    staging: Staging,
    lures: Lures,
    demand: Demand,
    sky: Sky,
    neighbours: Neighbours,
    spare: PagePool,
    pool: ThreadPool,
    rng: Rng,
    steps: i64,
}

impl Flock {
    /// An empty sky. All the memory that the birds will need is set aside here.
    pub fn new(config: &Config, seed: u64) -> Self {
        let mut rng = rng_for("flock", seed);
        let max_birds = config.flock.max_birds;
        let aviary = |(species, kind)| {
            let (next, stride) = (species as u64, config.species.len() as u64);
            Aviary::new(kind, species, max_birds, Ids { next, stride }, seed)
        };
        Self {
            aviaries: config.species.iter().enumerate().map(aviary).collect(),
            petals: Petals::new(config, seed),
            staging: Staging::default(),
            lures: Lures::new(config),
            demand: Demand::new(config),
            sky: Sky::new(config, &mut rng),
            neighbours: Neighbours::new(max_birds),
            spare: PagePool::new(max_birds, config.species.len()),
            pool: ThreadPool::new(config.flock.threads),
            rng,
            steps: 0,
        }
    }

    /// Answers the first strokes at a quiet station with a bird each, without waiting for a step.
    pub fn on_stroke(&mut self, stroke: &Stroke) {
        self.sky.dances[stroke.station.index()].on_stroke(stroke);
        if self.lures.on_stroke(stroke) {
            self.greet(stroke.station);
        }
    }

    /// Answers a success with birds at once, and more to come.
    pub fn reward(&mut self, station: StationId, reward: Reward) {
        if let Some(lure) = self.lures.stations.get_mut(station.index()) {
            lure.reward(reward, self.demand.full_flock);
            if matches!(reward, Reward::Echo | Reward::Game) {
                (0..GREETINGS).for_each(|_| self.greet(station));
            }
        }
    }

    fn greet(&mut self, station: StationId) {
        if self.called() >= self.demand.max_birds {
            return;
        }
        let species = self.demand.greeter(self.rng.random());
        if let Some(aviary) = self.aviaries.get_mut(species) {
            aviary.greet(station, &self.sky, &mut self.spare);
        }
    }

    /// Forgets what the crowd's drumming has won, so that no visitor inherits it.
    pub fn dismiss_crowd(&mut self) {
        self.lures.dismiss_crowd();
    }

    /// Forgets what anybody has won, so that the birds go home.
    pub fn send_home(&mut self) {
        self.lures.forget_all();
    }

    /// Empties the sky. A finale flies on, if it `is_same_sky`: of one size, and seen from one place.
    pub fn reset(&mut self, config: &Config, seed: u64, is_same_sky: bool) {
        let old = std::mem::replace(self, Self::new(config, seed));
        if is_same_sky {
            self.petals.take_over(old.petals);
        }
    }

    /// Takes up the settings that disturb no bird.
    pub fn adjust(&mut self, config: &Config) {
        self.sky.is_calm = config.picture.calm;
        self.petals.adjust(config.finale);
    }

    /// Sets who has the stage. Call it before each step.
    pub fn set_staging(&mut self, staging: Staging) {
        // The birds that are out wait with a visitor who listens, and no more come to distract them.
        for station in 0..MAX_STATIONS {
            if staging.listening[station] && !self.staging.listening[station] {
                let strength = self.called() as f32 / self.demand.full_flock;
                self.lures.hold_at(station, strength);
            }
        }
        let season = Season::of(staging.seasons.prevailing());
        self.aviaries
            .iter_mut()
            .for_each(|aviary| aviary.taste.take_up(season));
        self.staging = staging;
        self.sky.is_upstaged = staging.listening;
        let is_gathering = staging.act().is_some_and(|act| act < Act::Flight);
        self.sky.gathered_s += STEP_SECONDS;
        if !std::mem::replace(&mut self.sky.is_gathering, is_gathering) && is_gathering {
            self.sky.gathered_s = 0.0;
        }
    }

    /// Moves on by one step of the world, to `now`.
    pub fn step(&mut self, now: Micros, ratings: &Ratings) {
        let beats = ratings.beats();
        self.sky.dance(now, Micros::of_step(self.steps), &beats);
        self.lures.update(ratings, self.staging);
        let looking = self.steps % STEPS_PER_LOOK == 0;
        if looking {
            self.decide();
        }
        self.hatch();
        self.petals.update_weights(ratings, &self.lures);
        let birds = self.len();
        let Self {
            aviaries,
            neighbours,
            sky,
            petals,
            staging,
            ..
        } = self;
        self.pool.run(birds, |joiner| {
            if looking {
                neighbours.look(joiner, sky.personal_space_m);
            }
            joiner.for_each(aviaries, &|species, aviary| {
                let before = now - Micros::of_step(1);
                let pulses = || {
                    beats
                        .each_ref()
                        .map(|beat| PulseBeat::new(sky.styles[species].wingbeat_hz, beat, before))
                };
                aviary.fly(joiner, sky, looking.then(|| (&*neighbours, pulses())));
            });
            petals.step(now, staging, (sky, &ratings.beat), looking, joiner);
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
        let tastes = self.aviaries.iter().map(|aviary| &aviary.taste);
        self.demand.update(&self.lures, tastes);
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

    /// Every bird in the air, by species, and else in no lasting order.
    pub fn birds(&self) -> impl Iterator<Item = BirdView> {
        self.aviaries
            .iter()
            .flat_map(|aviary| aviary.views(&self.sky))
            .chain(self.petals.aviary.views(&self.petals.routes))
    }

    /// Up to `most` birds of each species, each with how many it stands for.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = (BirdView, f32)> {
        (self.aviaries.iter())
            .flat_map(move |aviary| aviary.sample(most, &self.sky))
            .chain(self.petals.aviary.sample(most, &self.petals.routes))
    }

    /// Six points round the ring before a station, in the way that its birds fly, from the dip over the drum.
    pub fn ring(&self, station: StationId) -> [Vec3; 6] {
        self.sky.gyre(station).ring()
    }

    /// The finale's figure, while there is anything of it.
    pub fn figure(&self) -> Option<FigurePose> {
        Some(self.petals.routes.choreography.pose)
            .filter(|pose| pose.formed > 0.0 && self.petals.aviary.len() > 0)
    }

    /// How each station is being played.
    pub fn dances(&self) -> [Dance; MAX_STATIONS] {
        self.sky.dances
    }

    /// How many birds are in the air.
    pub fn len(&self) -> usize {
        self.called() + self.petals.aviary.len()
    }

    pub fn finale_birds(&self) -> usize {
        self.petals.room
    }

    /// How many birds are in the air, without the finale's.
    fn called(&self) -> usize {
        self.aviaries.iter().map(Aviary::len).sum()
    }

    /// How many birds circle before each station.
    pub fn circling(&self) -> [usize; MAX_STATIONS] {
        std::array::from_fn(|station| {
            let of = |aviary: &Aviary| aviary.circling(station);
            self.aviaries
                .iter()
                .chain([&self.petals.aviary])
                .map(of)
                .sum()
        })
    }
}
