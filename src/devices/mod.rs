//! Thin shells round MIDI, sound cards, files and the network. Imports the pure parts.

mod clock;
pub mod microphones;
mod presence;
pub mod speakers;

pub use clock::Clock;
pub use presence::{DeviceEvent, DeviceKind};
