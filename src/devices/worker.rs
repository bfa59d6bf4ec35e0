//! A thread that ends with its owner.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::heartbeat::Heartbeat;
use super::priority::TimeSlice;

/// A thread stuck in a driver or on a dead disk must not keep the show from ending.
const PATIENCE: Duration = Duration::from_secs(2);

static HAS_ANY_DIED: AtomicBool = AtomicBool::new(false);

/// Dropping it tells the thread to stop, and waits for it.
pub struct Worker {
    running: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
    patience: Duration,
}

/// The thread's view of whether it is still wanted. Each look at it is also a sign of life.
pub struct StopSignal(Receiver<()>, Heartbeat);

impl Worker {
    /// Whether a panic has ended one, which only a restart of the show can mend.
    pub fn has_any_died() -> bool {
        HAS_ANY_DIED.load(Ordering::Relaxed)
    }

    /// Whether its thread has ended by itself, or never began.
    pub fn has_ended(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// For a thread that has something to save as it ends, and is worth a longer wait.
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.patience = patience;
        self
    }

    pub fn spawn(name: &'static str, work: impl FnOnce(StopSignal) + Send + 'static) -> Self {
        let (running, stop) = bounded(0);
        let thread = Builder::new()
            .name(name.to_owned())
            .spawn(move || {
                // Not the long ones of the window, which may have started it.
                TimeSlice::Usual.take();
                let stop = StopSignal(stop, Heartbeat::of(name));
                let has_died = catch_unwind(AssertUnwindSafe(|| work(stop))).is_err();
                HAS_ANY_DIED.fetch_or(has_died, Ordering::Relaxed);
            })
            .inspect_err(|error| log::error!("cannot start the {name} thread: {error}"));
        Self {
            running: Some(running),
            thread: thread.ok(),
            patience: PATIENCE,
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.running = None;
        let deadline = Instant::now() + self.patience;
        while !self.has_ended() && Instant::now() < deadline {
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

impl StopSignal {
    /// Rests for `pause`, and says whether to go on.
    pub fn continues_after(&self, pause: Duration) -> bool {
        self.end().recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
    }

    /// Disconnects at the signal, for use in `select!`.
    pub fn end(&self) -> &Receiver<()> {
        self.1.beat();
        &self.0
    }
}
