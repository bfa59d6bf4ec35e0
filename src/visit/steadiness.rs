//! How evenly some playing comes round, whatever its rhythm, and with or without the band.

use super::visitor::{ONE_STROKE, PAUSE};
use crate::model::{Micros, median};

pub const LEAST_ONSETS: usize = 6;
/// The periods at which the playing may repeat, in steps of 5 ms.
const PERIODS: std::ops::Range<u16> = 50..800;
/// The rest of the onsets may be fills and slips.
const KEPT_SHARE: f32 = 0.85;
/// A tempo may drift over a longer stretch, and a shorter one may fit some period by luck.
const STRETCH: Micros = Micros::from_millis(20_000);
const STRETCH_ONSETS: usize = 12;
/// The looseness of timing whose errors have a standard deviation of 1.
const LOOSENESS_OF_A_DEVIATION: f32 = 0.8;

/// How far a stroke usually falls from its place, as a standard deviation. Pauses do not count.
pub fn deviation_s(mut times: Vec<Micros>) -> Option<f32> {
    times.sort_unstable();
    times.dedup_by(|later, first| *later - *first < ONE_STROKE);
    let runs = times.chunk_by(|a, b| *b - *a < PAUSE.1);
    let stretches = runs.flat_map(|run| {
        let number = |time: &Micros| (*time - run[0]).0 / STRETCH.0;
        run.chunk_by(move |a, b| number(a) == number(b))
    });
    let loosenesses = stretches
        .filter(|it| it.len() >= STRETCH_ONSETS)
        .map(|stretch| {
            let time_s = |time: &Micros| (*time - stretch[0]).seconds() as f32;
            looseness_s(&stretch.iter().map(time_s).collect::<Vec<_>>())
        });
    let found = loosenesses.filter(|it| *it < f32::MAX);
    Some(median(found.collect())? / LOOSENESS_OF_A_DEVIATION)
}

/// The mean distance from each onset to one a period earlier, at the period that suits them best.
pub fn looseness_s(times_s: &[f32]) -> f32 {
    let mut misses = Vec::with_capacity(times_s.len());
    let at_period = |period_s: f32| {
        let mut nearest = 0;
        let dues = times_s.iter().map(|time_s| time_s - period_s);
        misses.clear();
        misses.extend(
            dues.filter(|due_s| *due_s >= times_s[0] - 0.05)
                .map(|due_s| {
                    let miss =
                        |at: usize| times_s.get(at).map_or(f32::MAX, |it| (it - due_s).abs());
                    while miss(nearest + 1) < miss(nearest) {
                        nearest += 1;
                    }
                    miss(nearest)
                }),
        );
        let kept = (misses.len() as f32 * KEPT_SHARE).ceil() as usize;
        (misses.len() >= (times_s.len() * 7 / 10).max(LEAST_ONSETS - 1)).then(|| {
            misses.select_nth_unstable_by(kept - 1, f32::total_cmp);
            misses[..kept].iter().sum::<f32>() / kept as f32
        })
    };
    let periods = PERIODS.map(|step| f32::from(step) * 0.005);
    periods.map_while(at_period).fold(f32::MAX, f32::min)
}
