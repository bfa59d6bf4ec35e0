//! A toddler's way: a few strokes at about one pace, a pause, and a few more.

use crate::scoring::Playing;
use crate::scoring::curves::{bell, doubtful_mean, ramp};

/// A longer gap is a pause.
const PAUSE_S: f32 = 0.95;
/// The longest pause is so many usual gaps, from a slow stroke to a real break.
const BREAK: (f32, f32) = (2.5, 3.5);
/// Gaps under the first are a shaking arm.
const MEANT_GAP_S: (f32, f32) = (0.13, 0.18);
/// How far the logarithm of a gap may be from that of the usual one.
const TOLERANCE: f32 = 0.36;
const DOUBT: f32 = 1.5;
/// The likeness that random strokes reach with luck, and the one that a toddler reaches.
const LIKENESS: (f32, f32) = (0.55, 0.68);

/// 0 for random gaps or unbroken playing, 1 for clear bursts.
pub fn of(playing: &Playing<'_>) -> f32 {
    let gaps = playing.all_gaps_s();
    let (mut within, pauses): (Vec<f32>, Vec<f32>) = gaps.partition(|gap_s| *gap_s < PAUSE_S);
    // A burst has three strokes or more.
    if pauses.is_empty() || within.len() < 2 * pauses.len() {
        return 0.0;
    }
    within.sort_by(f32::total_cmp);
    let usual_s = within[within.len() / 2];
    let longest_s = pauses.into_iter().fold(0.0, f32::max);
    let alike = within
        .iter()
        .map(|gap_s| (bell((gap_s / usual_s).ln(), TOLERANCE), 1.0));
    ramp(doubtful_mean(alike, DOUBT), LIKENESS.0, LIKENESS.1)
        * ramp(longest_s / usual_s, BREAK.0, BREAK.1)
        * ramp(usual_s, MEANT_GAP_S.0, MEANT_GAP_S.1)
}
