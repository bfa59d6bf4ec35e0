//! The words that all parts share: time, stations, strokes and ratings.
//! Imports nothing else from this crate.

mod beat;
mod chance;
mod played;
mod ratings;
mod stroke;
mod time;

pub use beat::Beat;
pub use chance::{Chance, chance_for};
pub use played::PlayedBlock;
pub use ratings::{Rating, Ratings, Style};
pub use stroke::{MAX_STATIONS, Source, StationId, Stroke};
pub use time::{Micros, STEP_SECONDS, STEPS_PER_SECOND};
