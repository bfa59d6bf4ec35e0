//! The monitor, the picture's quality, and its four corners.

use egui::{Button, ComboBox, Ui};

use super::frame_info::FrameInfo;
use crate::config::{PictureSettings, Quality, is_mirrored};
use crate::stage::LADDER;

pub fn page(ui: &mut Ui, frame: &FrameInfo, picture: &mut PictureSettings) {
    ui.horizontal(|ui| {
        ui.label("Monitor");
        let chosen = if picture.monitor.is_empty() {
            "Any"
        } else {
            &picture.monitor
        };
        ComboBox::from_id_salt("monitor")
            .width(200.0)
            .selected_text(chosen)
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut picture.monitor, String::new(), "Any");
                for output in frame.monitors.connected() {
                    ui.selectable_value(
                        &mut picture.monitor,
                        output.name.clone(),
                        output.to_string(),
                    );
                }
            });
        ui.weak("The show moves there at once. Ctrl+Z brings it back.");
    });
    ui.horizontal(|ui| {
        ui.label("Quality");
        for quality in [Quality::Auto].into_iter().chain(LADDER) {
            ui.radio_value(&mut picture.quality, quality, format!("{quality:?}"));
        }
    });
    ui.checkbox(
        &mut picture.calm,
        "Calm: less motion and glow, softer sound",
    );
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
