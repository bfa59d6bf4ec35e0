//! Being left alone for months: logs, statistics, the last good settings and the watchdog.
//! Imports `model` and `config`.

mod folders;
pub mod last_good;
pub mod logging;
mod statistics;
mod watchdog;

pub use folders::{default_config_path, records_folder};
pub use statistics::Statistics;
pub use watchdog::Watchdog;
