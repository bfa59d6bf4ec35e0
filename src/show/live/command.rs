//! The one way to make the running show do something, from any thread.

use super::metronome::Metronome;
use crate::config::Config;
use crate::model::{Fault, StationId};
use crate::show::Settings;

pub enum Command {
    /// The config file has changed, for better or worse.
    TakeEdit(Result<Box<Settings>, Fault>),
    /// Puts checked settings in force until the file next changes. Saves nothing.
    TryOut(Box<Config>),
    /// Whether a technician is at the set-up screen. They need sound and picture after hours too,
    /// and are no visitor.
    SetUp(bool),
    Calibrate(StationId),
    /// Starts a click, or stops it.
    Click(Option<Metronome>),
}
