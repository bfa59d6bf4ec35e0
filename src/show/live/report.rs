//! What the running show tells of itself.

use std::sync::Arc;

use super::router::Routed;
use crate::config::Config;
use crate::devices::microphones::CalibrationProgress;
use crate::devices::ports::Port;
use crate::devices::{DeviceEvent, Drops};
use crate::model::{Fault, Micros};
use crate::show::Settings;
use crate::stage::{Bitmap, FrameParams};

/// What a frame needs beside the scene.
pub struct FrameSnapshot {
    pub params: FrameParams,
    /// In force. An edit gives a new one.
    pub config: Arc<Config>,
    pub logo: Option<Arc<Bitmap>>,
    /// What was played since the last glimpse.
    pub routed: Vec<Routed>,
}

/// How things stand, for the staff.
pub struct Report {
    pub now: Micros,
    /// As the file and the flags have them. An edit of the file gives a new one.
    pub settings: Arc<Settings>,
    /// In force: the settings, or what is being tried out.
    pub config: Arc<Config>,
    /// The file has a mistake in it, so `settings` are its last good ones.
    pub is_file_refused: bool,
    pub faults: Vec<Fault>,
    pub is_muted: bool,
    /// Once the set-up screen has closed.
    pub is_awake: bool,
    /// A mute, sleep or wake, and when it ends.
    pub overruled: Option<String>,
    /// The last news of each device.
    pub devices: Vec<DeviceEvent>,
    /// Those of them that carry no sound.
    pub silent_devices: Vec<DeviceEvent>,
    /// The MIDI ports and gamepads that are plugged in.
    pub ports: Vec<Port>,
    /// From stroke to sound, if the speakers work.
    pub latency: Option<Micros>,
    pub drops: Drops,
    /// By station.
    pub merits: Vec<f32>,
    pub microphones: Vec<MicReport>,
}

pub struct MicReport {
    /// The recent peak, from 0 to 1, or `None` if the station has no working microphone.
    pub level: Option<f32>,
    pub calibration: CalibrationProgress,
}
