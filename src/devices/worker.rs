//! A thread that ends with its owner.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

/// A thread stuck in a driver or on a dead disk must not keep the show from ending.
const PATIENCE: Duration = Duration::from_secs(2);

static HAS_ANY_DIED: AtomicBool = AtomicBool::new(false);

/// Dropping it ends the thread's shift and waits for it.
pub struct Worker {
    on_duty: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

/// The thread's view of whether it is still wanted.
pub struct Shift(Receiver<()>);

impl Worker {
    /// Whether a panic has ended one, which only a restart of the show can mend.
    pub fn has_any_died() -> bool {
        HAS_ANY_DIED.load(Ordering::Relaxed)
    }

    pub fn spawn(name: &str, work: impl FnOnce(Shift) + Send + 'static) -> Self {
        let (on_duty, shift) = bounded(0);
        let thread = Builder::new()
            .name(name.to_owned())
            .spawn(move || {
                let has_died = catch_unwind(AssertUnwindSafe(|| work(Shift(shift)))).is_err();
                HAS_ANY_DIED.fetch_or(has_died, Ordering::Relaxed);
            })
            .inspect_err(|error| log::error!("cannot start the {name} thread: {error}"));
        Self {
            on_duty: Some(on_duty),
            thread: thread.ok(),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.on_duty = None;
        let deadline = Instant::now() + PATIENCE;
        while self.thread.as_ref().is_some_and(|t| !t.is_finished()) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        // A panic has already been logged by its own thread.
        drop(
            self.thread
                .take_if(|t| t.is_finished())
                .map(JoinHandle::join),
        );
    }
}

impl Shift {
    /// Rests for `pause`, and says whether to go on.
    pub fn continues_after(&self, pause: Duration) -> bool {
        self.0.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
    }

    /// Disconnects when the shift is over, for use in `select!`.
    pub fn end(&self) -> &Receiver<()> {
        &self.0
    }
}
