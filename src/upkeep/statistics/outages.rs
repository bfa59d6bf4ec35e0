//! The opening hours in which no show ran, told from a wall clock that may be wrong.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use jiff::{Span, Timestamp};

use super::day::{Days, Outage};
use crate::config::Hours;

/// A longer gap is more likely a wrong clock, or a tour. Nothing is known of it.
const LONGEST_DAYS: i64 = 31;

/// The days whose records can tell of an outage that ends `today`.
pub fn dates_around(today: Date) -> RangeInclusive<Date> {
    let reach = Span::new().days(LONGEST_DAYS + 1);
    today.saturating_sub(reach)..=today.saturating_add(reach)
}

/// When a show last ran, unless the clock has been put back since.
pub fn last_seen(known: &Days, today: Date, now: i64) -> Option<i64> {
    let days = known.range(..=today).map(|(_, day)| day.seen_at);
    days.max().filter(|seen_at| *seen_at <= now)
}

/// A show that runs within a recorded outage shows that a wrong clock ended it. Returns when it began.
pub fn take_back_those_around(now: i64, known: &Days, changes: &mut Days) -> Option<i64> {
    let mut began = None;
    for (date, day) in known {
        if let Some(outage) = day.last_outage.filter(|it| it.from <= now && now < it.to) {
            let change = changes.entry(*date).or_default();
            change.down_seconds -= outage.due_seconds;
            change.last_outage = Some(Outage {
                to: outage.from,
                due_seconds: 0.0,
                ..outage
            });
            began = began.max(Some(outage.from));
        }
    }
    began
}

/// The times are in Unix seconds.
pub fn count(from: i64, to: i64, hours: &Hours, changes: &mut Days) {
    if !(1..=LONGEST_DAYS * 86_400).contains(&(to - from)) {
        return;
    }
    let (mut is_open, mut outage) = (hours.timetable(), Days::new());
    for minute in (from - from.rem_euclid(60)..to).step_by(60) {
        if let Ok(moment) = Timestamp::from_second(minute)
            && is_open(moment)
        {
            let day = outage.entry(hours.local(moment).date()).or_default();
            day.down_seconds += (to.min(minute + 60) - from.max(minute)) as f64;
        }
    }
    for (date, mut day) in outage {
        day.last_outage = Some(Outage {
            from,
            to,
            due_seconds: day.down_seconds,
        });
        changes.entry(date).or_default().add(&day);
    }
}
