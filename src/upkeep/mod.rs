//! Being left alone for months: the list of faults, logs, statistics, earlier settings, the
//! watchdog, and noticing a crash. Imports `model` and `config`.

mod faults;
mod folders;
pub mod health;
pub mod history;
mod kiosk_pin;
pub mod log_files;
mod log_queue;
pub mod logging;
mod run_mark;
mod statistics;
mod watchdog;

pub use faults::{Alarm, Faults};
pub use folders::*;
pub use kiosk_pin::own_pin;
pub use run_mark::RunMark;
pub use statistics::{
    Achievement, Condition, Day, Days, LENGTHS_S, Remark, Statistics, Tally, csv_of, has_waiting,
    read_days,
};
pub use watchdog::Watchdog;
