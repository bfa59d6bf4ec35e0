//! egui over the picture, kept out of visitors' reach while the screen is closed.

use std::collections::VecDeque;

use egui::{Color32, Context, Stroke, ThemePreference};
use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::window::get_internal_gl;

use crate::devices::window_input::Typed;

/// The screen is laid out for this many points, and scaled to the window.
const DESIGN_SIZE: [f32; 2] = [860.0, 720.0];
/// What miniquad reports for one line of scrolling.
const WHEEL_PER_LINE: f32 = if cfg!(target_os = "linux") { 1.0 } else { 90.0 };

const MOST_WAITING: usize = 256;

pub struct Overlay {
    waiting: VecDeque<Typed>,
    egui: EguiMq,
    subscriber: usize,
}

impl Overlay {
    /// Needs the window to be open.
    pub fn attach() -> Self {
        // SAFETY: this is the window's thread, and nothing else holds the context.
        let egui = EguiMq::new(unsafe { get_internal_gl() }.quad_context);
        let context = egui.egui_ctx();
        context.set_theme(ThemePreference::Dark);
        // egui's greys are lost on a projector in a lit room.
        context.style_mut(|style| {
            style.visuals.override_text_color = Some(Color32::WHITE);
            style.visuals.widgets.noninteractive.weak_bg_fill = Color32::from_gray(85);
            style.visuals.widgets.inactive.fg_stroke = Stroke::new(1.5, Color32::WHITE);
            style.interaction.selectable_labels = false;
        });
        Self {
            waiting: VecDeque::new(),
            egui,
            subscriber: register_input_subscriber(),
        }
    }

    pub fn draw(&mut self, typed: &[Typed], mut build: impl FnMut(&Context)) {
        let (width, height) = macroquad::miniquad::window::screen_size();
        let scale = (width / DESIGN_SIZE[0]).min(height / DESIGN_SIZE[1]);
        // In steps, because each new scale fills the font atlas again.
        let scale = ((scale * 4.0).floor() / 4.0).max(0.75);
        self.egui.egui_ctx().set_pixels_per_point(scale);
        repeat_all_miniquad_input(self, self.subscriber);
        self.waiting
            .extend(typed.iter().take(MOST_WAITING - self.waiting.len()));
        // egui gives all of a frame's letters to one field, so a key that leaves one has a frame to itself.
        let leaves = |typed: &Typed| matches!(typed, Typed::Key(KeyCode::Tab | KeyCode::Enter, _));
        let count = self
            .waiting
            .iter()
            .position(leaves)
            .map_or(self.waiting.len(), |at| at.max(1));
        for typed in self.waiting.drain(..count).collect::<Vec<_>>() {
            self.type_in(typed);
        }
        // SAFETY: this is the window's thread, and `run` only hands the context on, unused.
        let gl = || unsafe { get_internal_gl() }.quad_context;
        self.egui.run(gl(), |_, context| build(context));
        self.egui.draw(gl());
    }

    fn type_in(&mut self, typed: Typed) {
        match typed {
            // The screen hears of it apart, and decides what it backs out of.
            Typed::Key(KeyCode::Escape, _) => {}
            Typed::Key(key, held) => {
                self.egui.key_down_event(key, held);
                self.egui.key_up_event(key, KeyMods::default());
            }
            Typed::Letter(letter) => self.egui.char_event(letter),
        }
    }

    /// Whether this pixel is on the screen, and not on the picture beside it.
    pub fn covers(&self, pixel: glam::Vec2) -> bool {
        let context = self.egui.egui_ctx();
        let point = pixel / context.pixels_per_point();
        context
            .layer_id_at(point.to_array().into())
            .is_some_and(|it| it != egui::LayerId::background())
    }

    /// Input would pile up in the frames that do not draw egui.
    pub fn rest(&mut self) {
        self.waiting.clear();
        repeat_all_miniquad_input(&mut IgnoredEvents, self.subscriber);
    }
}

impl EventHandler for Overlay {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.egui
            .mouse_wheel_event(x / WHEEL_PER_LINE, y / WHEEL_PER_LINE);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_down_event(button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_up_event(button, x, y);
    }
}

struct IgnoredEvents;

impl EventHandler for IgnoredEvents {
    fn update(&mut self) {}

    fn draw(&mut self) {}
}
