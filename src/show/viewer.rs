//! The stage's view of the world, the same for the window and for film.

use crate::config::Config;
use crate::crowd::PersonView;
use crate::flock::BirdView;
use crate::model::{Micros, STEP_SECONDS, Stroke};
use crate::stage::{Scene, Stage};
use crate::world::World;

pub struct Viewer {
    stage: Stage,
    seed: u64,
    birds: Vec<BirdView>,
    people: Vec<PersonView>,
}

impl Viewer {
    pub fn new(config: &Config, seed: u64) -> Result<Self, String> {
        Ok(Self {
            stage: Stage::new(config, seed)?,
            seed,
            birds: Vec::new(),
            people: Vec::new(),
        })
    }

    pub fn reconfigure(&mut self, old: &Config, new: &Config) {
        let has_same_keys = old
            .stations
            .iter()
            .map(|s| &s.keys)
            .eq(new.stations.iter().map(|s| &s.keys));
        let is_same_scenery = old.has_same_layout(new)
            && has_same_keys
            && (old.picture.view, &old.plaza) == (new.picture.view, &new.plaza)
            && (&old.species, &old.flock) == (&new.species, &new.flock);
        if is_same_scenery {
            return self.stage.adjust(&new.picture);
        }
        match Stage::new(new, self.seed) {
            Ok(stage) => self.stage = stage,
            Err(error) => log::error!("{error}"),
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn hear(&mut self, stroke: &Stroke) {
        self.stage.hear(stroke);
    }

    /// After each step of the world.
    pub fn follow(&mut self, world: &World) {
        self.look_at_birds(world);
        self.stage.step(world.time(), &world.ratings, &self.birds);
    }

    /// The stage, and the world as it is at `time`, which lies within its last step.
    pub fn scene<'a>(&'a mut self, world: &'a World, time: Micros) -> (&'a mut Stage, Scene<'a>) {
        // A first stroke brings its bird between two steps.
        if self.birds.len() != world.flock.len() {
            self.look_at_birds(world);
        }
        self.people.clear();
        self.people.extend(world.crowd.people());
        let ahead = (world.time() - time).seconds() as f32 / STEP_SECONDS;
        let scene = Scene {
            time,
            blend: (1.0 - ahead).clamp(0.0, 1.0),
            birds: &self.birds,
            people: &self.people,
            ratings: &world.ratings,
            show_keys: false,
            open: true,
        };
        (&mut self.stage, scene)
    }

    fn look_at_birds(&mut self, world: &World) {
        self.birds.clear();
        self.birds.extend(world.flock.birds());
    }
}
