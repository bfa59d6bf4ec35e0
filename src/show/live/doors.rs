//! Whether the show is open now.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::Timestamp;

use crate::config::Hours;
use crate::model::Micros;

const LOOK_EVERY: Micros = Micros::from_millis(250);

pub struct Doors {
    /// Whatever the hours say.
    pub is_held_open: bool,
    is_open: Arc<AtomicBool>,
    looked_at: Option<Micros>,
}

impl Doors {
    pub fn at(hours: &Hours) -> Self {
        Self {
            is_held_open: false,
            is_open: Arc::new(hours.is_open(Timestamp::now()).into()),
            looked_at: None,
        }
    }

    pub fn are_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }

    /// The same, for other threads.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.is_open)
    }

    /// Follows the hours, and returns the new state if that is news.
    pub fn turn(&mut self, now: Micros, hours: &Hours) -> Option<bool> {
        if self.looked_at.is_some_and(|then| now - then < LOOK_EVERY) {
            return None;
        }
        let is_first_look = self.looked_at.replace(now).is_none();
        let open = self.is_held_open || hours.is_open(Timestamp::now());
        let was_open = self.is_open.swap(open, Ordering::Relaxed) || is_first_look;
        (open != was_open).then(|| {
            log::info!(
                "{}",
                if open {
                    "open"
                } else {
                    "closed: dark and silent until opening time"
                }
            );
            open
        })
    }
}
