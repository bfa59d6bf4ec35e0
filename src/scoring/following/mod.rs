//! The band follows the players. A `Tracker` finds each one's beat from `guess`es in several
//! `beat_pattern`s, `metre` and `counting` tell how to count it, and the `Conductor` gives the band one beat from these.

mod beat_pattern;
#[cfg(feature = "bench")]
pub mod bench;
mod breakaway;
mod conductor;
mod counting;
mod guess;
mod metre;
mod own_beat;
mod reading;
mod restraint;
mod sound;
mod tracker;

pub use conductor::{Conductor, Lead};
pub use own_beat::OwnBeat;
pub use tracker::Tracker;
