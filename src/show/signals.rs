//! Being asked to end, by Ctrl+C, a closed terminal or the system.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::model::Fault;

#[derive(Clone, Default)]
pub struct Signals {
    has_come: Arc<AtomicBool>,
    are_fatal: Arc<AtomicBool>,
}

impl Signals {
    /// From now on they no longer end the process by themselves.
    pub fn catch() -> Result<Self, Fault> {
        Self::default().registered()
    }

    /// Catches the first. A second one ends the process, for a run that hangs on a pipe.
    pub fn catch_one() -> Result<Self, Fault> {
        let has_come = Arc::<AtomicBool>::default();
        let are_fatal = Arc::clone(&has_come);
        Self {
            has_come,
            are_fatal,
        }
        .registered()
    }

    pub fn has_one_come(&self) -> bool {
        self.has_come.load(Ordering::Relaxed)
    }

    /// For work that may wait for ever, as opening a pipe does, while there is nothing to save.
    pub fn fatal_during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.are_fatal.store(true, Ordering::Relaxed);
        let outcome = work();
        self.are_fatal.store(false, Ordering::Relaxed);
        outcome
    }

    fn registered(self) -> Result<Self, Fault> {
        for signal in [SIGTERM, SIGINT].into_iter().chain(hang_up()) {
            flag::register_conditional_default(signal, Arc::clone(&self.are_fatal))
                .and_then(|_| flag::register(signal, Arc::clone(&self.has_come)))
                .map_err(|error| {
                    Fault::new(
                        format!("cannot catch signal {signal}: {error}"),
                        "start worldtree outside its sandbox",
                    )
                })?;
        }
        Ok(self)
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
