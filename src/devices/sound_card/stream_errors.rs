//! What a stream's error callback has seen. One error says little: healthy streams raise them too.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use cpal::ErrorKind;

/// This many errors with no sound between them: cpal spins on a dead device or sound server.
const STORM: u32 = 100;

#[derive(Default)]
pub struct StreamErrors {
    is_gone: AtomicBool,
    xruns: AtomicU32,
    errors_since_sound: AtomicU32,
}

impl StreamErrors {
    pub fn note(&self, error: &cpal::Error) {
        self.errors_since_sound.fetch_add(1, Relaxed);
        match error.kind() {
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => {
                self.is_gone.store(true, Relaxed);
            }
            ErrorKind::Xrun => _ = self.xruns.fetch_add(1, Relaxed),
            _ => {}
        }
    }

    /// For every callback that carries sound.
    pub fn note_sound(&self) {
        self.errors_since_sound.store(0, Relaxed);
    }

    /// Underruns or overruns so far. The count wraps round.
    pub fn xruns(&self) -> u32 {
        self.xruns.load(Relaxed)
    }

    pub fn is_gone(&self) -> bool {
        self.is_gone.load(Relaxed)
    }

    /// Fatal only if no sound has passed since the last look.
    pub fn is_storm(&self) -> bool {
        self.errors_since_sound.load(Relaxed) > STORM
    }
}
