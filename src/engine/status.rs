//! How things stand in the engine, for the staff and the devices.

use std::sync::Arc;

use crate::config::Config;
use crate::model::{Attendance, Fault, MAX_STATIONS, Ratings};

#[derive(Clone)]
pub struct EngineStatus {
    /// The file's settings with every change since, saved or not.
    pub config: Arc<Config>,
    pub is_saving: bool,
    pub save_fault: Option<Fault>,
    pub is_open: bool,
    /// Whether the hours alone would have the show open.
    pub is_due_open: bool,
    /// Whether the show will be open once the set-up screen has closed.
    pub is_awake: bool,
    pub is_muted: bool,
    /// A mute, sleep or wake in words, with when it ends.
    pub overruled: Option<String>,
    pub ratings: Ratings,
    pub attendance: Attendance,
    /// By station, since the start.
    pub real_strokes: [u64; MAX_STATIONS],
}
