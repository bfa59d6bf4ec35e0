//! MIDI files: reading them, playing them as if they were devices, and recording.

mod playlist;
mod read;
mod record;
#[cfg(test)]
mod tests;

pub use playlist::{Play, Playlist};
pub use read::read_sequence;
pub use record::Recorder;

/// The largest MIDI file, which holds months of recording.
const MAX_BYTES: u64 = 64 << 20;
