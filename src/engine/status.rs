//! How things stand in the engine, for the staff and the devices.

use std::sync::Arc;

use super::staff_overrides::StaffOverrides;
use super::workshop::Obstacles;
use crate::config::Config;
use crate::model::{Act, Attendance, CircleGame, Fault, MAX_STATIONS, Ratings};
use crate::patchbay::Instrument;

#[derive(Clone)]
pub struct EngineStatus {
    /// The file's settings with every change since, saved or not.
    pub config: Arc<Config>,
    /// The same under the preset, and under a metronome.
    pub in_force: Arc<Config>,
    pub is_saving: bool,
    pub save_fault: Option<Fault>,
    pub is_open: bool,
    /// Whether the hours alone would have the show open.
    pub is_due_open: bool,
    /// Whether the show will be open once the set-up screen has closed.
    pub is_awake: bool,
    pub overrides: StaffOverrides,
    /// The overrides in words, with when they end.
    pub overruled: Option<String>,
    pub ratings: Ratings,
    pub attendance: Attendance,
    pub act: Option<Act>,
    pub game: Option<CircleGame>,
    pub obstacles: Obstacles,
    /// By station.
    pub drums: [DrumStatus; MAX_STATIONS],
}

#[derive(Clone, Default)]
pub struct DrumStatus {
    /// Real ones since the start, also while the drum was out of play or the show asleep.
    pub strokes: u64,
    /// The MIDI device or gamepad that last played it.
    pub instrument: Option<Arc<Instrument>>,
}
