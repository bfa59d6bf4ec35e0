//! Opening hours, by the clock on the wall.

use std::collections::BTreeMap;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::calendar::{
    DAY_NAMES, DAYS, MINUTES_IN_A_DAY, NOON, days_in, minute_of_day, time_of_day,
};
use super::dates::TypedDate;
use super::mistake::{Mistake, check_count};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hours {
    /// The weekly opening hours. With none, the show is always open.
    pub open: Vec<OpenPeriod>,
    pub exceptions: Vec<Exception>,
    pub time_zone: String,
}

/// Other hours than usual, for a date or for each up to `last_date`. With no times, it is closed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exception {
    pub date: String,
    pub last_date: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
}

/// A staff override ends at this minute of the night, where the hours do not change.
const QUIETEST_MINUTE: u32 = 4 * 60;

/// One stretch of opening. If `to` is not after `from`, it ends on the next day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpenPeriod {
    /// The days on which the period begins. With none, it begins every day.
    #[serde(default)]
    pub days: Vec<String>,
    pub from: String,
    pub to: String,
}

impl Hours {
    pub fn zone(&self) -> TimeZone {
        // Asking for a name that does not exist has jiff search the disk.
        let named = (!self.time_zone.is_empty()).then(|| TimeZone::get(&self.time_zone).ok());
        named.flatten().unwrap_or_else(TimeZone::system)
    }

    /// What the clock on the venue's wall says at that moment.
    pub fn local(&self, moment: Timestamp) -> DateTime {
        self.zone().to_datetime(moment)
    }

    pub fn ever_closes(&self) -> bool {
        !self.open.is_empty() || !self.exceptions.is_empty()
    }

    pub fn is_open(&self, moment: Timestamp) -> bool {
        self.timetable()(moment)
    }

    /// Whether one of these weekly periods covers the moment, by the venue's clock.
    pub fn is_within(&self, periods: &[OpenPeriod], moment: Timestamp) -> bool {
        let weekly = || Self {
            open: periods.to_vec(),
            exceptions: Vec::new(),
            time_zone: self.time_zone.clone(),
        };
        !periods.is_empty() && weekly().is_open(moment)
    }

    /// [`Hours::is_open`] for many moments, which works out each day's hours only once.
    pub fn timetable(&self) -> impl FnMut(Timestamp) -> bool {
        let mut days = BTreeMap::new();
        move |moment| {
            let (today, minute) = self.wall_clock(moment);
            let mut is_open_at = |day: Date, minute: u32| {
                let stretches = days.entry(day).or_insert_with(|| self.stretches_of(day));
                stretches.iter().any(|it| it.contains(&minute))
            };
            is_open_at(today, minute)
                || (today.yesterday()).is_ok_and(|day| is_open_at(day, minute + MINUTES_IN_A_DAY))
        }
    }

    /// When a mute, sleep or wake ends: as the hours next change, or at 04:00 if that is over a day off.
    pub fn end_of_an_override(&self, now: Timestamp) -> Timestamp {
        let whole_minute = now
            - SignedDuration::from_secs(now.as_second().rem_euclid(60))
            - SignedDuration::from_nanos(now.subsec_nanosecond().into());
        let minutes = |count: u32| {
            (1..=i64::from(count)).map(|it| whole_minute + SignedDuration::from_mins(it))
        };
        let mut is_open_at = self.timetable();
        let is_open = is_open_at(now);
        // A change of the clocks may skip 04:00, or make the day longer.
        let is_past = |moment: Timestamp| self.wall_clock(moment).1 >= QUIETEST_MINUTE;
        minutes(MINUTES_IN_A_DAY)
            .find(|it| is_open_at(*it) != is_open)
            .or_else(|| {
                minutes(2 * MINUTES_IN_A_DAY)
                    .find(|it| is_past(*it) && !is_past(*it - SignedDuration::from_mins(1)))
            })
            .unwrap_or(now)
    }

    fn wall_clock(&self, moment: Timestamp) -> (Date, u32) {
        let local = self.local(moment);
        (
            local.date(),
            local.hour() as u32 * 60 + local.minute() as u32,
        )
    }

    /// The openings that begin on this day, in minutes from its start.
    pub fn stretches_of(&self, day: Date) -> Vec<std::ops::Range<u32>> {
        let stretch = |from: &str, to: &str| {
            let (from, to) = (minute_of_day(from)?, minute_of_day(to)?);
            Some(from..to + if to <= from { MINUTES_IN_A_DAY } else { 0 })
        };
        let mut exceptions: Vec<_> = self.exceptions.iter().filter(|it| it.covers(day)).collect();
        // One year's plan outranks every year's.
        if !exceptions.iter().all(|it| it.is_yearly()) {
            exceptions.retain(|it| !it.is_yearly());
        }
        if !exceptions.is_empty() {
            return exceptions
                .iter()
                .filter_map(|it| stretch(it.from.as_ref()?, it.to.as_ref()?))
                .collect();
        }
        let weekday = day.weekday().to_monday_zero_offset() as usize;
        let usual = self.open.iter().filter(|it| it.begins_on(weekday));
        let always = self.open.is_empty().then_some(0..MINUTES_IN_A_DAY);
        usual
            .filter_map(|it| stretch(&it.from, &it.to))
            .chain(always)
            .collect()
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        if !self.time_zone.is_empty() && TimeZone::get(&self.time_zone).is_err() {
            return Err(Mistake::new(
                "hours.time_zone",
                format!("unknown time zone {:?}", self.time_zone),
                "use a name from `timedatectl list-timezones`, or \"\" for the computer's own",
            ));
        }
        check_periods("hours.open", &self.open)?;
        check_count("hours.exceptions", self.exceptions.len(), 0..=400)?;
        let mut numbered = self.exceptions.iter().enumerate();
        numbered.try_for_each(|(index, it)| it.check(&format!("hours.exceptions[{index}]")))
    }

    pub(super) fn normalise(&mut self) {
        if let Ok(zone) = TimeZone::get(&self.time_zone) {
            self.time_zone = zone.iana_name().unwrap_or(&self.time_zone).to_owned();
        }
        for exception in &mut self.exceptions {
            for date in [&mut exception.date]
                .into_iter()
                .chain(&mut exception.last_date)
            {
                *date = TypedDate::read(date)
                    .map(|it| it.to_string())
                    .unwrap_or_default();
            }
            for time in [&mut exception.from, &mut exception.to]
                .into_iter()
                .flatten()
            {
                *time = minute_of_day(time).map(time_of_day).unwrap_or_default();
            }
        }
        self.open.iter_mut().for_each(OpenPeriod::normalise);
    }
}

pub(super) fn check_periods(list: &str, periods: &[OpenPeriod]) -> Result<(), Mistake> {
    check_count(list, periods.len(), 0..=64)?;
    for (index, period) in periods.iter().enumerate() {
        let key = format!("{list}[{index}]");
        if let Some(day) = period.days.iter().find(|day| days_in(day).is_none()) {
            let mut mistake = Mistake::unknown(format!("{key}.days"), "day", day, &DAY_NAMES);
            mistake.remedy += ", or such as \"mon-fri\" or \"weekdays\"";
            if day.contains(|letter: char| letter.is_ascii_digit()) {
                mistake.cause += ", as hours go by days of the week and not by dates or numbers; dates go in hours.exceptions";
            }
            return Err(mistake);
        }
        check_times(&key, &period.from, &period.to)?;
    }
    Ok(())
}

impl OpenPeriod {
    pub(super) fn normalise(&mut self) {
        let days = self.days.iter().filter_map(|text| days_in(text));
        self.days = days.flatten().map(|day| DAYS[day].to_owned()).collect();
        for time in [&mut self.from, &mut self.to] {
            *time = minute_of_day(time).map(time_of_day).unwrap_or_default();
        }
    }

    /// Whether the period begins on `day`, which counts from Monday at 0.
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
}

/// The end that was likely meant, if a period runs so far into the next day that it may have been
/// read off a 12-hour clock.
pub(super) fn likely_end(from: &str, to: &str) -> Option<String> {
    let (from, to) = (minute_of_day(from)?, minute_of_day(to)?);
    let is_suspect =
        (1..=from).contains(&to) && (from + 1..MINUTES_IN_A_DAY).contains(&(to + NOON));
    is_suspect.then(|| time_of_day(to + NOON))
}

impl Exception {
    pub fn is_yearly(&self) -> bool {
        TypedDate::read(&self.date).is_ok_and(|it| it.year.is_none())
    }

    fn covers(&self, day: Date) -> bool {
        TypedDate::read(&self.date).is_ok_and(|first| {
            let last = self.last_date.as_deref().map_or(Ok(first), TypedDate::read);
            last.is_ok_and(|last| first.covers(last, day))
        })
    }

    fn check(&self, key: &str) -> Result<(), Mistake> {
        let mistake =
            |name: &str, (cause, remedy)| Mistake::new(format!("{key}.{name}"), cause, remedy);
        let first = TypedDate::read(&self.date).map_err(|it| mistake("date", it))?;
        let last = self.last_date.as_deref().map_or(Ok(first), TypedDate::read);
        let last = last.map_err(|it| mistake("last_date", it))?;
        let refuse = |cause, remedy| Err(Mistake::new(format!("{key}.last_date"), cause, remedy));
        if first.year.is_none() && last.year.is_some() {
            return refuse(
                "it has a year, and the first date has none",
                "give both a year, or neither",
            );
        }
        // With no year it may be in the next, but hardly in the same month of that.
        let is_swapped = match last.year {
            Some(_) => last < first,
            None => last.in_year.0 == first.in_year.0 && last.in_year < first.in_year,
        };
        if is_swapped {
            return refuse("it is before the first date", "swap the two");
        }
        match (&self.from, &self.to) {
            (Some(from), Some(to)) => check_times(key, from, to),
            (None, None) => Ok(()),
            _ => Err(Mistake::new(
                key,
                "it has only one of from and to",
                "give both, or neither for a closed day",
            )),
        }
    }
}

fn check_times(key: &str, from: &str, to: &str) -> Result<(), Mistake> {
    match [("from", from), ("to", to)]
        .into_iter()
        .find(|(_, text)| minute_of_day(text).is_none())
    {
        Some((end, text)) => Err(Mistake::new(
            format!("{key}.{end}"),
            format!("{text:?} is no time of day"),
            "write it from \"00:00\" to \"24:00\", or such as \"6pm\"",
        )),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::config::Config;

    const WEEK: &str = "open = [{ days = 'tue-sun', from = '10:00', to = '18:00' }]";

    fn hours(text: &str) -> super::Hours {
        let config = Config::with(&format!("[hours]\ntime_zone = 'Europe/Oslo'\n{text}"));
        config.check().unwrap();
        config.hours
    }

    fn at(local: &str) -> jiff::Timestamp {
        let clock: jiff::civil::DateTime = local.parse().unwrap();
        hours("").zone().to_timestamp(clock).unwrap()
    }

    #[test]
    fn an_exception_replaces_its_days_hours_and_no_others() {
        let exceptions = "exceptions = [{ date = 2027-12-24, last_date = '2027-12-26' }, { date = '2027/12/31', from = '8pm', to = '1am' }]";
        for usual in [WEEK, ""] {
            let hours = hours(&format!("{usual}\n{exceptions}"));
            let moments = [
                "23 12:00", "24 12:00", "26 12:00", "28 12:00", "31 12:00", "31 21:00",
            ];
            let open = moments.map(|it| hours.is_open(at(&format!("2027-12-{it}"))));
            assert_eq!(open, [true, false, false, true, false, true]);
            assert!(hours.is_open(at("2028-01-01 00:30")));
        }
    }

    #[test]
    fn a_date_with_no_year_comes_every_year_unless_one_year_has_its_own() {
        let hours = hours(
            "exceptions = [{ date = '24 Dec', last_date = '1.1.' }, { date = '31.12.2028', from = '10:00', to = '14:00' }]",
        );
        let days = [
            "2027-12-23",
            "2027-12-24",
            "2031-01-01",
            "2031-01-02",
            "2027-12-31",
            "2028-12-31",
        ];
        let open = days.map(|it| hours.is_open(at(&format!("{it} 12:00"))));
        assert_eq!(open, [true, false, false, true, false, true]);
    }

    #[test]
    fn an_override_ends_as_the_hours_change_or_else_at_four() {
        for (text, now, end) in [
            (WEEK, "2027-03-02 11:20:30", "2027-03-02 18:00"),
            (WEEK, "2027-03-02 19:00", "2027-03-03 10:00"),
            (WEEK, "2027-03-07 19:00", "2027-03-08 04:00"),
            ("", "2027-03-02 03:59", "2027-03-02 04:00"),
            ("", "2027-10-30 04:00", "2027-10-31 04:00"),
            (
                "exceptions = [{ date = 2027-12-24 }]",
                "2027-03-02 12:00",
                "2027-03-03 04:00",
            ),
        ] {
            assert_eq!(hours(text).end_of_an_override(at(now)), at(end), "{now}");
        }
    }
}
