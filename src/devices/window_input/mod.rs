//! Keys, clicks and touches in the window.

#[cfg(target_os = "linux")]
mod compose;
mod events;
#[cfg(target_os = "linux")]
mod layout;
#[cfg_attr(target_os = "linux", path = "x11.rs")]
mod system;
#[cfg(target_os = "linux")]
mod typing;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};

use super::display::Display;
use crate::model::Fault;
use events::InputEvents;
pub use events::Typed;
use system::System;

/// Reads raw events, because macroquad's own count three taps in a frame as one.
pub struct WindowInput {
    subscriber: usize,
    system: Option<System>,
}

impl WindowInput {
    /// Attaches to the open window. With a fault, it still reads what macroquad can name.
    pub fn attach(display: &Display) -> (Self, Option<Fault>) {
        let (system, fault) = match System::attach(display) {
            Ok(system) => (system, None),
            Err(error) => {
                let cause = format!("only a Latin keyboard and one finger are read: {error}");
                (
                    None,
                    Some(Fault::new(cause, "use an X server with XKB and XInput 2.2")),
                )
            }
        };
        let input = Self {
            subscriber: register_input_subscriber(),
            system,
        };
        input.set_drumming(true);
        (input, fault)
    }

    pub fn events(&mut self) -> InputEvents {
        let mut events = InputEvents::default();
        repeat_all_miniquad_input(&mut events, self.subscriber);
        // macroquad piles up typed characters until they are taken.
        macroquad::input::clear_input_queue();
        if let Some(system) = &mut self.system {
            events.presses.clear();
            events.typed.clear();
            system.read(&mut events);
        }
        events
    }

    /// While people drum, each finger counts, and no input method makes words of their keys. The set-up
    /// screen needs the first finger as a mouse.
    pub fn set_drumming(&self, is_drumming: bool) {
        self.system
            .iter()
            .for_each(|it| it.set_multi_touch(is_drumming));
        if cfg!(windows) {
            macroquad::miniquad::window::set_ime_enabled(!is_drumming);
        }
    }

    /// What is printed on the key that the config calls `name`.
    pub fn printed_on(&self, name: &str) -> String {
        let printed = self.system.as_ref().and_then(|it| it.printed_on(name));
        printed.unwrap_or_else(|| name.to_owned())
    }
}
