//! Thin shells round MIDI, gamepads, sound cards, the window, files and the network.
//! Imports the pure parts and `upkeep`.

mod allowance;
mod audio_file;
mod buffer;
mod clock;
pub mod display;
pub mod gamepads;
pub mod hands;
mod heartbeat;
mod hush;
mod inlet;
mod latest;
pub mod microphones;
pub mod midi;
pub mod midi_file;
pub mod osc;
#[cfg(target_os = "linux")]
mod plug;
mod port_watch;
pub mod ports;
mod presence;
mod priority;
mod retry;
mod roster;
mod sound_card;
pub mod speakers;
mod worker;

pub use clock::Clock;
pub use heartbeat::Heartbeat;
pub use hush::hush_drivers;
pub use inlet::{Drops, Inlet};
pub use latest::Latest;
pub use port_watch::PortWatch;
pub use presence::{DeviceEvent, DeviceKind};
pub use priority::{Priority, Turns, make_painters_yield, priority_refusal, yield_to_all};
pub use retry::keep_trying;
pub use sound_card::keep_default_ends;
pub use worker::{StopSignal, Worker};
