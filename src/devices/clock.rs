//! The one clock that every thread reads.

use std::time::Instant;

use crate::model::Micros;

/// A monotonic clock, which setting the date or a change to summer time cannot move.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    origin: Instant,
    start: Micros,
}

impl Clock {
    /// A clock that reads `start` now.
    pub fn starting_at(start: Micros) -> Self {
        // Windows would else round each wait for a step or a stroke up to 16 ms.
        #[cfg(windows)]
        // SAFETY: it takes a plain number, and holds until the program ends.
        unsafe {
            windows_sys::Win32::Media::timeBeginPeriod(1);
        }
        Self {
            origin: Instant::now(),
            start,
        }
    }

    pub fn now(&self) -> Micros {
        self.start + Micros(self.origin.elapsed().as_micros() as i64)
    }
}
