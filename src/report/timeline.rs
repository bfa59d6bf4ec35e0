//! Days as the bars of a chart: one each, or in a long range one for each week or month.

use jiff::ToSpan;
use jiff::civil::Date;

use super::chart::Bar;

const MOST_DAYS: i32 = 62;
const MOST_DAYS_IN_WEEKS: i32 = 280;

#[derive(Clone, Copy)]
pub enum Grouping {
    Day,
    Week,
    Month,
}

impl Grouping {
    pub fn of(first: Date, last: Date) -> Self {
        match (last - first).get_days() {
            ..MOST_DAYS => Self::Day,
            MOST_DAYS..MOST_DAYS_IN_WEEKS => Self::Week,
            _ => Self::Month,
        }
    }

    pub fn name(self) -> &'static str {
        ["day", "week", "month"][self as usize]
    }

    /// What a reader must know of its bars.
    pub fn note(self) -> &'static str {
        match self {
            Self::Day => "",
            Self::Week => {
                " Each week is named by its Monday. The first and the last may be incomplete."
            }
            Self::Month => " The first and the last month may be incomplete.",
        }
    }

    /// Sums the days, which must be in order.
    pub fn bars(self, days: impl Iterator<Item = (Date, f64)>) -> Vec<Bar> {
        let (mut bars, mut first): (Vec<Bar>, _) = (Vec::new(), None);
        for (date, value) in days {
            let monday = date.saturating_sub(date.weekday().to_monday_zero_offset().days());
            let count = |date: Date| (date - Date::ZERO).get_days();
            let (number, label) = match self {
                Self::Day => (count(date), date.strftime("%-d %b")),
                Self::Week => (count(monday).div_euclid(7), monday.strftime("%-d %b")),
                Self::Month => (
                    12 * i32::from(date.year()) + i32::from(date.month()),
                    date.strftime("%b %Y"),
                ),
            };
            let place = (number - *first.get_or_insert(number)) as usize;
            match bars.last_mut().filter(|it| it.place == place) {
                Some(bar) => bar.value += value,
                None => bars.push(Bar {
                    place,
                    label: label.to_string(),
                    value,
                }),
            }
        }
        bars
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weeks_begin_on_monday_and_no_day_is_lost_or_moved_across_a_new_year() {
        let days = || {
            [(2026, 12, 27), (2026, 12, 28), (2027, 1, 3), (2027, 1, 11)]
                .map(|(y, m, d)| (jiff::civil::date(y, m, d), 1.0))
        };
        let shown = |grouping: Grouping| {
            let bars = grouping.bars(days().into_iter()).into_iter();
            Vec::from_iter(bars.map(|it| format!("{} {} {}", it.place, it.label, it.value)))
        };
        assert_eq!(
            shown(Grouping::Week),
            ["0 21 Dec 1", "1 28 Dec 2", "3 11 Jan 1"]
        );
        assert_eq!(shown(Grouping::Month), ["0 Dec 2026 2", "1 Jan 2027 2"]);
    }
}
