//! Opening hours, by the clock on the wall.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, counted};

pub const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const DAY_NAMES: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hours {
    /// Empty: always open.
    pub open: Vec<OpenPeriod>,
    pub time_zone: String,
}

/// One stretch of opening. If `to` is not after `from`, it ends on the next day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpenPeriod {
    /// The days on which it begins. Empty: all.
    #[serde(default)]
    pub days: Vec<String>,
    pub from: String,
    pub to: String,
}

impl Hours {
    pub fn zone(&self) -> TimeZone {
        TimeZone::get(&self.time_zone).unwrap_or_else(|_| TimeZone::system())
    }

    pub fn is_open(&self, moment: Timestamp) -> bool {
        if self.open.is_empty() {
            return true;
        }
        let local = self.zone().to_datetime(moment);
        let day = local.weekday().to_monday_zero_offset() as usize;
        let minute = local.hour() as u32 * 60 + local.minute() as u32;
        self.open.iter().any(|opening| opening.covers(day, minute))
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        if !self.time_zone.is_empty() && TimeZone::get(&self.time_zone).is_err() {
            return Err(Mistake::new(
                "hours.time_zone",
                format!("unknown time zone {:?}", self.time_zone),
                "use a name from `timedatectl list-timezones`, or \"\" for the computer's own",
            ));
        }
        counted("hours.open", self.open.len(), 0..=64)?;
        for (index, opening) in self.open.iter().enumerate() {
            let key = format!("hours.open[{index}]");
            if let Some(day) = opening.days.iter().find(|day| day_index(day).is_none()) {
                return Err(Mistake::unknown(format!("{key}.days"), "day", day, &DAYS));
            }
            for (end, text) in [("from", &opening.from), ("to", &opening.to)] {
                if minute_of_day(text).is_none() {
                    return Err(Mistake::new(
                        format!("{key}.{end}"),
                        format!("{text:?} is no time of day"),
                        "write it from \"00:00\" to \"24:00\"",
                    ));
                }
            }
        }
        Ok(())
    }
}

impl OpenPeriod {
    /// `day` counts from Monday at 0.
    pub fn begins_on(&self, day: usize) -> bool {
        self.days.is_empty() || self.days.iter().any(|name| day_index(name) == Some(day))
    }

    pub fn ends_next_day(&self) -> bool {
        minute_of_day(&self.to) <= minute_of_day(&self.from)
    }

    fn covers(&self, day: usize, minute: u32) -> bool {
        let (Some(from), Some(to)) = (minute_of_day(&self.from), minute_of_day(&self.to)) else {
            return false;
        };
        if !self.ends_next_day() {
            return self.begins_on(day) && (from..to).contains(&minute);
        }
        let yesterday = (day + 6) % 7;
        (self.begins_on(day) && minute >= from) || (self.begins_on(yesterday) && minute < to)
    }
}

fn day_index(name: &str) -> Option<usize> {
    let name = name.to_lowercase();
    let is_it = |day: &&str| name.len() >= 3 && day.starts_with(&name);
    DAY_NAMES.iter().position(is_it)
}

fn minute_of_day(text: &str) -> Option<u32> {
    let (hours, minutes) = text.trim().split_once([':', '.'])?;
    let is_whole = minutes.len() == 2;
    let (hours, minutes): (u8, u8) = (hours.parse().ok()?, minutes.parse().ok()?);
    let minute = u32::from(hours) * 60 + u32::from(minutes);
    (is_whole && minutes < 60 && minute <= 24 * 60).then_some(minute)
}
