//! The show's own sound, come back through the room.
//!
//! Nothing is subtracted. For each band and each delay, we learn the least that the microphone
//! hears for a given sound played: the echo can be no louder than that, because drummers and
//! visitors only ever add to it. The detector then asks a stroke to rise above this bound.
//! It needs no estimate of the delay, no common clock and no pause in the drumming.
//!
//! A drummer loosens that bound, and it would hide their soft strokes. So while some strokes pass
//! it, which no echo can, the rest need only pass the `ceiling` that was learned without them.
//!
//! An amplifier that comes on breaks the bound. `likeness` proves it, and all is learned anew.

mod ceiling;
mod cells;
mod drummer;
mod gain_estimate;
mod likeness;
mod own_sound;
mod path;

pub use own_sound::OwnSound;
pub use path::{EchoEstimate, EchoPath};
