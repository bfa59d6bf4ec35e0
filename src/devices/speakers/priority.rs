//! Lets the audio thread go before the picture, where the system allows it.

/// Does nothing without the right to real-time priority (`LimitRTPRIO` in a systemd unit).
#[cfg(all(target_os = "linux", not(feature = "jack")))]
pub fn raise_this_thread() {
    /// Above all ordinary work, and below the kernel's interrupt threads.
    const PRIORITY: libc::c_int = 10;
    // SAFETY: all zeros is a valid `sched_param`, and the call only reads it.
    unsafe {
        let mut wish: libc::sched_param = std::mem::zeroed();
        wish.sched_priority = PRIORITY;
        libc::pthread_setschedparam(libc::pthread_self(), libc::SCHED_FIFO, &wish);
    }
}

/// Elsewhere it is left to the sound system.
#[cfg(not(all(target_os = "linux", not(feature = "jack"))))]
pub fn raise_this_thread() {}
