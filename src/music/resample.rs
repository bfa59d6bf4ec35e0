//! Brings a whole recording to another rate. Not for the audio callback.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};

const CHUNK_FRAMES: usize = 1024;

pub fn resampled(
    interleaved: &[f32],
    channels: usize,
    from_hz: u32,
    to_hz: u32,
) -> Option<Vec<f32>> {
    if from_hz == to_hz {
        return Some(interleaved.to_vec());
    }
    let frames = interleaved.len() / channels;
    let input = InterleavedSlice::new(interleaved, channels, frames).ok()?;
    let (from_hz, to_hz) = (from_hz as usize, to_hz as usize);
    let mut resampler = Fft::new(from_hz, to_hz, CHUNK_FRAMES, channels, FixedSync::Input).ok()?;
    Some(
        resampler
            .process_all(&input, frames, None)
            .ok()?
            .take_data(),
    )
}
