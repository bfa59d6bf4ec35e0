//! Telling a stuck pad from a player. It keeps a beat that the judge rates well, but no hand is so exact.

use std::collections::VecDeque;

use crate::model::{Micros, Stroke};

const KEPT: usize = 20;
const LEAST: usize = 4;
/// A pad that fires twice at once is one that sticks.
const BOUNCE: Micros = Micros::from_millis(60);
/// Most of a machine's gaps are this like the one before. People's differ by 12 ms and more.
const SAME_GAP: Micros = Micros::from_millis(4);
const SAME_SHARE: f64 = 0.7;
/// One that comes over a jittery line still strays no further from a steady pulse. People drift.
const STRAY_S: f64 = 0.007;

/// One station's latest strokes.
#[derive(Default)]
pub struct Clockwork {
    times: VecDeque<Micros>,
    notes: VecDeque<u8>,
    pub is_ticking: bool,
}

impl Clockwork {
    pub fn hear(&mut self, stroke: &Stroke) {
        keep(&mut self.notes, stroke.note);
        let last = self.times.back();
        if last.is_none_or(|last| (stroke.time - *last).0.abs() >= BOUNCE.0) {
            keep(&mut self.times, stroke.time);
        }
        let is_one_pad = self.notes.iter().all(|note| *note == stroke.note);
        let times = self.times.make_contiguous();
        self.is_ticking =
            is_one_pad && times.len() >= LEAST && (repeats(times) || stray_s(times) < STRAY_S);
    }
}

fn keep<T>(latest: &mut VecDeque<T>, item: T) {
    if latest.len() == KEPT {
        latest.pop_front();
    }
    latest.push_back(item);
}

fn repeats(times: &[Micros]) -> bool {
    let is_same = |[a, b, c]: &&[Micros; 3]| ((*c - *b) - (*b - *a)).0.abs() <= SAME_GAP.0;
    times.array_windows().filter(is_same).count() as f64 >= SAME_SHARE * (times.len() - 2) as f64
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
