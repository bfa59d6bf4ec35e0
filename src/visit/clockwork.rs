//! Telling a stuck pad from a player. It keeps a beat that the judge rates well, but no hand is so exact.

use super::onset::{Onset, gaps};
use crate::model::Micros;

const JUDGED: usize = 20;
const LEAST: usize = 4;
/// Most of a machine's gaps are this like the one before. People's differ by 12 ms and more.
const SAME_GAP: Micros = Micros::from_millis(4);
const SAME_SHARE: f64 = 0.7;
/// One that misses firings, or fires in bursts, still has most gaps this like one of the last few.
const RECURRING_GAP: Micros = Micros::from_millis(1);
const RECURRING_SHARE: f64 = 0.75;
const FEW_GAPS: usize = 5;
/// Over a jittery line it strays no further from a steady pulse than this; or the second, if its
/// velocity never changes either. People drift.
const STRAY_S: (f64, f64) = (0.004, 0.0065);
/// Faster than this, strokes run together and their timing cannot be told.
const BUZZ_HZ: f64 = 11.0;
/// Hands that bang as fast leave a gap this long now and then.
const BUZZ_GAP: Micros = Micros::from_millis(200);

/// Whether the latest of these came from a machine.
pub fn is_ticking(onsets: &[Onset]) -> bool {
    let onsets = &onsets[onsets.len().saturating_sub(JUDGED)..];
    let [first, .., last] = onsets else {
        return false;
    };
    // The notes of the last may not all have come.
    let is_one_pad = (onsets.iter().rev().skip(1)).all(|it| it.notes == first.notes);
    if onsets.len() < LEAST || !is_one_pad {
        return false;
    }
    let times: Vec<_> = onsets.iter().map(|onset| onset.time).collect();
    let most_stray_s = match onsets.iter().all(|it| it.velocity == first.velocity) {
        true => STRAY_S.1,
        false => STRAY_S.0,
    };
    let strokes: f64 = onsets.iter().map(|it| f64::from(it.strokes)).sum();
    let is_buzz = strokes > BUZZ_HZ * (last.time - first.time).seconds()
        && gaps(onsets).all(|gap| gap < BUZZ_GAP);
    is_buzz || repeats(&times) || stray_s(&times) < most_stray_s
}

fn repeats(times: &[Micros]) -> bool {
    let gaps: Vec<_> = times.array_windows().map(|[a, b]| (*b - *a).0).collect();
    let share = |few: usize, within: Micros| {
        let recurs = |at: &usize| {
            let before = &gaps[at.saturating_sub(few)..*at];
            before.iter().any(|gap| (gap - gaps[*at]).abs() <= within.0)
        };
        (1..gaps.len()).filter(recurs).count() as f64 / (gaps.len() - 1) as f64
    };
    share(1, SAME_GAP) >= SAME_SHARE || share(FEW_GAPS, RECURRING_GAP) >= RECURRING_SHARE
}

/// The root mean square of the distance from the best steady pulse.
fn stray_s(times: &[Micros]) -> f64 {
    let count = times.len() as f64;
    let seconds = times.iter().map(|time| (*time - times[0]).seconds());
    let mean_s = seconds.clone().sum::<f64>() / count;
    let centred = (seconds.enumerate())
        .map(|(index, time_s)| (index as f64 - (count - 1.0) / 2.0, time_s - mean_s));
    let sum = |term: &dyn Fn((f64, f64)) -> f64| centred.clone().map(term).sum::<f64>();
    let period_s = sum(&|(place, time_s)| place * time_s) / sum(&|(place, _)| place * place);
    (sum(&|(place, time_s)| (time_s - place * period_s).powi(2)) / count).sqrt()
}
