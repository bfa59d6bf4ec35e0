//! Which days the served report is asked for, and the links and fields that ask for others.

use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};

use crate::config::date_in;
use crate::model::query_parameter;

/// Each with its name in an address. The first is the usual one.
const RANGES: [(&str, &str); 4] = [
    ("30-days", "Last 30 days"),
    ("last-week", "Last week"),
    ("last-month", "Last month"),
    ("all", "All time"),
];

pub struct Choice {
    /// The first and last day, where they are given; or else a sentence on what is wrong with them.
    pub dates: Result<[Option<Date>; 2], &'static str>,
    range: Option<&'static str>,
    /// What the two fields show.
    fields: [String; 2],
}

fn dates_of(range: &str, today: Date) -> [Option<Date>; 2] {
    let before = |date: Date, days: i8| date.saturating_sub(days.days());
    let monday = before(today, today.weekday().to_monday_zero_offset());
    let end_of_last_month = before(today.first_of_month(), 1);
    match range {
        "all" => [None; 2],
        "last-week" => [before(monday, 7), before(monday, 1)].map(Some),
        "last-month" => [end_of_last_month.first_of_month(), end_of_last_month].map(Some),
        _ => [before(today, 29), today].map(Some),
    }
}

impl Choice {
    pub fn of(query: Option<&str>, today: Date) -> Self {
        let typed = ["from", "to"].map(|name| query_parameter(query, name));
        let asked = query_parameter(query, "range");
        let known = RANGES.iter().find(|it| Some(it.0) == asked.as_deref());
        let range = (typed == [None, None]).then(|| known.unwrap_or(&RANGES[0]).0);
        let read = match range {
            Some(range) => dates_of(range, today).map(Ok),
            None => typed.map(|text| {
                text.filter(|it| !it.is_empty())
                    .map(|it| date_in(&it))
                    .transpose()
            }),
        };
        let fields = read.clone().map(|it| {
            it.ok()
                .flatten()
                .map(|it| it.to_string())
                .unwrap_or_default()
        });
        let dates = match read {
            [Ok(Some(from)), Ok(Some(to))] if from > to => {
                Err("The dates are in the wrong order: From is after To. Swap the two")
            }
            [Ok(from), Ok(to)] => Ok([from, to]),
            _ => Err("Write dates like 2027-03-01"),
        };
        Self {
            dates,
            range,
            fields,
        }
    }

    pub(super) fn controls(&self) -> Markup {
        let [from, to] = &self.fields;
        html! {
            nav {
                a href="./" { "‹ Staff page" }
                div.ranges { @for (range, title) in RANGES {
                    a href={ "report?range=" (range) } aria-current=[(self.range == Some(range)).then_some("page")] { (title) }
                } }
                form action="report" {
                    label { "From" input #from type="date" name="from" value=(from); }
                    label { "To" input #to type="date" name="to" value=(to); }
                    button { "Show" }
                    @if let Err(mistake) = self.dates { p role="alert" { (mistake) "." } }
                }
                @if self.dates.is_ok() {
                    a href={ "report.csv?from=" (from) "&to=" (to) } { "Save the days for a spreadsheet (CSV)" }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn last_week_and_last_month_are_whole_ones_and_typed_dates_must_be_in_order() {
        let fields = |query| {
            Choice::of(query, jiff::civil::date(2027, 1, 6))
                .fields
                .join(" ")
        };
        assert_eq!(fields(None), "2026-12-08 2027-01-06");
        assert_eq!(fields(Some("range=last-week")), "2026-12-28 2027-01-03");
        assert_eq!(fields(Some("range=last-month")), "2026-12-01 2026-12-31");
        assert_eq!(fields(Some("from=1.3.2026&to=")), "2026-03-01 ");
        assert!(
            Choice::of(Some("from=2027-02-01&to=2027-01-01"), Date::MAX)
                .dates
                .is_err()
        );
    }
}
