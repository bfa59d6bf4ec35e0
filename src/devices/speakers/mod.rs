//! The sound card, and sound files. Imports `music`, `config` and `model`.

mod audio_file;
mod cards;

pub use audio_file::AudioFile;
pub use cards::{Card, Direction, explain};
