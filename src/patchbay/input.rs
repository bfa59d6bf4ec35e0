//! What devices hand to the patchbay.

use std::sync::Arc;

use super::socket::Socket;
use crate::model::{Micros, Source, StationId, Stroke};

/// A MIDI device or a gamepad, or a file that stands in for one.
#[derive(Clone, Debug, PartialEq)]
pub struct Instrument {
    /// Stays the same through a replug. Unique among those of one `source`.
    pub key: usize,
    pub source: Source,
    /// Without the numbers that change from one plugging to the next.
    pub name: String,
    pub socket: Option<Socket>,
    pub serial: Option<String>,
    /// Set for a file that was given its station on the command line.
    pub station: Option<StationId>,
}

/// A note-on that belongs to no station yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub time: Micros,
    pub instrument: Arc<Instrument>,
    /// From 1.
    pub channel: u8,
    pub note: u8,
    pub velocity: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Hit(Hit),
    /// From a source that knows its station.
    Stroke(Stroke),
}

impl Input {
    pub fn time(&self) -> Micros {
        match self {
            Self::Hit(hit) => hit.time,
            Self::Stroke(stroke) => stroke.time,
        }
    }
}
