//! What is known of the devices, for the trace and the staff.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DeviceKind {
    Midi,
    Gamepad,
    Speakers,
    Microphone,
}

/// A device started or stopped working.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DeviceEvent {
    pub name: String,
    pub connected: bool,
    pub kind: DeviceKind,
}

impl DeviceEvent {
    pub fn is_drum(&self) -> bool {
        matches!(self.kind, DeviceKind::Midi | DeviceKind::Gamepad)
    }

    pub fn is_working_drum(&self) -> bool {
        self.is_drum() && self.connected
    }
}

/// Strokes lost to a flood, and malformed OSC packets, since the start.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Drops {
    pub strokes: u64,
    pub osc_packets: u64,
}
