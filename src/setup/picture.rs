//! The monitor, the picture's quality, and its four corners.

use egui::{Button, ComboBox, Ui};

use super::frame_info::FrameInfo;
use crate::config::{PictureSettings, Quality, is_mirrored};
use crate::stage::LADDER;

/// Any one output, or all of them side by side, in either order.
fn monitor_choice(ui: &mut Ui, frame: &FrameInfo, chosen: &mut Vec<String>) {
    let text = if chosen.is_empty() {
        "Any".to_owned()
    } else {
        chosen.join(" + ")
    };
    ComboBox::from_id_salt("monitor")
        .width(200.0)
        .truncate()
        .selected_text(text)
        .show_ui(ui, |ui| {
            ui.selectable_value(chosen, Vec::new(), "Any");
            let mut outputs = frame.monitors.connected();
            for output in &outputs {
                ui.selectable_value(chosen, vec![output.name.clone()], output.to_string());
            }
            // A laptop's own screen is no part of a wall.
            if outputs.len() > 2 {
                outputs.retain(|it| !it.is_a_laptops_own());
            }
            let names = Vec::from_iter(outputs.into_iter().map(|it| it.name));
            for row in [names.clone(), names.into_iter().rev().collect()]
                .into_iter()
                .filter(|it| it.len() > 1)
            {
                let title = format!("Across {}", row.join(" + "));
                ui.selectable_value(chosen, row, title);
            }
        });
}

pub fn page(ui: &mut Ui, frame: &FrameInfo, picture: &mut PictureSettings) {
    ui.horizontal(|ui| {
        ui.label("Monitor");
        monitor_choice(ui, frame, &mut picture.monitor);
        ui.weak("The show moves there at once. Ctrl+Z brings it back.");
    });
    ui.horizontal(|ui| {
        ui.label("Quality");
        for quality in [Quality::Auto].into_iter().chain(LADDER) {
            ui.radio_value(&mut picture.quality, quality, format!("{quality:?}"));
        }
    });
    ui.horizontal(|ui| {
        ui.checkbox(
            &mut picture.calm,
            "Calm: less motion and glow, softer sound",
        );
        ui.add_space(24.0);
        ui.label("Season");
        ComboBox::from_id_salt("season")
            .selected_text(picture.season.clone())
            .show_ui(ui, |ui| {
                for name in PictureSettings::season_choices() {
                    ui.selectable_value(&mut picture.season, name.to_owned(), name);
                }
            });
    });
    ui.separator();
    ui.label("Keystone: drag the four rings in the corners until the picture is square. Arrow keys move them finely.");
    ui.horizontal(|ui| {
        let mirrored = |[a, b, c, d]: [glam::Vec2; 4]| [b, a, d, c];
        let mut is_mirror = is_mirrored(picture.keystone) == Some(true);
        let whole = if is_mirror {
            mirrored(PictureSettings::WHOLE_WINDOW)
        } else {
            PictureSettings::WHOLE_WINDOW
        };
        if ui
            .add_enabled(picture.keystone != whole, Button::new("Reset the corners"))
            .clicked()
        {
            picture.keystone = whole;
        }
        if ui
            .checkbox(&mut is_mirror, "Mirror it, for back projection")
            .changed()
        {
            picture.keystone = mirrored(picture.keystone);
        }
    });
}
