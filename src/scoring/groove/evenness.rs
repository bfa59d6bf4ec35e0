//! A beginner's pulse: each gap is about as long as the one a few strokes before.
//! Unlike recurrence, this forgives a tempo that wanders.

use crate::scoring::Playing;
use crate::scoring::curves::{bell, doubtful_mean, ramp};

/// Gaps are compared up to this many strokes apart, so "boom boom clap" counts too.
const LONGEST_FIGURE: usize = 4;
/// How far the logarithms of two gaps may differ.
const TOLERANCE: f32 = 0.18;
/// Gaps under the first are a shaking arm, which is even without trying.
const MEANT_GAP_S: (f32, f32) = (0.16, 0.28);
const DOUBT: f32 = 1.2;
/// The likeness that random strokes reach with luck, and the one that a beginner reaches.
const LIKENESS: (f32, f32) = (0.27, 0.68);

/// 0 for random gaps, 1 for gaps that differ by a tenth or less.
pub fn of(playing: &Playing<'_>) -> f32 {
    let gaps: Vec<_> = playing.gaps().collect();
    let likeness = |figure: usize| {
        let pairs = gaps.iter().zip(gaps.iter().skip(figure));
        let alike = pairs.map(|(&(earlier_s, _), &(gap_s, weight))| {
            let meant = ramp(gap_s, MEANT_GAP_S.0, MEANT_GAP_S.1);
            (meant * bell((gap_s / earlier_s).ln(), TOLERANCE), weight)
        });
        doubtful_mean(alike, DOUBT * figure as f32)
    };
    let best = (1..=LONGEST_FIGURE).map(likeness).fold(0.0, f32::max);
    ramp(best, LIKENESS.0, LIKENESS.1)
}
