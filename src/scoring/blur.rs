//! Strokes too thick to be playing: a stuck sensor, a rattling pad, a flood of messages.

use super::Playing;
use super::curves::{doubtful_mean, ramp};

/// Between these paces playing becomes a blur. Drummers keep up about 13 onsets a second.
const BLUR_HZ: (f32, f32) = (14.0, 18.0);
/// The share of time spent in gaps under `BUZZ_GAP_S`, from playing to a buzz.
/// Merging alone would make a rhythm of that.
const BUZZ_SHARE: (f32, f32) = (0.45, 0.65);
const BUZZ_GAP_S: f32 = 0.04;

/// 1 while strokes can be told apart, 0 for a blur.
pub fn clarity(playing: &Playing<'_>) -> f32 {
    let gaps = playing.strokes().windows(2).map(|pair| {
        let gap_s = (pair[1].time - pair[0].time).seconds() as f32;
        (f32::from(gap_s <= BUZZ_GAP_S), gap_s)
    });
    ramp(doubtful_mean(gaps, 0.0), BUZZ_SHARE.1, BUZZ_SHARE.0)
        * ramp(playing.pace_hz(), BLUR_HZ.1, BLUR_HZ.0)
}
