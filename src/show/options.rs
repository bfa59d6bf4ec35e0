//! What every kind of run is given.

use std::path::PathBuf;

use crate::devices::midi_file::Play;
use crate::model::Micros;

#[derive(Default)]
pub struct RunOptions {
    pub seed: u64,
    /// What the clock reads when the run begins.
    pub start: Micros,
    pub plays: Vec<Play>,
    pub is_demo: bool,
    pub trace: Option<PathBuf>,
}
