//! Lets the threads between a stroke and its sound go before the picture.
//! cpal's own `realtime` feature would need D-Bus. Other systems than Linux are left to themselves.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
mod system;

pub use system::{priority_refusal, step_back};

/// Real-time priorities: above all ordinary work, and below the kernel's interrupt threads.
#[derive(Clone, Copy)]
pub enum Priority {
    Strokes = 9,
    Sound = 10,
}

impl Priority {
    /// Raises the calling thread for good, given the right to. It never blocks.
    pub fn claim(self) {
        system::raise(self as i32);
    }

    /// Raises it for the time of `work`. The threads that this starts stay raised.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let was_raised = system::raise(self as i32);
        let outcome = work();
        if was_raised {
            system::lower();
        }
        outcome
    }
}
