//! Opening hours.

use egui::{Grid, Ui};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use super::fields::Field;
use super::widgets::{BAD, GOOD};
use crate::config::{DAYS, Exception, Hours, OpenPeriod, time_of_day};

pub fn page(ui: &mut Ui, hours: &mut Hours) {
    let now = hours.zone().to_datetime(Timestamp::now());
    let state = if hours.is_open(Timestamp::now()) {
        "open"
    } else {
        "closed. It stays lit only while this screen is open"
    };
    ui.label(format!(
        "The computer's clock says {}, so the show is {state}.",
        now.strftime("%a %-d %b %Y, %H:%M")
    ));
    ui.horizontal(|ui| {
        ui.label("Time zone");
        Field::new("zone", 200.0)
            .hint("the computer's own")
            .edit(ui, &mut hours.time_zone);
    });
    ui.separator();
    ui.weak("Outside these hours the show is dark and silent. With none, it is always open.");
    periods(ui, &mut hours.open);
    if ui.button("Add opening hours").clicked() {
        hours.open.push(OpenPeriod {
            days: Vec::new(),
            from: "09:00".to_owned(),
            to: "18:00".to_owned(),
        });
    }
    ui.separator();
    ui.weak("Holidays and late openings replace the usual hours of their dates.");
    rows(ui, &mut hours.exceptions, dated_row);
    new_date(ui, &mut hours.exceptions);
    ui.separator();
    fortnight(ui, hours, now.date());
}

/// Nothing is added until a date has been typed that reads.
fn new_date(ui: &mut Ui, exceptions: &mut Vec<Exception>) {
    let (field, count) = (Field::new("new date", 110.0), exceptions.len());
    // How many dates there were when the button was pressed.
    let pressed = ui.id().with("adding");
    ui.horizontal(|ui| {
        if ui.button("Add a date").clicked() {
            ui.data_mut(|it| it.insert_temp(pressed, count));
            field.take_focus(ui);
        }
        if ui.data(|it| it.get_temp(pressed)) != Some(count) {
            return ui.data_mut(|it| it.remove::<usize>(pressed));
        }
        let typed = field.hint("the date").entry(ui, "");
        ui.weak("Such as 24.12.2027, or 24 Dec for every year. Then Enter.");
        exceptions.extend(typed.map(|date| Exception {
            date,
            last_date: None,
            from: None,
            to: None,
        }));
    });
}

fn fortnight(ui: &mut Ui, hours: &Hours, today: Date) {
    ui.weak("The next two weeks");
    Grid::new("fortnight").min_col_width(84.0).show(ui, |ui| {
        for (day, place) in today.series(1.day()).zip(1..=14) {
            let stretches = hours.stretches_of(day);
            let words = stretches.iter().map(|it| match it.len() {
                1440 if it.start == 0 => "all day".to_owned(),
                _ => format!("{}–{}", time_of_day(it.start), time_of_day(it.end % 1440)),
            });
            let (colour, words) = match Vec::from_iter(words).join("\n") {
                none if none.is_empty() => (BAD, "closed".to_owned()),
                words => (GOOD, words),
            };
            ui.vertical(|ui| {
                ui.label(day.strftime("%a %-d %b").to_string());
                ui.colored_label(colour, words);
            });
            if place == 7 {
                ui.end_row();
            }
        }
    });
}

pub fn periods(ui: &mut Ui, list: &mut Vec<OpenPeriod>) {
    rows(ui, list, row);
}

fn rows<T>(ui: &mut Ui, list: &mut Vec<T>, row: fn(&mut Ui, &mut T)) {
    let mut number = 0;
    list.retain_mut(|entry| {
        number += 1;
        let shown = ui.push_id((std::any::type_name::<T>(), number), |ui| {
            ui.horizontal(|ui| {
                row(ui, entry);
                !ui.button("Remove").clicked()
            })
        });
        shown.inner.inner
    });
}

fn row(ui: &mut Ui, opening: &mut OpenPeriod) {
    let mut is_open: [bool; 7] = std::array::from_fn(|day| opening.begins_on(day));
    let mut has_changed = false;
    for (is_open, name) in is_open.iter_mut().zip(DAYS) {
        has_changed |= ui.checkbox(is_open, name).changed();
    }
    // No days at all would mean every day.
    if has_changed && is_open.contains(&true) {
        let days = DAYS
            .into_iter()
            .zip(is_open)
            .filter(|(_, is_open)| *is_open);
        opening.days = days.map(|(name, _)| name.to_owned()).collect();
    }
    times(ui, &mut opening.from, &mut opening.to);
    if opening.ends_next_day() {
        ui.label("next day");
    }
}

fn dated_row(ui: &mut Ui, exception: &mut Exception) {
    Field::new(ui.id().with("date"), 80.0).edit(ui, &mut exception.date);
    let mut last = exception.last_date.take().unwrap_or_default();
    Field::new(ui.id().with("last date"), 80.0)
        .hint("last date")
        .edit(ui, &mut last);
    exception.last_date = Some(last).filter(|it| !it.is_empty());
    let mut is_closed = exception.from.is_none();
    if ui.checkbox(&mut is_closed, "Closed").changed() {
        [exception.from, exception.to] =
            ["09:00", "22:00"].map(|it| (!is_closed).then(|| it.to_owned()));
    }
    if let (Some(from), Some(to)) = (&mut exception.from, &mut exception.to) {
        times(ui, from, to);
    }
    if exception.is_yearly() {
        ui.label("every year");
    }
}

fn times(ui: &mut Ui, from: &mut String, to: &mut String) {
    for (title, time) in [("from", from), ("to", to)] {
        ui.label(title);
        Field::new(ui.id().with(title), 42.0).edit(ui, time);
    }
}
