//! Everything that is heard: drum voices, the band or a curator's track, birds and plaza, and their mix.
//! Pure, and free of allocation once built. Imports only `model` and `config`.

mod ambience;
mod auto_gain;
mod band;
#[cfg(feature = "bench")]
pub mod bench;
mod calls;
mod calm;
mod click;
mod feed;
mod harmony;
mod kit;
mod limiter;
mod mix;
mod mixer;
mod noise;
mod own_drum;
mod panning;
mod ramp;
mod recordings;
mod resample;
mod reverb;
mod test_tone;
mod tone;
mod track;
mod track_player;
mod tracks;
mod voice;
mod voices;

#[cfg(test)]
mod tests;

pub use feed::Feed;
pub use kit::{Pads, TunedDrum};
pub use mix::Mix;
pub use mixer::Mixer;
pub use own_drum::{OwnDrum, Take};
pub use recordings::Recordings;
pub use resample::resampled;
pub use track::{StereoFrame, Track};

/// Sound is made in slices of at most this many frames.
const SLICE_FRAMES: usize = 64;

/// One channel of one slice.
type Bus = [f32; SLICE_FRAMES];
