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
        const THIS_THREAD: libc::pid_t = 0;
        // SAFETY: `sched_param` is plain numbers, and the kernel only reads it.
        unsafe {
            // JACK's threads keep what their server gave them.
            if libc::sched_getscheduler(THIS_THREAD) == libc::SCHED_OTHER {
                let mut wish: libc::sched_param = std::mem::zeroed();
                wish.sched_priority = self as libc::c_int;
                libc::sched_setscheduler(THIS_THREAD, libc::SCHED_FIFO, &wish);
            }
        }
    }

    /// Elsewhere it is left to the system.
    #[cfg(not(target_os = "linux"))]
    pub fn claim(self) {}
}
