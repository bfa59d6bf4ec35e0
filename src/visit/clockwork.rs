//! Telling a stuck pad from a player. It keeps a beat that the judge rates well, but no hand is so exact.

use std::collections::VecDeque;

use crate::model::{Micros, Stroke};

const KEPT: usize = 20;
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
const STRAY_S: (f64, f64) = (0.004, 0.0095);
/// Faster than this, strokes run together and their timing cannot be told.
const BUZZ_HZ: f64 = 11.0;
/// Until then it may be a person with a sequencer.
const STUCK_AFTER: Micros = Micros::from_seconds(120.0);

/// Strokes closer than this are one: two hands, a flam, or a pad that fires twice.
pub const ONE_STROKE: Micros = Micros::from_millis(85);

/// Strokes that came as one.
struct Firing {
    time: Micros,
    /// A bit for each.
    notes: u128,
    velocity: u8,
    strokes: u32,
}

/// One station's latest strokes.
#[derive(Default)]
pub struct Clockwork {
    firings: VecDeque<Firing>,
    ticking_since: Option<Micros>,
}

impl Clockwork {
    pub fn is_ticking(&self) -> bool {
        self.ticking_since.is_some()
    }

    pub fn is_stuck(&self, now: Micros) -> bool {
        self.ticking_since
            .is_some_and(|since| now - since > STUCK_AFTER)
    }

    pub fn on_stroke(&mut self, stroke: &Stroke) {
        let (time, notes, velocity) = (stroke.time, 1 << (stroke.note % 128), stroke.velocity);
        let last = self.firings.back_mut();
        if let Some(last) = last.filter(|last| (time - last.time).0.abs() < ONE_STROKE.0) {
            last.notes |= notes;
            last.strokes = last.strokes.saturating_add(1);
            return;
        }
        // The notes of the new firing may not all have come.
        let is_one_pad = self.is_all_one(|firing| firing.notes);
        if self.firings.len() == KEPT {
            self.firings.pop_front();
        }
        self.firings.push_back(Firing {
            time,
            notes,
            velocity,
            strokes: 1,
        });
        let times: Vec<_> = self.firings.iter().map(|firing| firing.time).collect();
        let most_stray_s = if self.is_all_one(|it| it.velocity) {
            STRAY_S.1
        } else {
            STRAY_S.0
        };
        let strokes: f64 = self.firings.iter().map(|it| f64::from(it.strokes)).sum();
        let is_buzz = strokes > BUZZ_HZ * (time - times[0]).seconds();
        let is_ticking = is_one_pad
            && times.len() >= LEAST
            && (is_buzz || repeats(&times) || stray_s(&times) < most_stray_s);
        self.ticking_since = is_ticking.then(|| self.ticking_since.unwrap_or(time));
    }

    fn is_all_one<T: PartialEq>(&self, part: impl Fn(&Firing) -> T) -> bool {
        self.firings
            .iter()
            .all(|firing| part(firing) == part(&self.firings[0]))
    }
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
