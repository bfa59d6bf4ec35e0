//! Thin shells round MIDI, sound cards, the keyboard, files and the network.
//! Imports the pure parts and `upkeep`.

mod allowance;
mod audio_file;
mod buffer;
mod clock;
pub mod display;
mod hush;
mod inlet;
pub mod keyboard;
mod latest;
pub mod microphones;
pub mod midi;
pub mod midi_file;
pub mod osc;
#[cfg(all(target_os = "linux", not(feature = "jack")))]
mod plug;
mod presence;
mod priority;
mod retry;
mod sound_card;
pub mod speakers;
mod worker;

pub use clock::Clock;
pub use hush::hush_drivers;
pub use inlet::{Drops, Inlet};
pub use latest::Latest;
pub use presence::{DeviceEvent, DeviceKind};
pub use priority::{Priority, Turns, make_painters_yield, priority_refusal};
pub use worker::{StopSignal, Worker};
