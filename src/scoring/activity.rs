//! `activity`: any stroke attracts, however it is timed.

use super::{Heuristic, Playing};

/// A stroke counts for about this long.
const MEMORY_S: f32 = 3.0;
/// This many fresh onsets earn about two thirds of full merit.
const LIVELY_ONSETS: f32 = 2.5;

pub struct Activity;

impl Heuristic for Activity {
    fn rate(&mut self, playing: &Playing<'_>) -> f32 {
        let onsets = playing.onsets.iter();
        let recent: f32 = onsets.map(|onset| (-onset.age_s / MEMORY_S).exp()).sum();
        (1.0 - (-recent / LIVELY_ONSETS).exp()) * playing.presence()
    }
}
