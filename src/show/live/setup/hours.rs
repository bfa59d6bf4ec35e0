//! Opening hours.

use egui_macroquad::egui::{TextEdit, Ui};
use jiff::Timestamp;

use crate::config::{DAYS, Hours, Opening};

pub fn page(ui: &mut Ui, hours: &mut Hours) {
    let now = hours.zone().to_datetime(Timestamp::now());
    ui.label(
        now.strftime("The computer's clock says %A %H:%M.")
            .to_string(),
    );
    ui.weak("Outside these hours the show is dark and silent. With none, it is always open.");
    hours
        .open
        .retain_mut(|opening| ui.horizontal(|ui| row(ui, opening)).inner);
    if ui.button("Add opening hours").clicked() {
        hours.open.push(Opening {
            days: Vec::new(),
            from: "09:00".to_owned(),
            to: "18:00".to_owned(),
        });
    }
}

/// Returns whether the row stays.
fn row(ui: &mut Ui, opening: &mut Opening) -> bool {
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
    for (title, time) in [("from", &mut opening.from), ("to", &mut opening.to)] {
        ui.label(title);
        ui.add(TextEdit::singleline(time).desired_width(40.0));
    }
    !ui.button("Remove").clicked()
}
