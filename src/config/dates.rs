//! Dates as people type them.

use std::fmt::{self, Display};

use jiff::civil::Date;

use super::calendar::day_named;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// A leap year has every day that any year has.
const LEAP_YEAR: i16 = 2000;
const HOW_TO_WRITE: &str = "write one day, like 2027-12-24, 24.12.2027 or 24 Dec 2027";

/// A date as it was typed. With no year, it comes every year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypedDate {
    pub year: Option<i16>,
    /// The month, and then the day.
    pub in_year: (i8, i8),
}

/// Why a text is no date, and the remedy.
pub type DateError = (String, String);

impl TypedDate {
    /// Parses a date. Points put the day first; with other signs, an ambiguous order is refused.
    pub fn read(text: &str) -> Result<Self, DateError> {
        let lower = text.to_lowercase();
        let letters: Vec<char> = lower.chars().collect();
        let words = letters.chunk_by(|a, b| {
            a.is_ascii_digit() == b.is_ascii_digit() && a.is_alphabetic() == b.is_alphabetic()
        });
        let (mut numbers, mut month, mut is_foreign) = (Vec::new(), None, false);
        let mut numbers_before_month = 0;
        for word in words
            .filter(|it| it[0].is_alphanumeric())
            .map(String::from_iter)
        {
            let named = MONTHS
                .iter()
                .position(|it| word.len() >= 3 && it.starts_with(&word));
            match (word.parse::<i16>(), named) {
                (Ok(number), _) => numbers.push((number, word.len() > 2)),
                (_, Some(index)) if month.is_none() => {
                    (month, numbers_before_month) = (Some(index as i16 + 1), numbers.len())
                }
                _ => {
                    is_foreign |= !["st", "nd", "rd", "th", "of"].contains(&&*word)
                        && day_named(&word).is_none()
                }
            }
        }
        let has_points = lower.contains('.');
        let either_way = |year, a, b| {
            [(year, b, a)]
                .into_iter()
                .chain((!has_points).then_some((year, a, b)))
                .collect()
        };
        let orders: Vec<(Option<i16>, i16, i16)> = match (month, &numbers[..]) {
            _ if is_foreign => Vec::new(),
            (Some(month), &[(day, false)]) => vec![(None, month, day)],
            (Some(month), &[(year, true), (day, false)] | &[(day, false), (year, true)]) => {
                vec![(Some(year), month, day)]
            }
            // 24-26 Dec is three days, and no year.
            (Some(month), &[(day, false), (year @ 10.., false)]) if numbers_before_month == 1 => {
                vec![(Some(year), month, day)]
            }
            (None, &[(year, true), (month, false), (day, false)]) => vec![(Some(year), month, day)],
            (None, &[(a, false), (b, false)]) => either_way(None, a, b),
            // 27-12-24 could have its year at either end.
            (None, &[(a, false), (b, false), (year, is_whole)])
                if is_whole || !lower.contains('-') =>
            {
                either_way(Some(year), a, b)
            }
            _ => Vec::new(),
        };
        let mut dates: Vec<_> = orders.into_iter().filter_map(Self::of).collect();
        dates.dedup();
        match dates[..] {
            [date] => Ok(date),
            [one, other] => Err((
                format!("{text:?} could be two dates"),
                format!("write {one} or {other}"),
            )),
            _ => Err((format!("{text:?} is no date"), HOW_TO_WRITE.to_owned())),
        }
    }

    fn of((year, month, day): (Option<i16>, i16, i16)) -> Option<Self> {
        let year = year.map(|it| if it < 100 { it + 2000 } else { it });
        let in_year = (month.try_into().ok()?, day.try_into().ok()?);
        let date = Date::new(year.unwrap_or(LEAP_YEAR), in_year.0, in_year.1).ok()?;
        (date.year() >= 2000).then_some(Self { year, in_year })
    }

    /// Whether `day` lies from this date to `last`, or to the next such if that has no year.
    pub fn covers(self, last: Self, day: Date) -> bool {
        let (in_year, wraps) = ((day.month(), day.day()), last.in_year < self.in_year);
        match self.year {
            Some(year) => {
                let last_year = last.year.unwrap_or(year + i16::from(wraps));
                ((year, self.in_year)..=(last_year, last.in_year)).contains(&(day.year(), in_year))
            }
            None if wraps => in_year >= self.in_year || in_year <= last.in_year,
            None => (self.in_year..=last.in_year).contains(&in_year),
        }
    }
}

impl Display for TypedDate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let date = jiff::civil::date(
            self.year.unwrap_or(LEAP_YEAR),
            self.in_year.0,
            self.in_year.1,
        );
        date.strftime(if self.year.is_some() {
            "%Y-%m-%d"
        } else {
            "%-d %b"
        })
        .fmt(out)
    }
}

/// Parses a date that must have a year. The error has cause and remedy in one sentence.
pub fn date_in(text: &str) -> Result<Date, String> {
    let typed = TypedDate::read(text).map_err(|(cause, remedy)| format!("{cause}; {remedy}"))?;
    let year = (typed.year).ok_or_else(|| format!("{text:?} has no year; {HOW_TO_WRITE}"))?;
    Ok(jiff::civil::date(year, typed.in_year.0, typed.in_year.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_read_as_people_type_them_and_doubtful_ones_do_not() {
        let read = |text| TypedDate::read(text).map(|it| it.to_string());
        for text in [
            "2027-12-24",
            "2027/12/24",
            "2027.12.24",
            "24.12.2027",
            "24. 12. 27",
            "24/12/2027",
            "12/24/27",
            "24-12-2027",
            "24 Dec 2027",
            "24-Dec-27",
            "Friday, December 24th, 2027",
        ] {
            assert_eq!(read(text).as_deref(), Ok("2027-12-24"), "{text}");
        }
        for text in [
            "24 Dec",
            "dec 24",
            "24.12.",
            "24/12",
            "12-24",
            "24th of December",
        ] {
            assert_eq!(read(text).as_deref(), Ok("24 Dec"), "{text}");
        }
        assert_eq!(read("1.2.2027").as_deref(), Ok("2027-02-01"));
        assert_eq!(
            read("01/02/2027").unwrap_err().1,
            "write 2027-02-01 or 2027-01-02"
        );
        for text in [
            "",
            "24",
            "Dec",
            "Dec 2027",
            "30 Feb",
            "29.2.2027",
            "27-12-24",
            "24 Dez",
            "1 May - 2 June",
            "24-26 Dec",
            "Dec 24 & 25",
            "1-6 Jan",
            "24.-26.12.",
            "99999-1-1",
        ] {
            assert!(read(text).unwrap_err().0.ends_with("is no date"), "{text}");
        }
    }
}
