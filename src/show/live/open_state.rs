//! Whether the show is open now, and heard: by the hours, unless staff have overruled them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::Timestamp;

use crate::config::Hours;
use crate::model::Micros;
use crate::upkeep::StaffOverrides;

const LOOK_EVERY: Micros = Micros::from_millis(250);
/// A mute, sleep or wake still ends by itself under a clock that stays wrong.
const LONGEST_IN_DOUBT: Micros = Micros::from_seconds(4.0 * 3600.0);

pub struct OpenState {
    /// Whatever the hours and the staff say.
    pub is_held_open: bool,
    pub overrides: StaffOverrides,
    /// By the hours alone.
    pub are_due_open: bool,
    is_open: Arc<AtomicBool>,
    looked_at: Option<Micros>,
    doubted_since: Option<Micros>,
    was_told_open: bool,
}

impl OpenState {
    pub fn at(hours: &Hours, mut overrides: StaffOverrides) -> Self {
        let now = Timestamp::now();
        overrides.reschedule(hours, now);
        Self {
            is_held_open: false,
            overrides,
            are_due_open: hours.is_open(now),
            is_open: Arc::new(overrides.open.unwrap_or(hours.is_open(now)).into()),
            looked_at: None,
            doubted_since: None,
            was_told_open: true,
        }
    }

    pub fn are_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }

    /// The same, for other threads.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.is_open)
    }

    pub fn overrule(&mut self, hours: &Hours, change: impl FnOnce(&mut StaffOverrides)) {
        self.overrides.change(hours, Timestamp::now(), change);
        self.looked_at = None;
    }

    pub fn overrides_in_words(&self, hours: &Hours) -> Option<String> {
        self.overrides.in_words(hours, Timestamp::now())
    }

    /// Follows the hours, and returns the new state if that is news.
    pub fn turn(&mut self, now: Micros, hours: &Hours) -> Option<bool> {
        if self.looked_at.is_some_and(|then| now - then < LOOK_EVERY) {
            return None;
        }
        // Or a new time zone would take five minutes to reach us.
        jiff::tz::reset_system_time_zone_cache();
        let moment = Timestamp::now();
        (self.looked_at, self.are_due_open) = (Some(now), hours.is_open(moment));
        self.overrides.expire(hours, moment);
        let is_doubted = self.overrides.doubts(moment);
        self.doubted_since = is_doubted.then(|| self.doubted_since.unwrap_or(now));
        if self
            .doubted_since
            .is_some_and(|since| now - since > LONGEST_IN_DOUBT)
        {
            self.overrides = StaffOverrides::default();
        }
        let open = self.is_held_open || self.overrides.open.unwrap_or(self.are_due_open);
        self.is_open.store(open, Ordering::Relaxed);
        (open != std::mem::replace(&mut self.was_told_open, open)).then(|| {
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
