//! Being asked to end, by Ctrl+C, a closed terminal or the system.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::model::Fault;

#[derive(Clone)]
pub struct Signals(Arc<AtomicBool>);

impl Signals {
    /// From now on they no longer end the process by themselves.
    pub fn catch() -> Result<Self, Fault> {
        Self::with(flag::register)
    }

    /// The same, but a second one does, for a run that hangs on a pipe.
    pub fn catch_one() -> Result<Self, Fault> {
        Self::with(|signal, has_come| {
            flag::register_conditional_default(signal, Arc::clone(&has_come))?;
            flag::register(signal, has_come)
        })
    }

    pub fn has_one_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn with<T>(register: fn(i32, Arc<AtomicBool>) -> std::io::Result<T>) -> Result<Self, Fault> {
        let has_come = Arc::<AtomicBool>::default();
        for signal in [SIGTERM, SIGINT].into_iter().chain(hang_up()) {
            register(signal, Arc::clone(&has_come)).map_err(|error| {
                Fault::new(
                    format!("cannot catch signal {signal}: {error}"),
                    "start worldtree outside its sandbox",
                )
            })?;
        }
        Ok(Self(has_come))
    }
}

/// Unless `nohup` has asked that it be ignored.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only reads.
    let present = unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut present);
        present.sa_sigaction
    };
    (present != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
