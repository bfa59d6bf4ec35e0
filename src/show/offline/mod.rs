//! The show with no clock and no device, and what is made of it.

mod birds_file;
mod crowd_file;
mod film;
mod progress;
mod rehearsal;
mod score;
mod simulate;
mod sound_file;

pub use film::{Film, film};
pub use score::score;
pub use simulate::{Exports, simulate};
