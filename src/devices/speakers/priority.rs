//! Lets the audio thread go before the picture, where the system allows it.

/// Does nothing without the right to real-time priority (`LimitRTPRIO` in a systemd unit).
/// cpal's own `realtime` feature would need D-Bus.
#[cfg(all(target_os = "linux", not(feature = "jack")))]
pub fn raise_this_thread() {
    use std::ffi::c_int;

    const THIS_THREAD: c_int = 0;
    const SCHED_FIFO: c_int = 1;
    /// Above all ordinary work, and below the kernel's interrupt threads.
    const PRIORITY: c_int = 10;
    unsafe extern "C" {
        fn sched_setscheduler(thread: c_int, policy: c_int, priority: *const c_int) -> c_int;
    }
    // SAFETY: the kernel's `sched_param` is one `int`, which the call only reads.
    unsafe { sched_setscheduler(THIS_THREAD, SCHED_FIFO, &PRIORITY) };
}

/// Elsewhere it is left to the sound system.
#[cfg(not(all(target_os = "linux", not(feature = "jack"))))]
pub fn raise_this_thread() {}
