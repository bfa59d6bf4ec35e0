//! Lets the threads between a stroke and its sound go before the picture.

/// Real-time priorities: above all ordinary work, and below the kernel's interrupt threads.
#[derive(Clone, Copy)]
pub enum Priority {
    Strokes = 9,
    Sound = 10,
}

impl Priority {
    /// Raises the calling thread, given the right to (`LimitRTPRIO` in a systemd unit).
    /// cpal's own `realtime` feature would need D-Bus.
    #[cfg(target_os = "linux")]
    pub fn claim(self) {
        use std::ffi::c_int;

        const THIS_THREAD: c_int = 0;
        const SCHED_OTHER: c_int = 0;
        const SCHED_FIFO: c_int = 1;
        unsafe extern "C" {
            safe fn sched_getscheduler(thread: c_int) -> c_int;
            fn sched_setscheduler(thread: c_int, policy: c_int, priority: *const c_int) -> c_int;
        }
        // JACK's threads keep what their server gave them.
        if sched_getscheduler(THIS_THREAD) == SCHED_OTHER {
            // SAFETY: the kernel's `sched_param` is one `int`, which the call only reads.
            unsafe { sched_setscheduler(THIS_THREAD, SCHED_FIFO, &(self as c_int)) };
        }
    }

    /// Elsewhere it is left to the system.
    #[cfg(not(target_os = "linux"))]
    pub fn claim(self) {}
}
