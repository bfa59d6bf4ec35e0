//! The ways that sound can take between the show and a card.

use cpal::{Device, ErrorKind};

use crate::model::Fault;

/// Which way the sound goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    any(not(target_os = "linux"), feature = "jack"),
    expect(dead_code, reason = "only ALSA has all these")
)]
pub enum Backend {
    /// Straight to ALSA's card of this number.
    Card(i32),
    PipeWire,
    PulseAudio,
    /// One of ALSA's plugins, JACK, or another operating system.
    Other,
}

impl Backend {
    pub fn server(self) -> Option<&'static str> {
        match self {
            Self::PipeWire => Some("PipeWire"),
            Self::PulseAudio => Some("PulseAudio"),
            Self::Card(_) | Self::Other => None,
        }
    }
}

/// A device, and what is known of the hardware behind it. A converter or a server takes any number of
/// channels, and drops or folds those that the hardware lacks.
pub struct AudioRoute {
    pub device: Device,
    pub backend: Backend,
    /// The numbers of channels that the hardware takes, rising. Empty if that is not known.
    pub channel_counts: Vec<u16>,
    pub rate_hz: Option<u32>,
    /// The card was named, but the sound server holds it.
    pub is_detour: bool,
    /// ALSA's numbers for the card and its device, where they are known.
    pub hardware: Option<(i32, u32)>,
    /// The server's index of the sink or source. One that is plugged in again has another.
    pub endpoint_index: Option<u32>,
}

/// What has become of a route since it was opened.
#[derive(Clone, Default)]
pub struct Review {
    /// The device's name now leads elsewhere, or nowhere.
    pub is_outdated: bool,
    /// Why visitors hear nothing, or the wrong speakers, though the stream runs.
    pub fault: Option<Fault>,
}

impl AudioRoute {
    pub fn to(device: Device, backend: Backend) -> Self {
        Self {
            device,
            backend,
            channel_counts: Vec::new(),
            rate_hz: None,
            is_detour: false,
            hardware: None,
            endpoint_index: None,
        }
    }
}

pub fn explain(error: &cpal::Error) -> Fault {
    match error.kind() {
        ErrorKind::DeviceBusy => Fault::new("the device is busy", "close the program that uses it"),
        ErrorKind::PermissionDenied => {
            Fault::new("access was denied", "add this user to the `audio` group")
        }
        ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable => no_answer(),
        _ => Fault::new(
            format!(
                "the device does not open ({})",
                error.to_string().trim_end_matches('.')
            ),
            "check that it is plugged in and the sound server runs",
        ),
    }
}

pub fn no_answer() -> Fault {
    Fault::new(
        "no sound card answers",
        "plug one in, or start the sound server",
    )
}
