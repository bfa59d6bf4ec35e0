//! What a stream's callbacks and the output thread tell each other.

use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use crate::devices::sound_card::StreamErrors;
use crate::model::Micros;

#[derive(Default)]
pub struct StreamStats {
    pub frames: AtomicU64,
    pub errors: StreamErrors,
    /// When the first frame was played, going by the most punctual callback since this was taken.
    origin_us: AtomicI64,
    pub latency_us: AtomicI64,
}

impl StreamStats {
    pub fn new() -> Self {
        Self {
            origin_us: AtomicI64::new(i64::MAX),
            ..Self::default()
        }
    }

    pub fn count(&self, frames: usize, rate_hz: u32, now: Micros) {
        self.errors.note_sound();
        let before = self.frames.fetch_add(frames as u64, Relaxed);
        let origin = now - Micros::from_seconds(before as f64 / f64::from(rate_hz));
        self.origin_us.fetch_min(origin.0, Relaxed);
    }

    /// Moves later by as much sound as is lost.
    pub fn take_origin(&self) -> Micros {
        Micros(self.origin_us.swap(i64::MAX, Relaxed))
    }
}
