//! The parts wired together. `core` is one step of the show; `live` runs it with a clock, threads
//! and devices, and `offline` as fast as it goes. Imports everything but `setup`, `window` and `cli`.

#[cfg(feature = "bench")]
pub mod bench;
mod claim;
mod core;
mod csv_output;
mod failure;
pub mod live;
pub mod offline;
mod options;
mod output;
mod output_kind;
mod overlap;
mod settings;
mod signals;
mod trace;

pub use failure::Failure;
pub use options::RunOptions;
pub use output::Output;
pub use settings::Settings;
