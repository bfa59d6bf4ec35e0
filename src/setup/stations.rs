//! Wall or table, how many stations there are, and what each has.

use egui::{Button, Grid, Label, RichText, Ui};

use super::fields::Field;
use super::frame_info::FrameInfo;
use super::widgets::{BAD, station_colour};
use crate::config::{Config, Station, USUAL_ASPECT, View};
use crate::model::MAX_STATIONS;
use crate::patchbay::has_rules;

const DOUBLE_CLICK_S: f64 = 1.0;

/// Returns whether the panel should step aside, for the drums to be placed.
pub fn page(ui: &mut Ui, frame: &FrameInfo, draft: &mut Config) -> bool {
    ui.horizontal(|ui| {
        for (view, title) in [(View::Wall, "Wall"), (View::Table, "Table, from above")] {
            if ui.radio(draft.picture.view == view, title).clicked() {
                draft.lay_out(view, frame.mapping.map_or(USUAL_ASPECT, |it| it.aspect()));
            }
        }
        ui.weak("Each lays out drums and plaza anew for this screen. Pads and keys stay.");
    });
    let steps_aside = ui.horizontal(|ui| {
        if ui
            .add_enabled(
                draft.stations.len() < MAX_STATIONS,
                Button::new("Add a station"),
            )
            .clicked()
        {
            draft.add_station();
        }
        placing_buttons(ui, draft);
        ui.button("Hide this panel").clicked()
    });
    ui.weak(HOW_TO_PLACE);
    ui.separator();
    Grid::new("stations")
        .striped(true)
        .show(ui, |ui| rows(ui, draft));
    for remark in draft.colours_alike() {
        ui.colored_label(
            BAD,
            format!("The colours of {}: {}.", remark.cause, remark.remedy),
        );
    }
    steps_aside.inner
}

pub const HOW_TO_PLACE: &str =
    "Drag each numbered ring until its drum is over the real one. Arrow keys then move it finely.";

pub fn placing_buttons(ui: &mut Ui, draft: &mut Config) {
    if ui
        .add_enabled(draft.stations.len() > 1, Button::new("Space evenly"))
        .clicked()
    {
        draft.space_evenly();
    }
    let is_held = !draft.picture.frame_on.is_empty();
    if ui
        .add_enabled(is_held, Button::new("Zoom to fit the drums"))
        .clicked()
    {
        draft.picture.frame_on.clear();
    }
}

fn rows(ui: &mut Ui, draft: &mut Config) {
    let colours =
        Vec::from_iter((0..draft.stations.len()).map(|index| station_colour(draft, index)));
    let stations = &mut draft.stations;
    for title in ["", "Name", "Colour", "Keys", "Pads", "Calibration"] {
        ui.weak(title);
    }
    ui.end_row();
    let (count, is_any_learned) = (stations.len(), has_rules(stations));
    let mut removed = None;
    for (index, station) in stations.iter_mut().enumerate() {
        ui.label(
            RichText::new(format!("{}", index + 1))
                .color(colours[index])
                .strong(),
        );
        for (name, width, hint, text) in [
            ("name", 110.0, "none", &mut station.name),
            ("colour", 72.0, "#RRGGBB", &mut station.colour),
        ] {
            ui.horizontal(|ui| {
                ui.set_width(width + 8.0);
                Field::new((name, index), width).hint(hint).edit(ui, text);
            });
        }
        ui.horizontal(|ui| {
            ui.set_width(78.0);
            Field::new(("keys", index), 70.0)
                .hint("none")
                .edit_list(ui, &mut station.keys);
        });
        for text in [pads_of(station, is_any_learned), calibration_of(station)] {
            ui.horizontal(|ui| {
                ui.set_width(112.0);
                ui.add(Label::new(text).truncate());
            });
        }
        if ui.add_enabled(count > 1, Button::new("Remove")).clicked() {
            removed = Some(index);
        }
        ui.end_row();
    }
    // The next station's button moves under the pointer, where a double click would find it.
    let (now, id) = (ui.input(|input| input.time), ui.id().with("removed at"));
    let removed_at = ui.data(|data| data.get_temp::<f64>(id));
    if let Some(index) =
        removed.filter(|_| removed_at.is_none_or(|then| now - then > DOUBLE_CLICK_S))
    {
        ui.data_mut(|data| data.insert_temp(id, now));
        draft.remove_station(index);
    }
}

fn pads_of(station: &Station, is_any_learned: bool) -> String {
    let learned = station.midi.iter().map(|rule| {
        let device = rule.port.as_deref().unwrap_or("any device");
        match rule.notes.as_ref().map(Vec::len) {
            None => device.to_owned(),
            Some(1) => format!("1 pad of {device}"),
            Some(count) => format!("{count} pads of {device}"),
        }
    });
    match (station.midi.is_empty(), is_any_learned) {
        (true, true) => "none".to_owned(),
        (true, false) => "not learned: any device".to_owned(),
        (false, _) => learned.collect::<Vec<_>>().join(", "),
    }
}

fn calibration_of(station: &Station) -> String {
    let microphone = station.mic.as_ref().map(|mic| {
        format!(
            "microphone {}calibrated",
            if mic.gate_dbfs.is_some() { "" } else { "not " }
        )
    });
    let facts = [
        station.out_of_play.then(|| "out of play".to_owned()),
        microphone,
        (station.latency_ms != 0.0).then(|| format!("{} ms late", station.latency_ms)),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    if facts.is_empty() {
        "none".to_owned()
    } else {
        facts.join(", ")
    }
}
