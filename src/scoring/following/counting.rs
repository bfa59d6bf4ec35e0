//! Chooses among the ways to count, and keeps to its choice until another is clearly better.

use super::beat_pattern::BEAT;
use super::metre::{Count, Survey};
use super::reading::Reading;
use crate::model::Metre;
use crate::scoring::curves::wrapped;

/// What each of the tempo, the beats and the bar gains by being held, as a logarithm of odds.
const LOYALTY: f32 = 1.5;
/// A count is the one that is held if it is this near in tempo, as a share, and in phase, in beats.
const SAME: (f32, f32) = (0.22, 0.13);

/// The tracker's `grid`, counted in the best way.
pub fn best(survey: &Survey, grid: Reading, held: Option<Reading>) -> Option<Reading> {
    let loyalty = |count: Count| {
        let (new, Some(held)) = (counted(grid, count), held) else {
            return [0.0; 2];
        };
        let apart = held.count_at(new.at) - new.phase;
        let keeps_tempo = (new.beat_s / held.beat_s).ln().abs() < SAME.0;
        let keeps_beats = keeps_tempo && wrapped(apart).abs() < SAME.1;
        let keeps_bar = keeps_tempo
            && count.beats == held.metre.beats
            && (apart.round() as i32).rem_euclid(count.beats.into()) == 0;
        [
            LOYALTY * (f32::from(keeps_tempo) + f32::from(keeps_beats)),
            LOYALTY * f32::from(keeps_bar),
        ]
    };
    let scored: Vec<_> = survey.counts().map(|it| (it, survey.score(it))).collect();
    // The beats come first, and have the odds of all their bars.
    let alike = scored.chunk_by(|(a, _), (b, _)| {
        a.length == b.length && (a.downbeat - b.downbeat) % a.length == 0
    });
    let (_, bars) = most(alike.map(|bars| {
        let odds: f64 = bars.iter().map(|it| f64::from(it.1).exp()).sum();
        (odds.ln() as f32 + loyalty(bars[0].0)[0], bars)
    }))?;
    let (_, count) = most(
        bars.iter()
            .map(|(count, score)| (score + loyalty(*count)[1], *count)),
    )?;
    let mut reading = counted(grid, count);
    reading.metre.is_compound = survey.is_compound(count);
    Some(reading)
}

/// In the beats of `count`, from its downbeat.
pub fn counted(grid: Reading, count: Count) -> Reading {
    let (length, beats) = (count.length as f32, count.beats);
    Reading {
        phase: ((grid.phase * BEAT as f32 - count.downbeat as f32) / length)
            .rem_euclid(beats.into()),
        beat_s: grid.beat_s * length / BEAT as f32,
        metre: Metre {
            beats,
            is_compound: false,
        },
        ..grid
    }
}

fn most<T>(scored: impl Iterator<Item = (f32, T)>) -> Option<(f32, T)> {
    scored.max_by(|a, b| a.0.total_cmp(&b.0))
}
