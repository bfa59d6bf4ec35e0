//! A mute, sleep or wake, which outlasts a restart and ends by itself.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::config::Hours;

/// No override is longer.
const LONGEST_S: i64 = 26 * 3600;
/// No show is switched off for longer, so a clock that says it was is wrong.
const LONGEST_ABSENCE_S: i64 = 5 * 365 * 86_400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StaffOverrides {
    pub muted: bool,
    /// Keeps the show awake or asleep, whatever the hours say.
    pub open: Option<bool>,
    /// When the overrides end, in Unix seconds.
    until: i64,
    /// What the hours said when the override began.
    was_due_open: bool,
    /// `muted` and `open`, once the clock has passed `until`. They return if it is put right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lapsed: Option<(bool, Option<bool>)>,
}

impl StaffOverrides {
    /// When the overrides end, if there are any.
    pub fn until(&self) -> Option<Timestamp> {
        Timestamp::from_second(self.until)
            .ok()
            .filter(|_| self.muted || self.open.is_some())
    }

    pub fn in_words(&self, hours: &Hours, now_moment: Timestamp) -> Option<String> {
        let [until, now] = [self.until()?, now_moment].map(|it| hours.local(it));
        let state = match (self.open, self.muted) {
            (None, _) => "Muted",
            (Some(true), false) => "Kept awake",
            (Some(true), true) => "Kept awake and muted",
            (Some(false), false) => "Asleep",
            (Some(false), true) => "Asleep and muted",
        };
        if self.doubts(now_moment) {
            return Some(format!(
                "{state} for some hours more, as the clock is wrong"
            ));
        }
        let day = if until.date() == now.date() {
            ""
        } else {
            " tomorrow"
        };
        Some(format!("{state} until {}{day}", until.strftime("%H:%M")))
    }

    pub fn change(&mut self, hours: &Hours, now: Timestamp, change: impl FnOnce(&mut Self)) {
        self.expire(hours, now);
        if self.until().is_none() || self.doubts(now) {
            self.begin(hours, now);
        }
        change(self);
        self.open.take_if(|open| *open == self.was_due_open);
    }

    fn begin(&mut self, hours: &Hours, now: Timestamp) {
        self.until = hours.end_of_an_override(now).as_second();
        (self.was_due_open, self.lapsed) = (hours.is_open(now), None);
    }

    /// Whether an override is in force that the clock cannot be right for. The clock then ends nothing.
    pub fn doubts(&self, now: Timestamp) -> bool {
        let left_s = self.until.saturating_sub(now.as_second());
        self.until().is_some() && !(-LONGEST_ABSENCE_S..LONGEST_S).contains(&left_s)
    }

    pub fn expire(&mut self, hours: &Hours, now: Timestamp) {
        let left_s = self.until.saturating_sub(now.as_second());
        if (1..LONGEST_S).contains(&left_s) {
            (self.muted, self.open) = self.lapsed.take().unwrap_or((self.muted, self.open));
            if hours.is_open(now) != self.was_due_open {
                *self = Self::default();
            }
        } else if self.until().is_some() && !self.doubts(now) {
            self.lapsed = Some((std::mem::take(&mut self.muted), self.open.take()));
        }
    }

    /// The hours have been edited, and may next change at another time.
    pub fn reschedule(&mut self, hours: &Hours, now: Timestamp) {
        self.expire(hours, now);
        if self.until().is_some() && !self.doubts(now) {
            self.begin(hours, now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn a_forgotten_mute_and_sleep_outlast_a_restart_but_not_the_day() {
        let hours = Config::with(
            "hours = { time_zone = 'UTC', open = [{ from = '10:00', to = '18:00' }] }",
        )
        .hours;
        let at = |time: &str| format!("2027-03-{time}Z").parse().unwrap();
        let mut overrides = StaffOverrides::default();
        overrides.change(&hours, at("02T11:00"), |it| {
            (it.muted, it.open) = (true, Some(false))
        });
        let stored = serde_json::to_string(&overrides).unwrap();
        for (restart, holds) in [
            ("02T17:59", true),
            ("02T18:00", false),
            ("03T11:00", false),
            ("01T11:00", true),
        ] {
            let mut read: StaffOverrides = serde_json::from_str(&stored).unwrap();
            read.expire(&hours, at(restart));
            assert_eq!(
                (read.muted, read.open),
                (holds, holds.then_some(false)),
                "{restart}"
            );
        }
        for (wrong, holds) in [
            ("1970-01-01", true),
            ("2099-01-01", true),
            ("2027-03-20", false),
        ] {
            let mut read = overrides;
            read.reschedule(&hours, format!("{wrong}T20:00Z").parse().unwrap());
            assert_eq!(read.muted, holds, "{wrong}");
            read.expire(&hours, at("02T12:00"));
            assert_eq!(read, overrides, "{wrong}");
        }
    }
}
