//! egui over the picture, kept out of visitors' reach while the screen is closed.

use egui_macroquad::egui::{Color32, Context, ThemePreference};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::EventHandler;

/// The screen is laid out for this many points, and scaled to the window.
const DESIGN_SIZE: [f32; 2] = [760.0, 720.0];

pub struct Overlay {
    ours: usize,
    /// egui-macroquad does not tell its subscription, but they are numbered in order.
    eguis: usize,
}

impl Overlay {
    pub fn attach() -> Self {
        let ours = register_input_subscriber();
        egui_macroquad::cfg(|context| {
            context.set_theme(ThemePreference::Dark);
            // egui's greys are lost on a projector in a lit room.
            context.style_mut(|style| style.visuals.override_text_color = Some(Color32::WHITE));
        });
        Self {
            ours,
            eguis: ours + 1,
        }
    }

    pub fn draw(&self, build: impl FnMut(&Context)) {
        repeat_all_miniquad_input(&mut Unheard, self.ours);
        let (width, height) = macroquad::miniquad::window::screen_size();
        let scale = (width / DESIGN_SIZE[0]).min(height / DESIGN_SIZE[1]);
        // In steps, because each new scale fills the font atlas again.
        egui_macroquad::cfg(|context| {
            context.set_pixels_per_point(((scale * 4.0).floor() / 4.0).max(0.75))
        });
        egui_macroquad::ui(build);
        egui_macroquad::draw();
    }

    /// Input would pile up for egui in the frames that do not draw it.
    pub fn rest(&self) {
        for subscriber in [self.ours, self.eguis] {
            repeat_all_miniquad_input(&mut Unheard, subscriber);
        }
    }
}

struct Unheard;

impl EventHandler for Unheard {
    fn update(&mut self) {}

    fn draw(&mut self) {}
}
