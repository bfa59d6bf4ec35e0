//! Dragging the stations to where the real drums stand, on a map seen from above.

use egui::{Align2, Color32, FontId, Rect, Sense, Shape, Stroke, Ui};
use glam::Vec2;

use super::widgets::GOOD;
use crate::config::{Config, Station};
use crate::model::MAX_STATIONS;

const MAP_SIZE: egui::Vec2 = egui::vec2(620.0, 360.0);
const MARGIN_M: f32 = 2.0;
const HANDLE_RADIUS: f32 = 11.0;
const DOUBLE_CLICK_S: f64 = 1.0;
const SNAPS_PER_METRE: f32 = 4.0;

pub fn page(ui: &mut Ui, draft: &mut Config) {
    ui.horizontal(|ui| {
        let count = draft.stations.len();
        if ui
            .add_enabled(count < MAX_STATIONS, egui::Button::new("Add a station"))
            .clicked()
        {
            let (index, at) = roomiest_place(&draft.stations);
            draft.stations.insert(
                index,
                Station {
                    at,
                    ..Station::default()
                },
            );
        }
        ui.weak("Drag each to where its real drum stands.");
    });
    map(ui, draft);
    ui.horizontal_wrapped(|ui| {
        let count = draft.stations.len();
        let is_chosen = |index: &usize| {
            let button = egui::Button::new(format!("Remove station {}", index + 1));
            ui.add_enabled(count > 1, button).clicked()
        };
        let chosen = Vec::from_iter((0..count).filter(is_chosen));
        // The next station's button moves under the pointer, where a double click would find it.
        let (now, id) = (ui.input(|input| input.time), ui.id().with("removed at"));
        let removed_at = ui.data(|data| data.get_temp::<f64>(id));
        if let [index] = chosen[..]
            && removed_at.is_none_or(|then| now - then > DOUBLE_CLICK_S)
        {
            ui.data_mut(|data| data.insert_temp(id, now));
            draft.stations.remove(index);
        }
    });
}

fn map(ui: &mut Ui, draft: &mut Config) {
    let (area, _) = ui.allocate_exact_size(MAP_SIZE, Sense::hover());
    let corners = draft.plaza.outline.iter();
    let reach = corners.fold(Vec2::ONE, |reach, corner| reach.max(corner.abs())) + MARGIN_M;
    let scale = (area.width() / reach.x).min(area.height() / reach.y) / 2.0;
    let on_map = |point: Vec2| area.center() + egui::vec2(point.x, -point.y) * scale;

    let painter = ui.painter_at(area);
    painter.rect_filled(area, 4.0, Color32::from_gray(16));
    for polygon in draft.plaza.obstacles.iter().chain([&draft.plaza.outline]) {
        let points = polygon.iter().copied().map(on_map).collect();
        painter.add(Shape::closed_line(points, Stroke::new(1.0, Color32::GRAY)));
    }
    painter.circle_filled(
        on_map(Vec2::ZERO),
        draft.tree.trunk_radius_m() * scale,
        Color32::DARK_GRAY,
    );
    for prop in &draft.plaza.props {
        let font = FontId::proportional(11.0);
        painter.text(
            on_map(prop.at),
            Align2::CENTER_CENTER,
            &prop.name,
            font,
            Color32::LIGHT_GRAY,
        );
    }
    for (index, station) in draft.stations.iter_mut().enumerate() {
        let centre = area.clamp(on_map(station.at));
        let handle = Rect::from_center_size(centre, egui::Vec2::splat(2.0 * HANDLE_RADIUS));
        let response = ui.interact(handle, ui.id().with(index), Sense::drag());
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.dragged())
        {
            let offset = (area.clamp(pointer) - area.center()) / scale;
            station.at =
                (Vec2::new(offset.x, -offset.y) * SNAPS_PER_METRE).round() / SNAPS_PER_METRE;
        }
        painter.circle_filled(centre, HANDLE_RADIUS, GOOD);
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            index + 1,
            FontId::proportional(14.0),
            Color32::BLACK,
        );
    }
}

/// The middle of the widest gap between neighbours, and its place in their order.
fn roomiest_place(stations: &[Station]) -> (usize, Vec2) {
    let width = |pair: &[Station]| pair[0].at.distance(pair[1].at);
    let widest = stations
        .windows(2)
        .enumerate()
        .max_by(|a, b| width(a.1).total_cmp(&width(b.1)));
    match widest {
        Some((index, pair)) => (index + 1, pair[0].at.midpoint(pair[1].at)),
        None => (1, stations[0].at + Vec2::new(6.0, 0.0)),
    }
}
