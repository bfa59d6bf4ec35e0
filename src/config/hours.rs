//! Opening hours, by the clock on the wall.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::calendar::{
    DAY_NAMES, DAYS, MINUTES_IN_A_DAY, NOON, days_in, minute_of_day, time_of_day,
};
use super::mistake::{Mistake, counted};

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
            if let Some(day) = opening.days.iter().find(|day| days_in(day).is_none()) {
                let mut mistake = Mistake::unknown(format!("{key}.days"), "day", day, &DAY_NAMES);
                mistake.remedy += ", or such as \"mon-fri\" or \"weekdays\"";
                if day.contains(|letter: char| letter.is_ascii_digit()) {
                    mistake.cause +=
                        ", as hours go by days of the week and not by dates or numbers";
                }
                return Err(mistake);
            }
            for (end, text) in [("from", &opening.from), ("to", &opening.to)] {
                if minute_of_day(text).is_none() {
                    return Err(Mistake::new(
                        format!("{key}.{end}"),
                        format!("{text:?} is no time of day"),
                        "write it from \"00:00\" to \"24:00\", or such as \"6pm\"",
                    ));
                }
            }
        }
        Ok(())
    }

    pub(super) fn spell_plainly(&mut self) {
        if let Ok(zone) = TimeZone::get(&self.time_zone) {
            self.time_zone = zone.iana_name().unwrap_or(&self.time_zone).to_owned();
        }
        for opening in &mut self.open {
            let days = opening.days.iter().filter_map(|text| days_in(text));
            opening.days = days.flatten().map(|day| DAYS[day].to_owned()).collect();
            for time in [&mut opening.from, &mut opening.to] {
                *time = minute_of_day(time).map(time_of_day).unwrap_or_default();
            }
        }
    }
}

impl OpenPeriod {
    /// `day` counts from Monday at 0.
    pub fn begins_on(&self, day: usize) -> bool {
        self.days.is_empty()
            || self
                .days
                .iter()
                .filter_map(|text| days_in(text))
                .flatten()
                .any(|it| it == day)
    }

    pub fn ends_next_day(&self) -> bool {
        minute_of_day(&self.to) <= minute_of_day(&self.from)
    }

    /// The end that was likely meant, if it runs so far into the next day that it may have been
    /// read off a 12-hour clock.
    pub(super) fn likely_end(&self) -> Option<String> {
        let (from, to) = (minute_of_day(&self.from)?, minute_of_day(&self.to)?);
        let is_suspect =
            (1..=from).contains(&to) && (from + 1..MINUTES_IN_A_DAY).contains(&(to + NOON));
        is_suspect.then(|| time_of_day(to + NOON))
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
