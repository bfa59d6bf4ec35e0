//! Devices coming and going.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DeviceKind {
    Midi,
    Speakers,
    Microphone,
}

/// A device started or stopped working.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceEvent {
    pub kind: DeviceKind,
    pub name: String,
    pub connected: bool,
}
