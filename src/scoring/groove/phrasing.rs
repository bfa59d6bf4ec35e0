//! A hand drummer's phrases: gaps of one, two or three of the same short note, in any order.
//! Unlike recurrence, this needs no figure to repeat, and forgives a tempo that breathes.

use crate::scoring::Playing;
use crate::scoring::curves::{bell, doubtful_mean, ramp};

/// The short notes that are tried, and the ratio from one to the next.
const NOTES_S: (f32, f32) = (0.105, 0.32);
const STEP: f32 = 1.012;
/// How near to whole notes a gap must be: this share of one, and this much at most.
const TOLERANCE_OF_NOTE: f32 = 0.13;
const TOLERANCE_S: f32 = 0.024;
/// A longer gap is a rest.
const REST_S: f32 = 1.0;
const DOUBT: f32 = 5.0;
/// The fit beyond chance that luck reaches, and that a good hand does.
const FIT: (f32, f32) = (0.33, 0.5);
/// The last seconds are held to a fit of their own, so that flailing soon shows.
const LATELY_S: f32 = 4.5;
const FIT_LATELY: (f32, f32) = (0.15, 0.33);
/// The share of gaps that differ from the one before: a slip now and then, and phrasing.
const CHANGES: (f32, f32) = (0.02, 0.07);

/// 0 for loose gaps or one value over and over, 1 for clean phrases.
pub fn of(playing: &Playing<'_>) -> f32 {
    let gaps = playing.all_gaps_s();
    let gaps: Vec<f32> = gaps.filter(|gap_s| *gap_s < REST_S).collect();
    let notes = std::iter::successors(Some(NOTES_S.0), |note_s| Some(note_s * STEP));
    let fits = notes
        .take_while(|note_s| *note_s < NOTES_S.1)
        .map(|note_s| (note_s, fit(&gaps, note_s)));
    let (note_s, best) = fits.fold(
        (NOTES_S.0, 0.0),
        |best, it| if it.1 > best.1 { it } else { best },
    );
    let changes = gaps.array_windows().map(|[first, second]| {
        let is_new = (first / note_s).round() != (second / note_s).round();
        (
            f32::from(is_new) * nearness(*first, note_s) * nearness(*second, note_s),
            1.0,
        )
    });
    let mut span_s = 0.0;
    let latest = gaps.iter().rev().take_while(|gap_s| {
        span_s += **gap_s;
        span_s < LATELY_S
    });
    let lately = doubtful_mean(
        latest.map(|gap_s| (beyond_chance(*gap_s, note_s), *gap_s)),
        0.0,
    );
    ramp(best, FIT.0, FIT.1)
        * ramp(lately, FIT_LATELY.0, FIT_LATELY.1)
        * ramp(doubtful_mean(changes, DOUBT), CHANGES.0, CHANGES.1)
}

fn fit(gaps: &[f32], note_s: f32) -> f32 {
    doubtful_mean(
        gaps.iter()
            .map(|gap_s| (beyond_chance(*gap_s, note_s), 1.0)),
        DOUBT,
    )
}

fn beyond_chance(gap_s: f32, note_s: f32) -> f32 {
    let chance = tolerance_s(note_s) * std::f32::consts::TAU.sqrt() / note_s;
    (nearness(gap_s, note_s) - chance) / (1.0 - chance)
}

fn tolerance_s(note_s: f32) -> f32 {
    TOLERANCE_S.min(TOLERANCE_OF_NOTE * note_s)
}

fn nearness(gap_s: f32, note_s: f32) -> f32 {
    bell(
        gap_s - (gap_s / note_s + 0.5).floor().max(1.0) * note_s,
        tolerance_s(note_s),
    )
}
