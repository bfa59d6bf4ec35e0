//! The live show. `wiring` starts every thread and channel. The `runner` turns the core by the
//! clock, on a thread of its own. Everyone else holds a [`Show`]: they send it a [`Command`], and
//! ask it for a glimpse or a [`Report`].

mod amendments;
mod command;
mod edits;
mod equipment;
mod front_desk;
mod handle;
mod host;
mod metronome;
mod open_state;
mod options;
mod osc_publisher;
mod records;
mod records_thread;
mod report;
mod router;
mod runner;
mod scorer;
mod settings_writer;
mod shutdown;
mod startup;
mod tracer;
mod wiring;

pub use command::Command;
pub use handle::Show;
pub use metronome::Metronome;
pub use options::{FlagOverrides, LiveOptions};
pub use report::Report;
pub use router::Routed;
pub use startup::Startup;
pub use wiring::start;
