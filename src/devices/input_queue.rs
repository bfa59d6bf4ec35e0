//! The queue that carries what devices hand to the patchbay.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crossbeam_channel::{Receiver, Sender, bounded};
use serde::Serialize;

use crate::patchbay::Input;
use crate::upkeep::logging::midi_overruns;

/// Room for the bursts of many flooding devices at once.
const QUEUE_LENGTH: usize = 16_384;

/// Strokes lost to a flood, and malformed OSC packets, since the start.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Drops {
    pub strokes: u64,
    pub osc_packets: u64,
}

/// The way in for every live source. It never blocks: what does not fit is counted.
#[derive(Clone)]
pub struct InputQueue {
    queue: Sender<Input>,
    dropped: Arc<AtomicU64>,
    malformed: Arc<AtomicU64>,
}

impl InputQueue {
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

    pub fn drops(&self) -> Drops {
        Drops {
            // How many an overrun took is not known, so each counts as one.
            strokes: self.dropped.load(Ordering::Relaxed) + midi_overruns(),
            osc_packets: self.malformed.load(Ordering::Relaxed),
        }
    }
}
