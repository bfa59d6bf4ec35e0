//! How things stand, for the window and the set-up screen.

use std::sync::Arc;

use super::config_thread::FileState;
use crate::devices::microphones::CalibrationProgress;
use crate::devices::ports::Port;
use crate::engine::EngineStatus;
use crate::model::{DeviceEvent, Drops, Fault, Micros, TrackBeat};
use crate::stage::Bitmap;

#[derive(Clone)]
pub struct Report {
    pub now: Micros,
    /// Whether the report shows the effect of every command that the window has sent.
    pub is_current: bool,
    /// How many of the window's commands had been obeyed.
    pub(super) window_commands: u64,
    pub engine: EngineStatus,
    pub file: FileState,
    pub logo: Option<Arc<Bitmap>>,
    pub track_beat: Option<TrackBeat>,
    pub faults: Vec<Fault>,
    /// The last news of each device.
    pub devices: Vec<DeviceEvent>,
    /// The devices that are there, and carry no sound.
    pub silent_devices: Vec<DeviceEvent>,
    /// The MIDI ports and gamepads that are plugged in.
    pub ports: Vec<Port>,
    /// From stroke to sound, if the speakers work.
    pub latency: Option<Micros>,
    pub drops: Drops,
    /// By station.
    pub microphones: Vec<MicReport>,
}

#[derive(Clone)]
pub struct MicReport {
    /// The recent peak, from 0 to 1, or `None` if the station has no working microphone.
    pub level: Option<f32>,
    pub calibration: CalibrationProgress,
}
