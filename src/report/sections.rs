//! The report's charts and tables.

use jiff::civil::Date;
use maud::{Markup, html};

use super::chart::{Bar, bars, chart};
use super::figures::Figures;
use super::measures::{FINALES, GAMES, HATCHINGS, HOURS, MEASURES, Measure, VISITS, format_number};
use super::timeline::Grouping;
use crate::upkeep::{LENGTHS_S, Tally};

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

fn contents(title: &str, note: &str, bars: &[Bar]) -> Markup {
    html! {
        h2 { (title) }
        p { (note) }
        @if bars.iter().any(|bar| bar.value > 0.0) { (chart(title, bars)) } @else { p { "None were recorded." } }
    }
}

fn section(title: &str, note: &str, bars: &[Bar]) -> Markup {
    html! { section { (contents(title, note, bars)) } }
}

fn grouping(figures: &Figures) -> Grouping {
    let ends = figures.days.keys().next().zip(figures.days.keys().last());
    ends.map_or(Grouping::Day, |(first, last)| Grouping::of(*first, *last))
}

/// A chart across the page, by day, week or month.
fn over_time(figures: &Figures, title: &str, note: &str, measure: Measure) -> Markup {
    let grouping = grouping(figures);
    let (title, bars) = (
        format!("{title} by {}", grouping.name()),
        grouping.bars(daily(figures, measure)),
    );
    html! { section.wide { (contents(&title, note, &bars)) } }
}

fn table(first_column: &str, rows: impl Iterator<Item = (String, Tally)>) -> Markup {
    html! {
        div.table tabindex="0" { table {
            thead { tr { th { (first_column) } @for (name, _) in MEASURES { th { (name) } } } }
            tbody { @for (title, tally) in rows {
                tr { th { (title) } @for (_, measure) in MEASURES { td { (format_number(measure(&tally))) } } }
            } }
        } }
    }
}

fn daily(figures: &Figures, measure: Measure) -> impl Iterator<Item = (Date, f64)> {
    (figures.open_days()).map(move |(date, total)| (date, measure(&total)))
}

pub fn visits(figures: &Figures) -> Markup {
    let weekdays = WEEKDAYS.iter().zip(0..).map(|(name, number)| {
        let days = daily(figures, VISITS)
            .filter(|(date, _)| date.weekday().to_monday_zero_offset() == number);
        let (count, sum) = days.fold((0.0, 0.0), |(count, sum), (_, visits)| {
            (count + 1.0, sum + visits)
        });
        (name.to_string(), sum / f64::max(count, 1.0))
    });
    let note = "A visit is one turn at one drum. It ends after 20 seconds of silence there.";
    let note = note.to_owned() + grouping(figures).note();
    html! {
        (over_time(figures, "Visits", &note, VISITS))
        (section("Visits by weekday", "The average of the open days with figures.", &bars(weekdays)))
    }
}

pub fn hours_and_lengths(figures: &Figures) -> Markup {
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
        (section("Busy hours", &format!("Visits, by the hour in which they began.{coverage}"), &bars(hours)))
        (section("Length of visit", &lengths, &bars(classes.zip(details.visits_by_length.map(|it| it as f64)))))
    }
}

pub fn stations(figures: &Figures) -> Markup {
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
    let rows = (drums.iter().enumerate())
        .map(|(index, (name, tally))| (figures.titles.get(index).unwrap_or(name).clone(), *tally));
    html! {
        (section("Use of each station", note, &visits))
        section.wide { (table("Station", rows)) }
    }
}

pub fn achievements(figures: &Figures) -> Markup {
    html! {
        (over_time(figures, "Birds hatched", "Each is one visitor's own, for playing with intent.", HATCHINGS))
        (over_time(figures, "Circle games", "Those that the guides began by themselves.", GAMES))
        (over_time(figures, "Finales", "How often visitors made the blossom take flight.", FINALES))
    }
}

pub fn staff(figures: &Figures) -> Markup {
    let sum = figures.sum();
    let days_with = |name| {
        (figures.days.values())
            .filter(|it| it.preset_seconds.contains_key(name))
            .count()
    };
    html! {
        @if sum.staff_finales + sum.staff_games > 0 {
            section {
                h2 { "Brought on by staff" }
                p { "These are in none of the other figures." }
                table {
                    tr { th { "Finales" } td { (format_number(sum.staff_finales as f64)) } }
                    tr { th { "Circle games" } td { (format_number(sum.staff_games as f64)) } }
                }
            }
        }
        @if !sum.preset_seconds.is_empty() {
            section {
                h2 { "Presets" }
                p { "How long each was in force while the show was open." }
                table {
                    tr { th { "Preset" } th { "Days" } th { "Hours" } }
                    @for (name, seconds) in &sum.preset_seconds {
                        tr { th { (name) } td { (days_with(name)) } td { (format_number(seconds / 3600.0)) } }
                    }
                }
            }
        }
    }
}

pub fn days(figures: &Figures) -> Markup {
    let rows = (figures.open_days())
        .map(|(date, total)| (date.strftime("%a %-d %b %Y").to_string(), total));
    html! { div.days { h2 { "Each open day" } (table("Day", rows)) } }
}

pub fn outages(figures: &Figures) -> Markup {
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
        "Minutes by {}. Of {due} hours of opening, the show had a fault or a station out of play for {faulty} hours",
        grouping(figures).name()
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
    html! { section.wide.trouble { (contents("Time out of order", &(note + "."), &grouping(figures).bars(minutes))) } }
}
