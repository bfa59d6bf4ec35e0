//! Everything that is heard: drum voices, the band or a curator's track, and their mix.
//! Pure, and free of allocation once built. Imports only `model` and `config`.

mod band;
mod feed;
mod kit;
mod limiter;
mod mix;
mod mixer;
mod ramp;
mod room;
mod tone;
mod track;
mod turntable;
mod voice;
mod voices;

#[cfg(test)]
mod tests;

pub use feed::Feed;
pub use mix::Mix;
pub use mixer::Mixer;
pub use track::{Frame, Track};

/// Sound is made in slices of at most this many frames.
const SLICE_FRAMES: usize = 64;

/// One channel of one slice.
type Bus = [f32; SLICE_FRAMES];
