//! The queue that carries what devices hand to the patchbay.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::model::Drops;
use crate::patchbay::Input;
use crate::upkeep::logging::midi_overruns;

/// Room for the bursts of many flooding devices at once.
const QUEUE_LENGTH: usize = 16_384;

/// The way in for every live source. It never blocks: what does not fit is counted.
#[derive(Clone)]
pub struct InputQueue {
    queue: Sender<Input>,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    queued: AtomicU64,
    dropped: AtomicU64,
    malformed: AtomicU64,
}

impl InputQueue {
    pub fn open() -> (Self, Receiver<Input>) {
        let ((queue, inputs), counts) = (bounded(QUEUE_LENGTH), Arc::default());
        (Self { queue, counts }, inputs)
    }

    pub fn offer(&self, input: Input) {
        let count = match self.queue.try_send(input) {
            Ok(()) => &self.counts.queued,
            Err(_) => &self.counts.dropped,
        };
        count.fetch_add(1, Relaxed);
    }

    /// How many inputs have entered the queue since the start.
    pub fn queued(&self) -> u64 {
        self.counts.queued.load(Relaxed)
    }

    pub fn count_drop(&self) {
        self.counts.dropped.fetch_add(1, Relaxed);
    }

    pub fn count_malformed(&self) {
        self.counts.malformed.fetch_add(1, Relaxed);
    }

    pub fn drops(&self) -> Drops {
        Drops {
            // How many an overrun took is not known, so each counts as one.
            strokes: self.counts.dropped.load(Relaxed) + midi_overruns(),
            osc_packets: self.counts.malformed.load(Relaxed),
        }
    }
}
