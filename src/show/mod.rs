//! The parts wired together: live, with threads and devices, or offline, as fast as they go.
//! May import everything but `cli`.

pub mod live;
pub mod offline;
mod output;
mod settings;
mod trace;
mod viewer;

use std::path::PathBuf;

use crate::devices::midi_file::Play;
use crate::model::Micros;
pub use output::{Output, READER_LEFT};
pub use settings::Settings;

/// The judge speaks ten times a second.
pub const RATE_EVERY: Micros = Micros::from_millis(100);

/// What every kind of run is given.
pub struct RunOptions {
    pub seed: u64,
    /// What the clock reads when the run begins.
    pub start: Micros,
    pub plays: Vec<Play>,
    pub trace: Option<PathBuf>,
}
