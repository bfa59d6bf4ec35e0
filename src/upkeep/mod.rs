//! Being left alone for months: the list of faults, logs, statistics, earlier settings, the
//! watchdog, and noticing a crash. Imports `model` and `config`.

mod faults;
mod folders;
pub mod history;
pub mod log_files;
pub mod logging;
mod run_mark;
mod statistics;
mod watchdog;

pub use faults::{Alarm, Faults};
pub use folders::*;
pub use run_mark::RunMark;
pub use statistics::{Feat, Statistics};
pub use watchdog::Watchdog;
