//! The settings: a file for each section, with its checks. Imports only `model`.

mod fault;
mod flock;
mod mic;
mod picture;
mod plaza;
mod scoring;
mod sound;
mod stations;
mod tree;

use serde::{Deserialize, Serialize};

pub use fault::Fault;
pub use flock::*;
pub use mic::*;
pub use picture::*;
pub use plaza::*;
pub use scoring::*;
pub use sound::*;
pub use stations::*;
pub use tree::*;

/// The commented defaults, which are enough to run.
const DEFAULTS: &str = include_str!("../../config/default.toml");

/// Every setting in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Config {
    pub version: u32,
    pub stations: Vec<Station>,
    pub scoring: ScoringSettings,
    pub attract: AttractSettings,
    pub sound: SoundSettings,
    pub music: MusicSettings,
    pub picture: PictureSettings,
    pub tree: TreeSettings,
    pub flock: FlockSettings,
    pub species: Vec<Species>,
    pub crowd: CrowdSettings,
    pub plaza: Plaza,
}

impl Default for Config {
    fn default() -> Self {
        toml::from_str(DEFAULTS).expect("the embedded defaults are tested to parse")
    }
}

impl Config {
    /// The defaults, with `text` laid over them as a user's file would be.
    #[cfg(any(test, feature = "bench"))]
    pub fn with(text: &str) -> Self {
        let mut table: toml::Table = DEFAULTS.parse().unwrap();
        for (key, value) in text.parse::<toml::Table>().unwrap() {
            match (table.get_mut(&key), value) {
                (Some(toml::Value::Table(base)), toml::Value::Table(over)) => base.extend(over),
                (_, value) => drop(table.insert(key, value)),
            }
        }
        table.try_into().unwrap()
    }
}
