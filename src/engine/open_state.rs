//! Whether the show is open now, and heard: by the hours, unless staff have overridden them.

use super::effect::Effect;
use super::event::Event;
use super::now::Now;
use super::staff_overrides::StaffOverrides;
use crate::config::Hours;
use crate::model::{Micros, Override};

const READ_HOURS_EVERY: Micros = Micros::from_millis(250);
/// An override still ends by itself under a clock that stays wrong.
const LONGEST_IN_DOUBT: Micros = Micros::from_seconds(4.0 * 3600.0);

pub struct OpenState {
    /// Keeps the show open whatever the hours and the staff say.
    pub is_forced_open: bool,
    pub overrides: StaffOverrides,
    /// Whether the hours alone would have the show open.
    pub is_due_open: bool,
    read_at: Option<Micros>,
    doubted_since: Option<Micros>,
    /// Whether the host believes the show open, and the overrides that it knows of.
    announced: (bool, StaffOverrides),
}

impl OpenState {
    pub fn new(hours: &Hours, mut overrides: StaffOverrides, now: Now) -> Self {
        overrides.reschedule(hours, now.wall_clock);
        Self {
            is_forced_open: false,
            overrides,
            is_due_open: hours.is_open(now.wall_clock),
            read_at: None,
            doubted_since: None,
            announced: (true, StaffOverrides::default()),
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_forced_open || self.overrides.open().unwrap_or(self.is_due_open)
    }

    pub fn set_override(
        &mut self,
        what: Override,
        length: Option<Micros>,
        hours: &Hours,
        now: Now,
    ) {
        self.overrides.set(what, length, hours, now.wall_clock);
        self.read_at = None;
    }

    /// Takes up edited hours.
    pub fn reschedule(&mut self, hours: &Hours, now: Now) {
        self.overrides.reschedule(hours, now.wall_clock);
        self.read_at = None;
    }

    /// Follows the hours, and tells the host of each change. Returns whether it has read the clock.
    pub fn tick(&mut self, hours: &Hours, now: Now, effects: &mut Vec<Effect>) -> bool {
        let is_due = (self.read_at).is_none_or(|then| now.time - then >= READ_HOURS_EVERY);
        if is_due {
            self.read_hours(hours, now);
        }
        let (is_open, new) = (self.is_open(), &self.overrides);
        let (was_open, old) = std::mem::replace(&mut self.announced, (is_open, new.clone()));
        let (muted, open) = (new.is_muted(), new.open());
        if (is_open, muted) != (was_open, old.is_muted()) {
            effects.push(Effect::Gate {
                is_open,
                is_muted: muted,
            });
        }
        if is_open != was_open {
            effects.push(Effect::Trace(now.time, Event::Hours { open: is_open }));
        }
        if *new != old {
            effects.push(Effect::SaveOverrides(new.clone()));
        }
        if (muted, open) != (old.is_muted(), old.open()) {
            effects.push(Effect::Trace(now.time, Event::Overruled { muted, open }));
        }
        is_due
    }

    fn read_hours(&mut self, hours: &Hours, Now { time, wall_clock }: Now) {
        (self.read_at, self.is_due_open) = (Some(time), hours.is_open(wall_clock));
        self.overrides.expire(hours, wall_clock);
        let is_doubted = self.overrides.doubts(wall_clock);
        self.doubted_since = is_doubted.then(|| self.doubted_since.unwrap_or(time));
        if (self.doubted_since).is_some_and(|since| time - since > LONGEST_IN_DOUBT) {
            self.overrides = StaffOverrides::default();
        }
    }
}
