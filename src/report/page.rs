//! What the report says.

use jiff::civil::Date;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Bar, bars, chart, figure};
use super::figures::Figures;
use crate::model::MAX_STATIONS;
use crate::upkeep::{LENGTHS_S, Tally};

const WIDE: f64 = 720.0;
const NARROW: f64 = 346.0;
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

type Measure = fn(&Tally) -> f64;
const VISITS: Measure = |it| it.visits as f64;
const HOURS: Measure = |it| it.playing.seconds() / 3600.0;
const FINALES: Measure = |it| it.finales as f64;
const MEASURES: [(&str, Measure); 5] = [
    ("Visits", VISITS),
    ("Hours played", HOURS),
    ("Strokes", |it| it.strokes as f64),
    ("Good echoes", |it| it.echoes as f64),
    ("Finales", FINALES),
];

pub fn page(figures: &Figures) -> String {
    let span = figures
        .days
        .keys()
        .next()
        .zip(figures.days.keys().next_back());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "World Tree: visitors" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { "World Tree: visitors" }
                @if let Some((first, last)) = span {
                    p { (long(*first)) " to " (long(*last)) ". Days with figures: " (figures.days.len()) "." }
                    dl { @for (name, measure) in MEASURES { div { dt { (name) } dd { (figure(figures.total(measure))) } } } }
                } @else if figures.dates == (Date::MIN..=Date::MAX) {
                    p { "There are no figures yet. The show counts its visitors while it runs." }
                } @else {
                    p { "There are no figures for these dates." }
                }
                main {
                    @if span.is_some() { (visits(figures)) (hours_and_lengths(figures)) (stations(figures)) }
                    @if span.is_some() || !figures.details.is_empty() { (outages(figures)) }
                    (unread(figures))
                }
            }
        }
    };
    page.into_string()
}

fn long(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

fn section(title: &str, note: &str, width: f64, bars: &[Bar]) -> Markup {
    html! {
        section.wide[width == WIDE] {
            h2 { (title) }
            p { (note) }
            @if bars.iter().any(|bar| bar.value > 0.0) { (chart(title, bars, width)) } @else { p { "None were recorded." } }
        }
    }
}

fn by_day(values: impl Iterator<Item = (Date, f64)>) -> Vec<Bar> {
    let mut first = None;
    let bar = |(date, value): (Date, f64)| Bar {
        place: (date - *first.get_or_insert(date)).get_days() as usize,
        label: date.strftime("%-d %b").to_string(),
        value,
    };
    values.map(bar).collect()
}

fn daily(figures: &Figures, measure: Measure) -> impl Iterator<Item = (Date, f64)> {
    figures
        .days
        .iter()
        .map(move |(date, day)| (*date, day.iter().map(measure).sum()))
}

fn visits(figures: &Figures) -> Markup {
    let weekdays = WEEKDAYS.iter().zip(0..).map(|(name, number)| {
        let days = daily(figures, VISITS)
            .filter(|(date, _)| date.weekday().to_monday_zero_offset() == number);
        let (count, sum) = days.fold((0.0, 0.0), |(count, sum), (_, visits)| {
            (count + 1.0, sum + visits)
        });
        (name.to_string(), sum / f64::max(count, 1.0))
    });
    let note = "A visit is one turn at one drum. It ends after 20 seconds of silence there.";
    html! {
        (section("Visits by day", note, WIDE, &by_day(daily(figures, VISITS))))
        (section("Visits by weekday", "The average of the days with figures.", NARROW, &bars(weekdays)))
    }
}

fn hours_and_lengths(figures: &Figures) -> Markup {
    let details = figures.all_details();
    let is_busy = |hour: &usize| details.visits_by_hour[*hour] > 0;
    let busy = (0..24).find(is_busy).unwrap_or(0)..=(0..24).rfind(is_busy).unwrap_or(0);
    let hours = busy.map(|hour| (format!("{hour:02}"), details.visits_by_hour[hour].into()));
    let starts = [0].into_iter().chain(LENGTHS_S);
    let class = |(from, to): (u32, u32)| {
        if to <= 60 {
            format!("{from}–{to}s")
        } else {
            format!("{}–{}min", from / 60, to / 60)
        }
    };
    let classes = starts
        .zip(LENGTHS_S)
        .map(class)
        .chain(["longer".to_owned()]);
    let known = figures
        .days
        .keys()
        .filter(|date| figures.details.contains_key(date))
        .count();
    let cover = if known < figures.days.len() {
        format!(" Known for {known} of the days.")
    } else {
        String::new()
    };
    let mean_s = 3600.0 * figures.total(HOURS) / figures.total(VISITS).max(1.0);
    let lengths = format!(
        "From first stroke to last.{cover} The average visit has {} s of playing.",
        figure(mean_s)
    );
    html! {
        (section("Busy hours", &format!("Visits, by the hour in which they began.{cover}"), NARROW, &bars(hours)))
        (section("Length of visit", &lengths, NARROW, &bars(classes.zip(details.visits_by_length.map(f64::from)))))
    }
}

fn stations(figures: &Figures) -> Markup {
    let at = |index: usize, measure: Measure| {
        figures
            .days
            .values()
            .map(|day| measure(&day[index]))
            .sum::<f64>()
    };
    let played = (0..MAX_STATIONS).rfind(|index| {
        MEASURES
            .iter()
            .any(|(_, measure)| at(*index, *measure) > 0.0)
    });
    let indices = 0..played.map_or(0, |last| last + 1).max(figures.station_count);
    let visits = bars(
        indices
            .clone()
            .map(|index| ((index + 1).to_string(), at(index, VISITS))),
    );
    html! {
        (section("Use of each station", "Visits, with the stations from left to right.", NARROW, &visits))
        section.wide {
            table {
                tr { th { "Station" } @for (name, _) in MEASURES { th { (name) } } }
                @for index in indices {
                    tr { th { (index + 1) } @for (_, measure) in MEASURES { td { (figure(at(index, measure))) } } }
                }
            }
        }
        (section("Finales", "How often the blossom took flight.", WIDE, &by_day(daily(figures, FINALES))))
    }
}

fn outages(figures: &Figures) -> Markup {
    let details = figures.all_details();
    let [due, faulty, down] = [
        details.open_seconds + details.down_seconds,
        details.faulty_seconds,
        details.down_seconds,
    ]
    .map(|it| figure(it / 3600.0));
    // With no opening hours, it is not known.
    let down = if details.down_seconds > 0.0 {
        format!(", and was not running for {down} hours")
    } else {
        String::new()
    };
    let note = match figures.details.len() {
        0 => "It is not known for these days.".to_owned(),
        _ => format!(
            "Minutes by day. Of {due} hours of opening, the show had a fault or a station out of play for {faulty} hours{down}."
        ),
    };
    let minutes = figures
        .details
        .iter()
        .map(|(date, day)| (*date, (day.faulty_seconds + day.down_seconds) / 60.0));
    html! { section.wide.trouble { (section("Time out of order", &note, WIDE, &by_day(minutes))) } }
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
