//! What every kind of run is given.

use std::path::PathBuf;

use crate::config::Config;
use crate::devices::midi_file::Play;
use crate::model::Micros;
use crate::world::World;

pub struct RunOptions {
    pub seed: u64,
    /// What the clock reads when the run begins.
    pub start: Micros,
    pub plays: Vec<Play>,
    pub is_demo: bool,
    pub trace: Option<PathBuf>,
}

impl RunOptions {
    pub(super) fn world(&self, config: &Config) -> World {
        let world = World::new(config, self.seed, self.start);
        if self.is_demo {
            world.with_demo(config)
        } else {
            world
        }
    }
}
