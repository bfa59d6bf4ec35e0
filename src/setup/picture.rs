//! The view, its quality, and the four corners of a projector's picture.

use egui::{Color32, Context, Id, Order, Sense, Stroke, Ui};
use glam::Vec2;

use super::widgets::GOOD;
use crate::config::{Config, PictureSettings, Quality, View};

const HANDLE_RADIUS: f32 = 22.0;
const INWARDS: [egui::Vec2; 4] = [
    egui::vec2(1.0, 1.0),
    egui::vec2(-1.0, 1.0),
    egui::vec2(-1.0, -1.0),
    egui::vec2(1.0, -1.0),
];

pub fn page(ui: &mut Ui, picture: &mut PictureSettings) {
    ui.horizontal(|ui| {
        ui.label("View");
        ui.radio_value(&mut picture.view, View::Wall, "Wall");
        ui.radio_value(&mut picture.view, View::Table, "Table, from above");
    });
    ui.horizontal(|ui| {
        ui.label("Quality");
        for quality in [
            Quality::Auto,
            Quality::Lowest,
            Quality::Low,
            Quality::Medium,
            Quality::High,
        ] {
            ui.radio_value(&mut picture.quality, quality, format!("{quality:?}"));
        }
    });
    ui.checkbox(&mut picture.calm, "Calm: less motion and glow");
    ui.horizontal(|ui| {
        ui.label("Words to show while nobody plays");
        ui.text_edit_singleline(&mut picture.caption);
    });
    ui.separator();
    ui.label(
        "Keystone: drag the four rings in the corners until the picture is square on the wall.",
    );
    if ui.button("Reset the corners").clicked() {
        picture.keystone = Config::default().picture.keystone;
    }
}

pub fn keystone_handles(context: &Context, picture: &mut PictureSettings) {
    let screen = context.screen_rect();
    for (index, corner) in picture.keystone.iter_mut().enumerate() {
        // Each ring sits just inside its corner, so that it is whole on the screen.
        let inset = INWARDS[index] * HANDLE_RADIUS;
        let centre = screen.lerp_inside(egui::vec2(corner.x, corner.y)) + inset;
        let area = egui::Area::new(Id::new(("corner", index))).order(Order::Foreground);
        let area = area
            .constrain(false)
            .fixed_pos(centre - egui::Vec2::splat(HANDLE_RADIUS));
        area.show(context, |ui| {
            let (_, response) =
                ui.allocate_exact_size(egui::Vec2::splat(2.0 * HANDLE_RADIUS), Sense::drag());
            ui.painter().circle(
                centre,
                HANDLE_RADIUS - 2.0,
                Color32::from_black_alpha(120),
                Stroke::new(3.0, GOOD),
            );
            if let Some(pointer) = response
                .interact_pointer_pos()
                .filter(|_| response.dragged())
            {
                let place = screen.clamp(pointer - inset).to_vec2() / screen.size();
                *corner = (Vec2::new(place.x, place.y) * 10_000.0).round() / 10_000.0;
            }
        });
    }
}
