//! An address for a phone's camera.

use egui::{Color32, Rect, Sense, Ui, Vec2};
use qrcode::{Color, QrCode};

/// The white border that readers need, in modules.
const QUIET_ZONE: usize = 4;
const MODULE_POINTS: f32 = 4.0;

pub fn show(ui: &mut Ui, code: &QrCode) {
    // Whole pixels, so that no seam shows between modules.
    let pixel = ui.ctx().pixels_per_point().recip();
    let module = (MODULE_POINTS / pixel).round() * pixel;
    let side = (code.width() + 2 * QUIET_ZONE) as f32 * module;
    let (area, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(area, Color32::WHITE);
    for (index, _) in code
        .to_colors()
        .iter()
        .enumerate()
        .filter(|it| *it.1 == Color::Dark)
    {
        let [x, y] = [index % code.width(), index / code.width()]
            .map(|it| (it + QUIET_ZONE) as f32 * module);
        mesh.add_colored_rect(
            Rect::from_min_size(area.min + Vec2::new(x, y), Vec2::splat(module)),
            Color32::BLACK,
        );
    }
    ui.painter().add(mesh);
}
