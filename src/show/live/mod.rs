//! The live show. `wiring` starts every thread and channel. `engine_thread` owns the engine and
//! passes its effects on, `supervisor` owns the devices, and `config_store` the config file.
//! The main thread holds a [`Show`]: it sends commands, and reads snapshots and reports.

mod config_store;
mod config_thread;
mod engine_thread;
mod equipment;
mod frames;
mod handle;
mod options;
mod records;
mod records_thread;
mod report;
mod router;
mod scorer;
mod shutdown;
mod startup;
mod state_files;
mod supervisor;
mod tracer;
mod wiring;

#[cfg(test)]
pub use config_store::tests::TestShow;
pub use config_thread::ConfigRequest;
pub use handle::{Show, ShowLink};
pub use options::{FlagOverrides, LiveOptions};
pub use report::Report;
pub use startup::Startup;
pub use state_files::read_overrides;
pub use wiring::start;
