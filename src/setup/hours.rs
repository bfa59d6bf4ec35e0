//! Opening hours.

use egui::{ComboBox, Ui};
use jiff::Timestamp;

use crate::config::{DAYS, Exception, Hours, OpenPeriod};

pub fn page(ui: &mut Ui, hours: &mut Hours) {
    let now = hours.zone().to_datetime(Timestamp::now());
    let state = if hours.is_open(Timestamp::now()) {
        "open"
    } else {
        "closed, once this screen is"
    };
    ui.label(format!(
        "The computer's clock says {}, so the show is {state}.",
        now.strftime("%A %H:%M")
    ));
    ui.weak("Outside these hours the show is dark and silent. With none, it is always open.");
    hours
        .open
        .retain_mut(|opening| ui.horizontal(|ui| row(ui, opening)).inner);
    if ui.button("Add opening hours").clicked() {
        hours.open.push(OpenPeriod {
            days: Vec::new(),
            from: "09:00".to_owned(),
            to: "18:00".to_owned(),
        });
    }
    ui.separator();
    ui.weak("Holidays and late openings replace the usual hours of their dates.");
    hours
        .exceptions
        .retain_mut(|exception| ui.horizontal(|ui| dated_row(ui, exception)).inner);
    if ui.button("Add a date").clicked() {
        hours.exceptions.push(Exception {
            date: now.date().tomorrow().unwrap_or(now.date()).to_string(),
            last_date: None,
            from: None,
            to: None,
        });
    }
}

/// Returns whether the row stays.
fn row(ui: &mut Ui, opening: &mut OpenPeriod) -> bool {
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
    !ui.button("Remove").clicked()
}

/// Returns whether the row stays.
fn dated_row(ui: &mut Ui, exception: &mut Exception) -> bool {
    ui.add(egui::TextEdit::singleline(&mut exception.date).desired_width(80.0));
    let mut last = exception.last_date.clone().unwrap_or_default();
    if ui
        .add(
            egui::TextEdit::singleline(&mut last)
                .hint_text(egui::RichText::new("last date").color(egui::Color32::GRAY))
                .desired_width(80.0),
        )
        .changed()
    {
        exception.last_date = Some(last).filter(|it| !it.is_empty());
    }
    let mut is_closed = exception.from.is_none();
    if ui.checkbox(&mut is_closed, "Closed").changed() {
        [exception.from, exception.to] =
            ["09:00", "22:00"].map(|it| (!is_closed).then(|| it.to_owned()));
    }
    if let (Some(from), Some(to)) = (&mut exception.from, &mut exception.to) {
        times(ui, from, to);
    }
    !ui.button("Remove").clicked()
}

fn times(ui: &mut Ui, from: &mut String, to: &mut String) {
    for (title, time) in [("from", from), ("to", to)] {
        ui.label(title);
        let choice = ComboBox::from_id_salt(ui.next_auto_id()).width(56.0);
        choice.selected_text(time.clone()).show_ui(ui, |ui| {
            for minute in (0..24 * 60).step_by(15) {
                let text = format!("{:02}:{:02}", minute / 60, minute % 60);
                ui.selectable_value(time, text.clone(), text);
            }
        });
    }
}
