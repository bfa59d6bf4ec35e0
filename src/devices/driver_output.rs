//! Keeping drivers from printing past the log.

/// alsa-lib prints a line at every failed attempt, and we retry for months. The errors that
/// matter still come back from each call.
#[cfg(target_os = "linux")]
pub fn silence_drivers() {
    use std::ffi::{c_char, c_int};

    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {
    }
    // The `alsa` crate's handler serves one thread only, and `alsa-sys` asks for a variadic one,
    // which stable Rust cannot define.
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: Handler) -> c_int;
    }
    // SAFETY: the handler reads none of its arguments, and in the C convention the caller
    // cleans up the variadic ones that follow them.
    unsafe { snd_lib_error_set_handler(ignore) };
}

#[cfg(not(target_os = "linux"))]
pub fn silence_drivers() {}
