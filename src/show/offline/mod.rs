//! The show with no clock and no device, and what is made of it.

mod birds_file;
mod crowd_file;
mod film;
mod frames;
mod offline_run;
mod progress;
mod report;
mod score;
mod simulate;
mod sound_file;
mod video;

pub use film::{Film, film};
pub use report::report;
pub use score::{score, score_echo};
pub use simulate::{Exports, TimedControl, simulate};
