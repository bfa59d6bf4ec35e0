//! Being left alone for months: the list of faults, logs, statistics, the last good settings, the
//! watchdog, and noticing a crash. Imports `model` and `config`.

mod faults;
mod folders;
pub mod last_good;
pub mod logging;
mod run_mark;
mod statistics;
mod watchdog;

pub use faults::{Alarm, Faults};
pub use folders::{default_config_path, records_folder};
pub use run_mark::RunMark;
pub use statistics::Statistics;
pub use watchdog::Watchdog;
