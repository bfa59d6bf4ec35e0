//! A stroke every few seconds at an even pace, as on a switch. It is a beat like any other.

use crate::scoring::Playing;
use crate::scoring::curves::{bell, doubtful_mean, ramp};

/// Quicker beats are judged by their timing.
const SLOW_GAP_S: (f32, f32) = (1.0, 1.3);
/// How far the logarithms of two gaps may differ.
const TOLERANCE: f32 = 0.35;
const DOUBT: f32 = 0.5;
/// The likeness that stray strokes reach with luck, and the one that a slow player reaches.
const LIKENESS: (f32, f32) = (0.35, 0.62);
/// She may be this much later than usual before she counts as resting.
const LATE: f32 = 1.3;

/// 0 for stray strokes or any quicker playing, and 1 for a slow beat; and the silence that is part of it.
pub fn of(playing: &Playing<'_>) -> (f32, f32) {
    let pairs = playing.all_gaps_s().zip(playing.all_gaps_s().skip(1));
    let alike = pairs.map(|(before_s, gap_s)| {
        let is_slow = ramp(before_s.min(gap_s), SLOW_GAP_S.0, SLOW_GAP_S.1);
        (is_slow * bell((gap_s / before_s).ln(), TOLERANCE), 1.0)
    });
    let slow = ramp(doubtful_mean(alike, DOUBT), LIKENESS.0, LIKENESS.1);
    let gap_s = doubtful_mean(playing.all_gaps_s().map(|gap_s| (gap_s, 1.0)), 0.0);
    (slow, slow * LATE * gap_s)
}
