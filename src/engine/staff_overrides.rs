//! A mute, sleep, wake, hold or chosen preset. Each outlasts a restart, and ends by itself.

use std::mem::discriminant;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::config::Hours;
use crate::model::{Micros, Override};

/// No override is longer.
const LONGEST_S: i64 = 26 * 3600;
/// No show is switched off for longer, so a clock that says it was is wrong.
const LONGEST_ABSENCE_S: i64 = 5 * 365 * 86_400;

/// At most one of each kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct StaffOverrides(Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    what: Override,
    /// In Unix seconds.
    until: i64,
    /// What the hours said as it began, if it lasts only until they change.
    was_due_open: Option<bool>,
    /// The clock has passed `until`. The override returns if the clock is put right.
    has_lapsed: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Entries(Vec<Entry>),
    /// As `ec0571f` stored them, with one end for all.
    Together {
        muted: bool,
        open: Option<bool>,
        until: i64,
        was_due_open: bool,
        lapsed: Option<(bool, Option<bool>)>,
    },
}

impl From<Stored> for StaffOverrides {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Entries(entries) => Self(entries),
            Stored::Together {
                muted,
                open,
                until,
                was_due_open,
                lapsed,
            } => {
                let (muted, open) = lapsed.unwrap_or((muted, open));
                let kinds = [
                    open.map(Override::Open),
                    muted.then_some(Override::Mute(true)),
                ];
                let entry = |what| Entry {
                    what,
                    until,
                    was_due_open: Some(was_due_open),
                    has_lapsed: lapsed.is_some(),
                };
                Self(kinds.into_iter().flatten().map(entry).collect())
            }
        }
    }
}

impl Entry {
    fn until_the_hours_change(what: Override, hours: &Hours, now: Timestamp) -> Self {
        Self {
            what,
            until: hours.end_of_an_override(now).as_second(),
            was_due_open: Some(hours.is_open(now)),
            has_lapsed: false,
        }
    }

    fn left_s(&self, now: Timestamp) -> i64 {
        self.until.saturating_sub(now.as_second())
    }

    /// Whether it is in force, and the clock cannot be right for it. The clock then does not end it.
    fn doubts(&self, now: Timestamp) -> bool {
        !self.has_lapsed && !(-LONGEST_ABSENCE_S..LONGEST_S).contains(&self.left_s(now))
    }

    fn end_in_words(&self, hours: &Hours, now: Timestamp) -> String {
        let until = Timestamp::from_second(self.until).ok();
        let Some(until) = until.filter(|_| !self.doubts(now)) else {
            return "for some hours more, as the clock is wrong".to_owned();
        };
        let [until, now] = [until, now].map(|it| hours.local(it));
        let day = if until.date() == now.date() {
            ""
        } else {
            " tomorrow"
        };
        format!("until {}{day}", until.strftime("%H:%M"))
    }
}

impl StaffOverrides {
    fn in_force(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(|it| !it.has_lapsed)
    }

    pub fn is_muted(&self) -> bool {
        self.in_force().any(|it| it.what == Override::Mute(true))
    }

    pub fn is_held(&self) -> bool {
        self.in_force().any(|it| it.what == Override::Hold(true))
    }

    /// Whether the show is kept awake or asleep, whatever the hours say.
    pub fn open(&self) -> Option<bool> {
        self.in_force().find_map(|it| match it.what {
            Override::Open(is_open) => Some(is_open),
            _ => None,
        })
    }

    pub fn preset(&self) -> Option<&str> {
        self.in_force().find_map(|it| match &it.what {
            Override::Preset(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// What is in force, and until when. `None` if nothing is.
    pub fn in_words(&self, hours: &Hours, now: Timestamp) -> Option<String> {
        let sentence = |entry: &Entry| {
            let state = match &entry.what {
                Override::Open(true) => "Kept awake",
                Override::Open(false) => "Asleep",
                Override::Mute(_) => "Muted",
                Override::Hold(_) => "Finale and games held",
                Override::Preset(name) => name,
            };
            format!("{state} {}", entry.end_in_words(hours, now))
        };
        Some(Vec::from_iter(self.in_force().map(sentence)).join(". ")).filter(|it| !it.is_empty())
    }

    /// Replaces the override of the same kind. One that asks only for the usual just ends that.
    pub fn set(&mut self, what: Override, length: Option<Micros>, hours: &Hours, now: Timestamp) {
        self.0
            .retain(|it| discriminant(&it.what) != discriminant(&what));
        let is_usual = match &what {
            Override::Open(is_open) => length.is_none() && *is_open == hours.is_open(now),
            Override::Mute(is_on) | Override::Hold(is_on) => !is_on,
            Override::Preset(name) => name.is_empty(),
        };
        self.0.extend((!is_usual).then(|| match length {
            None => Entry::until_the_hours_change(what, hours, now),
            Some(length) => Entry {
                what,
                until: now.as_second() + length.seconds().ceil() as i64,
                was_due_open: None,
                has_lapsed: false,
            },
        }));
    }

    pub fn doubts(&self, now: Timestamp) -> bool {
        self.0.iter().any(|it| it.doubts(now))
    }

    pub fn expire(&mut self, hours: &Hours, now: Timestamp) {
        self.0.retain_mut(|entry| {
            let is_due = (1..LONGEST_S).contains(&entry.left_s(now));
            entry.has_lapsed = !is_due && !entry.doubts(now);
            !is_due || (entry.was_due_open).is_none_or(|it| it == hours.is_open(now))
        });
    }

    /// The hours have been edited, and may next change at another time.
    pub fn reschedule(&mut self, hours: &Hours, now: Timestamp) {
        self.expire(hours, now);
        for entry in &mut self.0 {
            if entry.was_due_open.is_some() && !entry.has_lapsed && !entry.doubts(now) {
                *entry = Entry::until_the_hours_change(entry.what.clone(), hours, now);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    fn hours() -> Hours {
        Config::with("hours = { time_zone = 'UTC', open = [{ from = '10:00', to = '18:00' }] }")
            .hours
    }

    fn at(time: &str) -> Timestamp {
        format!("2027-03-{time}Z").parse().unwrap()
    }

    fn asleep_and_muted() -> StaffOverrides {
        let mut overrides = StaffOverrides::default();
        for what in [Override::Open(false), Override::Mute(true)] {
            overrides.set(what, None, &hours(), at("02T11:00"));
        }
        overrides
    }

    #[test]
    fn a_forgotten_mute_and_sleep_outlast_a_restart_but_not_the_day() {
        let (hours, overrides) = (hours(), asleep_and_muted());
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
                (read.is_muted(), read.open()),
                (holds, holds.then_some(false)),
                "{restart}"
            );
        }
        for (wrong, holds) in [
            ("1970-01-01", true),
            ("2099-01-01", true),
            ("2027-03-20", false),
        ] {
            let mut read = overrides.clone();
            read.reschedule(&hours, format!("{wrong}T20:00Z").parse().unwrap());
            assert_eq!(read.is_muted(), holds, "{wrong}");
            read.expire(&hours, at("02T12:00"));
            assert_eq!(read, overrides, "{wrong}");
        }
    }

    #[test]
    fn overrides_open_as_the_last_release_stored_them() {
        let until = at("02T18:00").as_second();
        for kinds in [
            r#""muted":true,"open":false"#,
            r#""muted":false,"open":null,"lapsed":[true,false]"#,
        ] {
            let stored = format!(r#"{{{kinds},"until":{until},"was_due_open":true}}"#);
            let mut read: StaffOverrides = serde_json::from_str(&stored).unwrap();
            read.expire(&hours(), at("02T12:00"));
            assert_eq!(read, asleep_and_muted());
        }
    }
}
