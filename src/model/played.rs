//! What the speakers played, so that microphones can ignore it.

use super::Micros;

/// A stretch of the show's own sound, mixed to mono. Plain data, so the audio callback can send it.
#[derive(Clone, Copy, Debug)]
pub struct PlayedBlock {
    /// When the first sample leaves the speakers, as far as the sound card tells.
    pub heard_at: Micros,
    pub rate_hz: u32,
    pub samples: [f32; Self::FRAMES],
}

impl PlayedBlock {
    pub const FRAMES: usize = 128;
}
