//! Game drums and buttons play notes, as a MIDI device does.

mod buttons;
mod model;
mod slots;

pub use buttons::{Buttons, Change};
pub use model::Model;
pub use slots::*;

/// General MIDI's channel for drums.
pub const CHANNEL: u8 = 10;
