//! The keys, clicks and touches of one frame, as macroquad reports them.

use glam::Vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::patchbay::KeyPress;

/// What a key does to the set-up screen. It repeats while the key is held.
#[derive(Clone, Copy)]
pub enum Typed {
    Key(KeyCode, KeyMods),
    Letter(char),
}

/// The input since the last frame.
#[derive(Default)]
pub struct InputEvents {
    /// The keys that came down, without auto-repeat.
    pub presses: Vec<KeyPress>,
    pub typed: Vec<Typed>,
    /// Where a button or a finger came down, in pixels.
    pub touches: Vec<Vec2>,
    pub has_new_layout: bool,
}

impl EventHandler for InputEvents {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, letter: char, held: KeyMods, _is_repeat: bool) {
        // Windows tells of AltGr as Ctrl and Alt.
        let is_shortcut = (held.ctrl && !held.alt) || held.logo;
        self.typed
            .extend((!is_shortcut).then_some(Typed::Letter(letter)));
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, is_repeat: bool) {
        self.typed.push(Typed::Key(key, held));
        let name = format!("{key:?}");
        if !is_repeat {
            self.presses.push(KeyPress {
                names: vec![name.strip_prefix("Key").unwrap_or(&name).to_owned()],
                is_chord: held.ctrl && held.alt && held.shift,
            });
        }
    }

    fn mouse_button_down_event(&mut self, _button: MouseButton, x: f32, y: f32) {
        self.touches.push(Vec2::new(x, y));
    }
}
