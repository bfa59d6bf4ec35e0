//! Lets the threads between a stroke and its sound go before the picture.
//! cpal's own `realtime` feature would need D-Bus. Other systems than Linux are left to themselves.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
mod system;

use std::time::Duration;

pub use system::{lower_render_priority, priority_refusal};

/// Lets the calling thread, and those that it starts, run only on what all others leave.
pub fn lower_priority() {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes plain numbers. On Linux, 0 is the calling thread.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 19);
    }
}

/// Real-time priorities: above all ordinary work, and below the kernel's interrupt threads.
#[derive(Clone, Copy)]
pub enum Priority {
    Strokes = 9,
    Sound = 10,
}

impl Priority {
    /// Raises the calling thread for good, given the right to. It never blocks.
    pub fn claim(self) {
        TimeSlice::Short.take();
        system::raise(self as i32);
    }

    /// Raises the calling thread for the time of `work`. The threads that this starts stay raised.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        TimeSlice::Short.take();
        let was_raised = system::raise(self as i32);
        let outcome = work();
        if was_raised {
            system::lower();
        }
        TimeSlice::Usual.take();
        outcome
    }
}

/// How long a thread runs before the next. A shorter slice preempts sooner, but gets no more of the
/// processor. That takes no right, so it also helps a sound server with no priority.
#[derive(Clone, Copy)]
pub enum TimeSlice {
    Short,
    Usual,
    Long,
}

impl TimeSlice {
    /// Applies the slice to the calling thread, and to those that it starts.
    pub fn take(self) {
        system::set_time_slice(Duration::from_micros(match self {
            Self::Short => 300,
            Self::Usual => 0,
            Self::Long => 20_000,
        }));
    }
}
