//! The band follows the players. A `Tracker` finds each one's beat from `guess`es in several
//! `manner`s, `metre` finds their bar, and the `Conductor` gives the band one beat from these.

mod conductor;
mod guess;
mod manner;
mod metre;
mod restraint;
mod sound;
mod tracker;

pub use conductor::{Conductor, Lead};
pub use tracker::Tracker;
