//! The roost lasts one day, through any restart.

use jiff::SignedDuration;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::now::Now;
use crate::config::Hours;
use crate::model::Micros;
use crate::visit::{Perched, Roost};

/// A day begins at 04:00, so that a party keeps its birds past midnight.
const DAWN: SignedDuration = SignedDuration::from_hours(4);
const READ_EVERY: Micros = Micros::from_millis(1000);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedRoost {
    day: Option<Date>,
    birds: Vec<Perched>,
}

pub struct RoostDay {
    saved: SavedRoost,
    /// When the clock was last read, and the day that it said.
    read: Option<(Micros, Date)>,
}

impl RoostDay {
    pub fn new(saved: SavedRoost, roost: &mut Roost, hours: &Hours, now: Now) -> Self {
        if Some(day_of(hours, now)) <= saved.day {
            roost.restore(&saved.birds);
        }
        Self { saved, read: None }
    }

    /// Empties the roost each morning. Returns what is to be saved, if that has changed.
    pub fn tick(&mut self, roost: &mut Roost, hours: &Hours, now: Now) -> Option<SavedRoost> {
        if (self.read).is_some_and(|(then, _)| now.time - then < READ_EVERY) {
            return None;
        }
        let today = day_of(hours, now);
        let last_read = self.read.replace((now.time, today));
        // A clock that has fallen back ends nothing, but a night that passes under it does.
        let has_dawned = last_read.is_some_and(|(_, day)| day.tomorrow().ok() == Some(today));
        if has_dawned || Some(today) > self.saved.day {
            roost.empty();
            self.saved.day = Some(today);
        }
        let unsaved = self.unsaved(roost)?;
        // Whatever the clock once said, a bird that hatches now is today's.
        self.saved.day = Some(today);
        Some(SavedRoost {
            day: Some(today),
            ..unsaved
        })
    }

    pub fn unsaved(&mut self, roost: &Roost) -> Option<SavedRoost> {
        let before = std::mem::replace(&mut self.saved.birds, roost.to_keep());
        (before != self.saved.birds).then(|| self.saved.clone())
    }
}

fn day_of(hours: &Hours, now: Now) -> Date {
    hours.local(now.wall_clock).saturating_sub(DAWN).date()
}
