//! Thin shells round MIDI, gamepads, sound cards, the window, files and the network.
//! Imports the pure parts and `upkeep`.

mod audio_file;
mod buffer;
mod clock;
mod console;
pub mod display;
mod driver_output;
pub mod gamepads;
mod heartbeat;
mod input_queue;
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
pub mod sticks;
pub mod window_input;
mod worker;

pub use clock::Clock;
pub use console::Console;
pub use driver_output::silence_drivers;
pub use heartbeat::Heartbeat;
pub use input_queue::InputQueue;
pub use latest::Latest;
pub use port_watch::PortWatch;
pub use priority::{Priority, TimeSlice, lower_priority, lower_render_priority, priority_refusal};
pub use retry::keep_trying;
pub use sound_card::keep_default_endpoints;
pub use worker::{StopSignal, Worker};
