//! Getting round a race in Mesa's software renderer, which corrupts the heap.
//!
//! A worker of llvmpipe locks a fence, counts itself done, and unlocks it. The drawing thread reads
//! that count without the lock, and may destroy and free the fence before the worker has let go.
//! A program's own symbols come before its libraries', so the destroying here waits for the worker.
//! The other sure way, `LP_NUM_THREADS=0`, gives up drawing on more than one core.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::time::Duration;

use libc::pthread_mutex_t;

type Destroy = unsafe extern "C" fn(*mut pthread_mutex_t) -> c_int;

/// A library that destroys a mutex which it holds itself must not hang.
const TRIES: u32 = 2000;
const TRIED_EVERY: Duration = Duration::from_micros(500);

/// # Safety
///
/// As for the C library's function, which it stands before.
#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_mutex_destroy(mutex: *mut pthread_mutex_t) -> c_int {
    static NEXT: OnceLock<Option<Destroy>> = OnceLock::new();
    // SAFETY: the caller's mutex is alive until this returns, and the symbol has this signature.
    unsafe {
        for _ in 0..TRIES {
            match libc::pthread_mutex_trylock(mutex) {
                libc::EBUSY => std::thread::sleep(TRIED_EVERY),
                0 => {
                    libc::pthread_mutex_unlock(mutex);
                    break;
                }
                _ => break,
            }
        }
        let next = NEXT.get_or_init(|| {
            let symbol = libc::dlsym(libc::RTLD_NEXT, c"pthread_mutex_destroy".as_ptr());
            std::mem::transmute::<*mut c_void, Option<Destroy>>(symbol)
        });
        next.map_or(0, |destroy| destroy(mutex))
    }
}
