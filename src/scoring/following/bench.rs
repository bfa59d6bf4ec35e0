//! The terms of every way to count some playing, for `scripts/metre/fit.py`.

use std::io::{BufWriter, Write};

use super::counting::counted;
use super::tracker::Tracker;
use crate::model::{Micros, Source, StationId, Stroke};
use crate::scoring::playing::Playing;

/// The moments at which a take is surveyed, in tenths of a second.
const ROUNDS: [i64; 7] = [28, 40, 55, 80, 120, 190, 280];

/// Reads a take from each line: the time, note and velocity of every stroke. For each count at each
/// moment it writes little-endian `f32`: the take's number, the time of its latest onset, 1 for a
/// kit, the length of a beat, the beats since the downbeat, those in a bar, and the terms.
pub fn run() {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for (take, line) in std::io::stdin().lines().enumerate() {
        let line = line.expect("text");
        let numbers = line.split(' ').map(|it| it.parse().expect("a number"));
        let numbers: Vec<f64> = numbers.collect();
        let stroke = |&[time, note, velocity]: &[f64; 3]| Stroke {
            time: Micros::from_seconds(time),
            station: StationId::from_index(0),
            note: note as u8,
            velocity: velocity as u8,
            source: Source::Midi,
        };
        let strokes: Vec<_> = numbers.as_chunks().0.iter().map(stroke).collect();
        let mut tracker = Tracker::default();
        for round in 0..=ROUNDS[ROUNDS.len() - 1] {
            let now = strokes[0].time + Micros::from_millis(100 * round);
            let played = &strokes[..strokes.partition_point(|it| it.time <= now)];
            tracker.listen(now, &Playing::new(now, played, None).onsets);
            let Some((grid, survey)) = ROUNDS.contains(&round).then(|| tracker.survey()).flatten()
            else {
                continue;
            };
            for count in survey.counts() {
                let reading = counted(grid, count);
                let (at_s, is_kit) = (grid.at.seconds() as f32, survey.is_kit.into());
                let head = [
                    take as f32,
                    at_s,
                    is_kit,
                    reading.beat_s,
                    reading.phase,
                    count.beats.into(),
                ];
                for number in head.into_iter().chain(survey.terms(count)) {
                    out.write_all(&number.to_le_bytes()).expect("a reader");
                }
            }
        }
    }
}
