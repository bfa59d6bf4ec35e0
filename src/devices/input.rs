//! What devices hand to the patchbay, and the queue that carries it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::model::{Micros, Source, StationId, Stroke};

/// Room for the bursts of many flooding devices at once.
const QUEUE_LENGTH: usize = 16_384;

/// A MIDI device, or a file that stands in for one.
#[derive(Clone, Debug, PartialEq)]
pub struct Instrument {
    /// Stays the same through a replug. Unique among those of one `source`.
    pub key: usize,
    pub source: Source,
    /// Without the numbers that change from one plugging to the next.
    pub name: String,
    pub socket: Option<String>,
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

/// The way in for every live source. It never blocks: what does not fit is counted.
#[derive(Clone)]
pub struct Inlet {
    queue: Sender<Input>,
    dropped: Arc<AtomicU64>,
    malformed: Arc<AtomicU64>,
}

impl Inlet {
    pub fn open() -> (Self, Receiver<Input>) {
        let (queue, inputs) = bounded(QUEUE_LENGTH);
        let (dropped, malformed) = Default::default();
        (
            Self {
                queue,
                dropped,
                malformed,
            },
            inputs,
        )
    }

    pub fn offer(&self, input: Input) {
        if self.queue.try_send(input).is_err() {
            self.count_drop();
        }
    }

    pub fn count_drop(&self) {
        self.dropped.fetch_add(1, Ordering::Relaxed);
    }

    pub fn count_malformed(&self) {
        self.malformed.fetch_add(1, Ordering::Relaxed);
    }

    /// Strokes lost to a flood, and malformed OSC packets, since the start.
    pub fn drops(&self) -> [u64; 2] {
        [&self.dropped, &self.malformed].map(|count| count.load(Ordering::Relaxed))
    }
}
