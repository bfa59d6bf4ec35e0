//! Noticing a thread that has stopped going round.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

static ALL: Mutex<Vec<Weak<HeartbeatState>>> = Mutex::new(Vec::new());

struct HeartbeatState {
    name: &'static str,
    missed: AtomicU32,
}

/// A thread's sign of life, which is expected until it is dropped.
pub struct Heartbeat(Arc<HeartbeatState>);

impl Heartbeat {
    pub fn of(name: &'static str) -> Self {
        let missed = AtomicU32::new(0);
        let state = Arc::new(HeartbeatState { name, missed });
        let mut all = ALL.lock();
        all.retain(|it| it.strong_count() > 0);
        all.push(Arc::downgrade(&state));
        Self(state)
    }

    pub fn beat(&self) {
        self.0.missed.store(0, Relaxed);
    }

    /// Each thread, and at how many of these calls running it had not beaten. Counting calls and
    /// not time blames nobody for a pause of the whole computer.
    pub fn tick_all() -> Vec<(&'static str, u32)> {
        let all = ALL.lock();
        let living = all.iter().filter_map(Weak::upgrade);
        (living.map(|it| (it.name, it.missed.fetch_add(1, Relaxed)))).collect()
    }
}
