//! The report's page: its totals, the order of its sections, and what it could not count.

use jiff::civil::Date;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::choice::Choice;
use super::figures::Figures;
use super::measures::{MEASURES, format_number};
use super::sections::{achievements, days, hours_and_lengths, outages, staff, stations, visits};

/// A file that stands alone.
pub fn page(figures: &Figures) -> String {
    framed(contents(figures))
}

/// With ways to other dates. It has no figures if the dates are wrong.
pub fn served_page(figures: Option<&Figures>, choice: &Choice) -> String {
    framed(html! { (choice.controls()) @if let Some(figures) = figures { (contents(figures)) } })
}

fn framed(body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "World Tree: visitors" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { h1 { "World Tree: visitors" } (body) }
        }
    };
    page.into_string()
}

fn contents(figures: &Figures) -> Markup {
    let open: Vec<_> = figures.open_days().map(|(date, _)| date).collect();
    let (span, total) = (open.first().zip(open.last()), figures.sum().total());
    html! {
        @if let Some((first, last)) = span {
            p { (long_date(*first)) " to " (long_date(*last)) ". Open days with figures: " (open.len()) "." }
            dl { @for (name, measure) in MEASURES { div { dt { (name) } dd { (format_number(measure(&total))) } } } }
        } @else if figures.dates == (Date::MIN..=Date::MAX) {
            p { "There are no figures yet. The show counts its visitors while it runs." }
        } @else {
            p { "There are no figures for these dates." }
        }
        main {
            @if span.is_some() {
                (visits(figures)) (hours_and_lengths(figures)) (stations(figures)) (achievements(figures))
            }
            (staff(figures))
            @if !figures.days.is_empty() { (outages(figures)) }
            (strays(figures))
            (waiting(figures))
            (unread(figures))
        }
        @if span.is_some() { (days(figures)) }
    }
}

fn long_date(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

fn waiting(figures: &Figures) -> Markup {
    html! {
        @if figures.has_waiting {
            section.wide { p {
                "Some of these counts are not in the days' files yet, as their folder would not take them. "
                "They wait in the folder unsaved-statistics, and move as soon as it does."
            } }
        }
    }
}

fn strays(figures: &Figures) -> Markup {
    html! {
        @if !figures.strays.is_empty() {
            section.wide {
                h2 { "Days on which the computer's clock seems to have been wrong" }
                p { "They lie far from all the others. Their visits are in the totals, but in no chart of days or hours." }
                ul { @for (date, day) in &figures.strays {
                    li { b { (date) ".csv" } ": " (day.total().visits) " visits." }
                } }
            }
        }
    }
}

fn unread(figures: &Figures) -> Markup {
    html! {
        @if !figures.unread.is_empty() {
            section.wide {
                h2 { "Files that could not be read, or not wholly" }
                ul { @for (path, cause) in &figures.unread {
                    li { b { (path.file_name().unwrap_or_default().to_string_lossy()) } ": " (cause) "." }
                } }
            }
        }
    }
}
