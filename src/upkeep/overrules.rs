//! A mute, sleep or wake, which outlasts a restart and ends by itself.

use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::config::{Hours, write_atomically};
use crate::model::Fault;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overrules {
    pub muted: bool,
    /// Whatever the hours say.
    pub open: Option<bool>,
    /// In Unix seconds.
    until: i64,
    /// What the hours said when it began.
    was_due_open: bool,
}

impl Overrules {
    /// A file that is missing or damaged overrules nothing.
    pub fn read(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        write_atomically(path, serde_json::json!(self).to_string().as_bytes()).map_err(|error| {
            let cause = format!("a mute, sleep or wake would not outlast a restart: {error}");
            Fault::new(cause, "check free space and permissions").about(path.display())
        })
    }

    /// When they end, if there are any.
    pub fn until(&self) -> Option<Timestamp> {
        Timestamp::from_second(self.until)
            .ok()
            .filter(|_| self.muted || self.open.is_some())
    }

    pub fn in_words(&self, hours: &Hours, now: Timestamp) -> Option<String> {
        let [until, now] = [self.until()?, now].map(|it| hours.zone().to_datetime(it));
        let state = match (self.open, self.muted) {
            (None, _) => "Muted",
            (Some(true), false) => "Kept awake",
            (Some(true), true) => "Kept awake and muted",
            (Some(false), false) => "Asleep",
            (Some(false), true) => "Asleep and muted",
        };
        let day = if until.date() == now.date() {
            ""
        } else {
            " tomorrow"
        };
        Some(format!("{state} until {}{day}", until.strftime("%H:%M")))
    }

    pub fn change(&mut self, hours: &Hours, now: Timestamp, change: impl FnOnce(&mut Self)) {
        self.expire(hours, now);
        if self.until().is_none() {
            (self.until, self.was_due_open) = (
                hours.end_of_an_overrule(now).as_second(),
                hours.is_open(now),
            );
        }
        change(self);
        self.open.take_if(|open| *open == self.was_due_open);
    }

    pub fn expire(&mut self, hours: &Hours, now: Timestamp) {
        /// No overrule is longer, unless the clock has been put back.
        const LONGEST_S: i64 = 26 * 3600;
        let left_s = self.until.saturating_sub(now.as_second());
        if !(1..LONGEST_S).contains(&left_s) || hours.is_open(now) != self.was_due_open {
            *self = Self::default();
        }
    }

    /// The hours have been edited, and may next change at another time.
    pub fn reschedule(&mut self, hours: &Hours, now: Timestamp) {
        self.expire(hours, now);
        if self.until().is_some() {
            self.until = hours.end_of_an_overrule(now).as_second();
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
        let (folder, mut overrules) = (tempfile::tempdir().unwrap(), Overrules::default());
        overrules.change(&hours, at("02T11:00"), |it| {
            (it.muted, it.open) = (true, Some(false))
        });
        overrules.write(&folder.path().join("state")).unwrap();
        for (restart, holds) in [
            ("02T17:59", true),
            ("02T18:00", false),
            ("03T11:00", false),
            ("01T11:00", false),
        ] {
            let mut read = Overrules::read(&folder.path().join("state"));
            read.expire(&hours, at(restart));
            assert_eq!(
                (read.muted, read.open),
                (holds, holds.then_some(false)),
                "{restart}"
            );
        }
    }
}
