//! How fine a bird some playing earns. Velocity does not count, so a key earns as much as a pad.

use std::collections::BTreeSet;

use crate::model::median;
use crate::visit::onset::{Onset, gaps};
use crate::visit::steadiness::{LEAST_ONSETS, looseness_s};
use crate::visit::visitor::PAUSE;

/// So much playing is judged, at a walking pace. Slower playing is judged as if it were that quick.
const JUDGED_S: f32 = 20.0;
const WALKING_GAP_S: f32 = 0.6;
/// The looseness that earns one step, and another. Timing that is off by 20 ms has about 15, and
/// children who keep a beat have 12 to 47.
const STEADY_S: [f32; 2] = [0.019, 0.008];
/// One gap is another note value than the last from this ratio.
const NEW_VALUE: f32 = 1.45;
/// The share of onsets that bring a change, in a groove.
const GROOVE_CHANGES: f32 = 0.22;
/// So many different figures of four onsets are more than one bar over and over.
const INVENTED_FIGURES: usize = 30;

/// From 1 to 5. With a `strictness` over 1, the playing must clear each step by that factor.
pub fn grade(onsets: &[Onset], strictness: f32) -> u8 {
    let Some(last) = onsets.last().filter(|_| onsets.len() >= LEAST_ONSETS) else {
        return 1;
    };
    let slowness = (usual_gap_s(onsets) / WALKING_GAP_S).max(1.0);
    let age_s = |onset: &Onset| (last.time - onset.time).seconds() as f32 / slowness;
    let onsets = &onsets[onsets.partition_point(|it| age_s(it) > JUDGED_S)..];
    let times_s: Vec<f32> = onsets.iter().map(|it| -age_s(it)).collect();
    let looseness_s = looseness_s(&times_s) * strictness;
    let steadiness = STEADY_S.iter().filter(|it| looseness_s <= **it).count();

    let steps: Vec<_> = onsets.array_windows().map(step).collect();
    let changes = steps.iter().filter(|it| it.0 != 0 || it.2).count();
    let is_groove = changes as f32 > GROOVE_CHANGES * strictness * steps.len() as f32;
    let figures: BTreeSet<_> = steps.array_windows::<4>().collect();
    // Loose playing is full of figures that nobody meant.
    let is_invented = is_groove
        && steadiness == STEADY_S.len()
        && figures.len() as f32 >= INVENTED_FIGURES as f32 * strictness;
    1 + steadiness as u8 + u8::from(is_groove) + u8::from(is_invented)
}

fn usual_gap_s(onsets: &[Onset]) -> f32 {
    median(gaps(onsets).map(|gap| gap.seconds() as f32).collect()).unwrap_or_default()
}

/// Whether the gap grows or shrinks, the notes, and whether they differ from those two onsets ago.
fn step([first, second, third]: &[Onset; 3]) -> (i8, u128, bool) {
    let (before, after) = (second.time - first.time, third.time - second.time);
    let ratio = (after.seconds() / before.seconds()) as f32;
    let is_phrased = before.max(after) < PAUSE.0;
    let change = i8::from(ratio > NEW_VALUE) - i8::from(ratio < NEW_VALUE.recip());
    (
        change * i8::from(is_phrased),
        third.notes,
        third.notes != first.notes,
    )
}
