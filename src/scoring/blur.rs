//! Strokes too thick or too exact to be playing: a stuck sensor, a rattling pad, a flood of messages.

use super::Playing;
use super::curves::{doubtful_mean, ramp};

/// Between these paces playing becomes a blur. Drummers keep up about 13 onsets a second.
const BLUR_HZ: (f32, f32) = (14.0, 18.0);
/// The share of time spent in gaps under `BUZZ_GAP_S`, from playing to a buzz.
/// Merging alone would make a rhythm of that.
const BUZZ_SHARE: (f32, f32) = (0.45, 0.65);
const BUZZ_GAP_S: f32 = 0.04;
/// Gaps that differ by less are a machine's.
const IDENTICAL_S: f32 = 0.003;
/// The share of such gaps on one drum, from a very good player to a stuck sensor...
const STUCK_SHARE: (f32, f32) = (0.75, 0.92);
/// ...at a pace above a metronome's.
const STUCK_HZ: (f32, f32) = (4.2, 4.8);

/// 1 for what a person could be playing, 0 for a blur.
pub fn clarity(playing: &Playing<'_>) -> f32 {
    let gaps = playing.strokes().windows(2).map(|pair| {
        let gap_s = (pair[1].time - pair[0].time).seconds() as f32;
        (f32::from(gap_s <= BUZZ_GAP_S), gap_s)
    });
    ramp(doubtful_mean(gaps, 0.0), BUZZ_SHARE.1, BUZZ_SHARE.0)
        * ramp(playing.pace_hz(), BLUR_HZ.1, BLUR_HZ.0)
        * (1.0 - stuck(playing))
}

/// 1 for one drum that is struck as evenly as only a machine can.
pub fn stuck(playing: &Playing<'_>) -> f32 {
    let repeats = (playing.judged().array_windows()).map(|[first, second, third]| {
        let change_s = (first.age_s - second.age_s) - (second.age_s - third.age_s);
        let one_drum = [first, second]
            .iter()
            .all(|o| (o.voices, o.limbs) == (third.voices, third.limbs));
        (
            f32::from(one_drum && change_s.abs() < IDENTICAL_S),
            third.weight,
        )
    });
    ramp(doubtful_mean(repeats, 0.0), STUCK_SHARE.0, STUCK_SHARE.1)
        * ramp(playing.pace_hz(), STUCK_HZ.0, STUCK_HZ.1)
}
