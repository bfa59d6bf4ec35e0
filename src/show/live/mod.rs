//! The live show. `wiring` starts every thread and channel. The `runner` turns the core by the
//! clock, on a thread of its own. Everyone else holds a [`Show`]: they send it a [`Command`], and
//! ask it for a glimpse or a [`Report`].

mod amendments;
mod books;
mod clerk;
mod command;
mod desks;
mod doors;
mod edits;
mod ending;
mod equipment;
mod front_desk;
mod handle;
mod metronome;
mod options;
mod report;
mod router;
mod runner;
mod scorer;
mod scribe;
mod startup;
mod tracer;
mod wires;
mod wiring;

pub use command::Command;
pub use handle::Show;
pub use metronome::Metronome;
pub use options::{LiveOptions, Overrides};
pub use report::Report;
pub use router::Routed;
pub use startup::Startup;
pub use wiring::start;
