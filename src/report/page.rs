//! What the report says.

use jiff::civil::Date;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Bar, bars, chart, format_number};
use super::figures::Figures;
use crate::upkeep::{LENGTHS_S, Tally};

const WIDE: f64 = 720.0;
const NARROW: f64 = 346.0;
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

type Measure = fn(&Tally) -> f64;
const VISITS: Measure = |it| it.visits as f64;
const HOURS: Measure = |it| it.playing_ms as f64 / 3_600_000.0;
const FINALES: Measure = |it| it.finales as f64;
const MEASURES: [(&str, Measure); 7] = [
    ("Visits", VISITS),
    ("Hours played", HOURS),
    ("Strokes", |it| it.strokes as f64),
    ("Good echoes", |it| it.echoes as f64),
    ("Birds hatched", |it| it.hatchings as f64),
    ("Circle games", |it| it.games as f64),
    ("Finales", FINALES),
];

pub fn page(figures: &Figures) -> String {
    let open: Vec<_> = figures.open_days().map(|(date, _)| date).collect();
    let (span, total) = (open.first().zip(open.last()), figures.sum().total());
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
                    p { (long_date(*first)) " to " (long_date(*last)) ". Open days with figures: " (open.len()) "." }
                    dl { @for (name, measure) in MEASURES { div { dt { (name) } dd { (format_number(measure(&total))) } } } }
                } @else if figures.dates == (Date::MIN..=Date::MAX) {
                    p { "There are no figures yet. The show counts its visitors while it runs." }
                } @else {
                    p { "There are no figures for these dates." }
                }
                main {
                    @if span.is_some() { (visits(figures)) (hours_and_lengths(figures)) (stations(figures)) }
                    @if !figures.days.is_empty() { (outages(figures)) }
                    (strays(figures))
                    (waiting(figures))
                    (unread(figures))
                }
            }
        }
    };
    page.into_string()
}

fn long_date(date: Date) -> String {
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
    (figures.open_days()).map(move |(date, total)| (date, measure(&total)))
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
        (section("Visits by weekday", "The average of the open days with figures.", NARROW, &bars(weekdays)))
    }
}

fn hours_and_lengths(figures: &Figures) -> Markup {
    let details = figures.sum();
    let is_busy = |hour: &usize| details.visits_by_hour[*hour] > 0;
    let busy = (0..24).find(is_busy).unwrap_or(0)..=(0..24).rfind(is_busy).unwrap_or(0);
    let hours = busy.map(|hour| (format!("{hour:02}"), details.visits_by_hour[hour] as f64));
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
    let known = (figures.open_days())
        .filter(|(date, _)| figures.days[date].has_details())
        .count();
    let coverage = if known < figures.open_days().count() {
        format!(" Known for {known} of the days.")
    } else {
        String::new()
    };
    let mean_s = 3600.0 * HOURS(&details.total()) / VISITS(&details.total()).max(1.0);
    let lengths = format!(
        "From first stroke to last.{coverage} The average visit has {} s of playing.",
        format_number(mean_s)
    );
    html! {
        (section("Busy hours", &format!("Visits, by the hour in which they began.{coverage}"), NARROW, &bars(hours)))
        (section("Length of visit", &lengths, NARROW, &bars(classes.zip(details.visits_by_length.map(|it| it as f64)))))
    }
}

fn stations(figures: &Figures) -> Markup {
    let (sum, count) = (figures.sum(), figures.ids.len());
    let present =
        (figures.ids.iter().zip(1..)).map(|(id, number)| (number.to_string(), sum.tally(*id)));
    let gone = (sum.stations.iter())
        .filter(|(id, it)| !figures.ids.contains(id) && **it != Tally::default());
    let name = |id: usize| {
        if id > count {
            id.to_string()
        } else {
            format!("was {id}")
        }
    };
    let drums: Vec<_> = present
        .chain(gone.map(|(id, it)| (name(*id), *it)))
        .collect();
    let visits = bars(drums.iter().map(|(name, it)| (name.clone(), VISITS(it))));
    let note = match drums.len() > count {
        true => {
            "Visits, with the stations from left to right, and then those that have been removed."
        }
        false => "Visits, with the stations from left to right.",
    };
    html! {
        (section("Use of each station", note, NARROW, &visits))
        section.wide {
            table {
                tr { th { "Station" } @for (name, _) in MEASURES { th { (name) } } }
                @for (index, (name, tally)) in drums.iter().enumerate() {
                    tr {
                        th { (figures.titles.get(index).unwrap_or(name)) } @for (_, measure) in MEASURES { td { (format_number(measure(tally))) } } }
                }
            }
        }
        (section("Finales", "How often the blossom took flight.", WIDE, &by_day(daily(figures, FINALES))))
    }
}

fn outages(figures: &Figures) -> Markup {
    let (sum, known) = (figures.sum(), || {
        figures.days.iter().filter(|(_, day)| day.has_details())
    });
    let [due, faulty, down] = [
        sum.open_seconds + sum.down_seconds,
        sum.faulty_seconds,
        sum.down_seconds,
    ]
    .map(|it| format_number(it / 3600.0));
    let mut note = format!(
        "Minutes by day. Of {due} hours of opening, the show had a fault or a station out of play for {faulty} hours"
    );
    if sum.down_seconds > 0.0 {
        note += &format!(", and was not running for {down} hours");
    }
    if let unknown @ 1.. = figures.days_not_known() {
        note += &format!(
            ". It is not known for {unknown} of the days, on which the show left no record"
        );
    }
    if figures.hours.open.is_empty() {
        note += ". How long it was switched off when it should have run is not known, as it has no opening hours";
    }
    if known().next().is_none() {
        note = "It is not known for these days".to_owned();
    }
    let minutes =
        known().map(|(date, day)| (*date, (day.faulty_seconds + day.down_seconds) / 60.0));
    html! { section.wide.trouble { (section("Time out of order", &(note + "."), WIDE, &by_day(minutes))) } }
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
