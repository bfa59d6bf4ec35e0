//! How well the playing keeps time: its own, or the music's.

use crate::model::Beat;
use crate::scoring::Playing;
use crate::scoring::curves::{doubtful_mean, ramp};
use crate::scoring::playing::Onset;
use crate::scoring::recurrence::Recurrence;

/// The recurrence that earns half of what being in time is worth, and how sharply more earns more.
const HALF_IN_TIME: f32 = 0.22;
const STEEPNESS: f32 = 2.7;
/// The last of the merit is kept for tightness, so that the better of two good players shows.
const TIGHTNESS_WORTH: f32 = 0.15;
const TIGHT: (f32, f32) = (0.4, 0.95);
/// Onsets count by this power of their loudness: ghost notes are loose in the best hands.
const EMPHASIS: f32 = 0.65;
/// Recurrence with the music counts this much more, as no period was picked to suit it.
const WITH_MUSIC: f32 = 1.25;
/// What a groove is worth when it ignores the music.
const OWN_GROOVE: f32 = 0.75;
/// A fresh start is judged on this many seconds, and has more luck to discount.
const FRESH_S: f32 = 4.0;
const FRESH_TRUST: f32 = 0.7;

/// 0 for random timing, 1 for a tight groove that has lasted.
pub fn kept(playing: &Playing<'_>) -> f32 {
    let recurrence = recurrence(playing, &playing.onsets);
    let own = worth(recurrence.at_best());
    match playing.music() {
        Some(beat) => worth(WITH_MUSIC * with_music(&recurrence, beat)).max(OWN_GROOVE * own),
        None => own,
    }
}

/// How tight the last moments alone are: after a stumble, a pause or a change of tempo.
pub fn just_found(playing: &Playing<'_>) -> f32 {
    let onsets = playing.judged();
    let since_s = onsets.last().map_or(0.0, |latest| latest.age_s) + FRESH_S;
    let fresh = &onsets[onsets.partition_point(|onset| onset.age_s > since_s)..];
    worth(FRESH_TRUST * recurrence(playing, fresh).at_best())
}

fn recurrence(playing: &Playing<'_>, onsets: &[Onset]) -> Recurrence {
    let usual = doubtful_mean(onsets.iter().map(|o| (o.loudness(), 1.0)), 0.0);
    let emphasis: Vec<_> = (onsets.iter())
        .map(|onset| (onset.loudness() / usual).powf(EMPHASIS))
        .collect();
    Recurrence::of(
        onsets,
        playing.pace_hz(),
        |index| onsets[index].weight * emphasis[index],
        |earlier, _| emphasis[earlier],
    )
}

/// Asks only that the playing comes round with the beat, so swing and any constant offset pass.
fn with_music(recurrence: &Recurrence, beat: Beat) -> f32 {
    let beat_s = (60.0 / beat.bpm()) as f32;
    let cycles = [1.0, 2.0, 3.0, 4.0].map(|beats| recurrence.every(beats * beat_s));
    cycles.into_iter().fold(f32::MIN, f32::max)
}

/// An S-curve from 0 for chance to 1 for a machine.
fn worth(recurrence: f32) -> f32 {
    let in_time = 1.0 - 1.0 / (1.0 + (recurrence.max(0.0) / HALF_IN_TIME).powf(STEEPNESS));
    in_time * (1.0 - TIGHTNESS_WORTH * ramp(recurrence, TIGHT.1, TIGHT.0))
}
