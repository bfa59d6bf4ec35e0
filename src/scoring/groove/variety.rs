//! What sets a groove above a metronome or a roll: its onsets are not all alike.
//! Rhythm, accents or drums will each do, so one pad at a fixed velocity is no handicap.

use crate::scoring::Playing;
use crate::scoring::curves::{correlation, doubtful_mean, ramp};
use crate::scoring::playing::Onset;

/// Two gaps are different note values, and not one value played loosely, from this ratio...
const GAP_RATIO: (f32, f32) = (1.3, 1.6);
/// ...and this difference.
const GAP_CHANGE_S: (f32, f32) = (0.04, 0.075);
/// An accent, as a step in velocity.
const ACCENT: (f32, f32) = (20.0, 45.0);
/// An untrained hand is never level, so accents count in full only if they come round again:
/// within so many onsets, and with this correlation.
const STRAY_ACCENT_WORTH: f32 = 0.2;
const LONGEST_FIGURE: usize = 16;
const PATTERNED: (f32, f32) = (0.65, 0.85);
const LEAST_PAIRS: usize = 10;
/// The share of onsets that bring a change: a slip now and then, and a full groove.
const CHANGES: (f32, f32) = (0.08, 0.36);
const DOUBT: f32 = 1.0;

/// 0 for one stroke over and over, 1 for a groove.
pub fn of(playing: &Playing<'_>) -> f32 {
    let accent_worth = STRAY_ACCENT_WORTH.max(patterned(&playing.onsets));
    let changes = (playing.judged().array_windows())
        .map(|[first, second, third]| (change([first, second, third], accent_worth), third.weight));
    ramp(doubtful_mean(changes, DOUBT), CHANGES.0, CHANGES.1)
}

/// Sound is compared two onsets apart, so that a roll gains nothing from having two hands.
fn change([first, second, third]: [&Onset; 3], accent_worth: f32) -> f32 {
    if (first.voices, first.limbs) != (third.voices, third.limbs) {
        return 1.0;
    }
    let accent = ramp((first.velocity - third.velocity).abs(), ACCENT.0, ACCENT.1);
    let rhythm = new_value(first.age_s - second.age_s, second.age_s - third.age_s);
    rhythm.max(accent_worth * accent)
}

fn patterned(onsets: &[Onset]) -> f32 {
    let figures = 3..=LONGEST_FIGURE.min(onsets.len().saturating_sub(LEAST_PAIRS));
    let recurs = |figure| {
        correlation(
            onsets
                .iter()
                .zip(&onsets[figure..])
                .map(|(a, b)| (a.velocity, b.velocity)),
        )
    };
    ramp(
        figures.map(recurs).fold(0.0, f32::max),
        PATTERNED.0,
        PATTERNED.1,
    )
}

fn new_value(gap_s: f32, next_s: f32) -> f32 {
    let (short_s, long_s) = (gap_s.min(next_s), gap_s.max(next_s));
    ramp(long_s / short_s, GAP_RATIO.0, GAP_RATIO.1)
        * ramp(long_s - short_s, GAP_CHANGE_S.0, GAP_CHANGE_S.1)
}
