//! Days of the week and times of day, as people write them.

pub const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
pub const DAY_NAMES: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];
pub const MINUTES_IN_A_DAY: u32 = 24 * 60;
pub const NOON: u32 = 12 * 60;

/// The days, from Monday at 0, in such as `Sat`, `mon-fri`, `weekends` or `tue, thu`.
pub fn days_in(text: &str) -> Option<Vec<usize>> {
    let text = text.to_lowercase().replace(" and ", ",");
    let stretches = text.split([',', '&']).map(|stretch| {
        let stretch = stretch.replace(" to ", "-");
        let (first, last) = match stretch.trim() {
            "weekday" | "weekdays" => (0, 4),
            "weekend" | "weekends" => (5, 6),
            "daily" | "every day" | "everyday" | "all" => (0, 6),
            named => {
                let (first, last) = named.split_once(['-', '–']).unwrap_or((named, named));
                (day_named(first)?, day_named(last)?)
            }
        };
        Some((first..=first + (last + 7 - first) % 7).map(|day| day % 7))
    });
    let stretches: Vec<_> = stretches.collect::<Option<_>>()?;
    Some(stretches.into_iter().flatten().collect())
}

pub fn day_named(name: &str) -> Option<usize> {
    let name = name.trim().trim_end_matches('.');
    let singular = name.strip_suffix('s').unwrap_or(name);
    let is_it = |day: &&str| singular.len() >= 2 && day.starts_with(singular);
    DAY_NAMES.iter().position(is_it)
}

/// The minute of the day in such as `18:00`, `18.00`, `18h` or `6pm`. A bare `6` is refused.
pub fn minute_of_day(text: &str) -> Option<u32> {
    let text: String = text.to_lowercase().split_whitespace().collect();
    let text = text.replace("a.m", "am").replace("p.m", "pm");
    let text = match text.trim_end_matches('.') {
        "noon" | "midday" => "12pm",
        "midnight" => "12am",
        other => other,
    };
    let half_day = |(mark, begins): (&str, u32)| Some((text.strip_suffix(mark)?, begins));
    let minute = match [("am", 0), ("pm", NOON)].into_iter().find_map(half_day) {
        Some((clock, begins)) => {
            let minute = on_the_clock(clock).filter(|minute| (60..NOON + 60).contains(minute))?;
            begins + minute % NOON
        }
        None if text.contains([':', '.', 'h']) => on_the_clock(text.trim_end_matches('h'))?,
        None => return None,
    };
    (minute <= MINUTES_IN_A_DAY).then_some(minute)
}

fn on_the_clock(text: &str) -> Option<u32> {
    let (hours, minutes) = match Vec::from_iter(text.split([':', '.', 'h']))[..] {
        [hours] => (hours, "00"),
        [hours, minutes] | [hours, minutes, "00"] if minutes.len() == 2 => (hours, minutes),
        _ => return None,
    };
    let (hours, minutes): (u8, u8) = (hours.parse().ok()?, minutes.parse().ok()?);
    (minutes < 60).then(|| u32::from(hours) * 60 + u32::from(minutes))
}

pub fn time_of_day(minute: u32) -> String {
    format!("{:02}:{:02}", minute / 60, minute % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_people_write_them_and_doubtful_ones_do_not() {
        for (plain, spellings) in [
            (
                "18:00",
                &[
                    "6pm",
                    "6 PM",
                    "6:00 p.m.",
                    "18h",
                    "18h00",
                    "18.00",
                    "18:00:00",
                ][..],
            ),
            ("09:30", &["9:30", "9.30am", "9 h 30", "09:30h"]),
            ("00:00", &["12am", "Midnight"]),
            ("12:15", &["12:15pm"]),
        ] {
            for typed in spellings {
                assert_eq!(
                    minute_of_day(typed).map(time_of_day).unwrap(),
                    plain,
                    "{typed}"
                );
            }
        }
        for typed in [
            "", "h", "6", "9.5", "13pm", "0am", "24:01", "9:60", "9:00:30", "9-17",
        ] {
            assert_eq!(minute_of_day(typed), None, "{typed}");
        }
    }

    #[test]
    fn days_read_singly_in_stretches_and_by_their_common_names() {
        for (typed, days) in [
            ("Mon-Fri", &[0, 1, 2, 3, 4][..]),
            ("weekdays", &[0, 1, 2, 3, 4]),
            ("Weekend", &[5, 6]),
            ("friday to monday", &[4, 5, 6, 0]),
            ("Tues., thurs and Sundays", &[1, 3, 6]),
            ("sa – su", &[5, 6]),
        ] {
            assert_eq!(days_in(typed).as_deref(), Some(days), "{typed}");
        }
        for typed in ["", "s", "t", "2026-12-25", "mon-", "holidays"] {
            assert_eq!(days_in(typed), None, "{typed}");
        }
    }
}
