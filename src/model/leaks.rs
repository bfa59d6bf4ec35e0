//! A pad that only repeats a neighbour's strokes, because their stand shakes.
//!
//! Any one such stroke could be a soft player's in unison. But no person stays within a few
//! milliseconds for long, so it takes an unbroken run of them.

use std::collections::VecDeque;

use super::{MAX_STATIONS, Micros, StationId, Stroke};

/// A leak arrives at most this long after its cause, or before it, at under this share of its velocity.
const AFTER: Micros = Micros::from_millis(15);
const BEFORE: Micros = Micros::from_millis(6);
const MOST_SHARE: f32 = 0.85;
/// A leak this near to the usual lag, and within this factor of the usual share, counts twice.
const STEADY_LAG_S: f32 = 0.003;
const STEADY_SHARE: f32 = 1.8;
/// The count that proves a leak. A person's stroke takes it as far below zero.
const PROOF: i32 = 9;
const PERSON_STAYS: Micros = Micros::from_millis(6000);
/// A cause is expected for this long after a neighbour's stroke.
const NEIGHBOUR_PLAYS: Micros = Micros::from_millis(2000);
/// A faulty pad also fires faint strays, and bounces. Neither shows that a person is there.
const FAINT: u8 = 8;
const BOUNCE: Micros = Micros::from_millis(100);
const MOST_RECENT: usize = 64;

#[derive(Clone, Copy, Default)]
struct Pad {
    count: i32,
    lag_s: f32,
    share: f32,
    /// Of the run so far.
    loudest: u8,
    has_come_first: bool,
    latest: Micros,
    /// Of the latest stroke that had a cause.
    shaken_at: Option<Micros>,
    has_person: bool,
}

impl Pad {
    fn bounces(&self, stroke: &Stroke) -> bool {
        stroke.velocity <= self.loudest
            && self
                .shaken_at
                .is_some_and(|time| stroke.time - time <= BOUNCE)
    }
}

#[derive(Default)]
pub struct Leaks {
    /// With whether each has been judged.
    recent: VecDeque<(Stroke, bool)>,
    pads: [Pad; MAX_STATIONS],
}

impl Leaks {
    /// Whether the stroke is a proven leak. The answer never waits for its cause.
    pub fn hear(&mut self, stroke: &Stroke) -> bool {
        self.settle(stroke.time);
        let pad = &mut self.pads[stroke.station.index()];
        if stroke.time - std::mem::replace(&mut pad.latest, stroke.time) > PERSON_STAYS {
            (pad.count, pad.has_person) = (pad.count.max(0), false);
        }
        let pad = *pad;
        let is_played = |(index, other): (usize, &Pad)| {
            index != stroke.station.index() && stroke.time - other.latest < NEIGHBOUR_PLAYS
        };
        let is_awaited = pad.has_come_first
            && stroke.velocity <= pad.loudest.saturating_add(pad.loudest / 3)
            && self.pads.iter().enumerate().any(is_played);
        let is_leak = pad.count >= PROOF
            && (is_awaited || pad.bounces(stroke) || self.cause_of(stroke).is_some());
        if self.recent.len() == MOST_RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back((*stroke, false));
        is_leak
    }

    /// Whether all that this station has played lately may be a leak.
    pub fn suspects(&self, station: StationId) -> bool {
        let pad = &self.pads[station.index()];
        pad.count > 0 && !pad.has_person
    }

    /// Judges the strokes whose cause would have come by `now`.
    pub fn settle(&mut self, now: Micros) {
        for index in 0..self.recent.len() {
            let (stroke, is_judged) = self.recent[index];
            if !is_judged && now - stroke.time > BEFORE {
                self.recent[index].1 = true;
                self.judge(&stroke);
            }
        }
    }

    fn judge(&mut self, stroke: &Stroke) {
        let cause = self.cause_of(stroke);
        let pad = &mut self.pads[stroke.station.index()];
        let Some((lag_s, share)) = cause else {
            if stroke.velocity > FAINT && !pad.bounces(stroke) {
                *pad = Pad {
                    count: -PROOF,
                    latest: pad.latest,
                    has_person: true,
                    ..Pad::default()
                };
            }
            return;
        };
        pad.shaken_at = Some(stroke.time);
        let is_steady = (lag_s - pad.lag_s).abs() <= STEADY_LAG_S
            && (share / pad.share).ln().abs() <= STEADY_SHARE.ln();
        let newness = if pad.loudest == 0 { 1.0 } else { 0.3 };
        pad.count = (pad.count + 1 + i32::from(is_steady)).min(PROOF);
        pad.lag_s += newness * (lag_s - pad.lag_s);
        pad.share += newness * (share - pad.share);
        pad.loudest = pad.loudest.max(stroke.velocity);
        pad.has_come_first |= lag_s <= 0.0;
    }

    /// The lag and the share of the hardest stroke that could have caused this one.
    fn cause_of(&self, stroke: &Stroke) -> Option<(f32, f32)> {
        let others = self.recent.iter().map(|(other, _)| other);
        let near = others.filter(|it| {
            it.station != stroke.station
                && stroke.time - it.time <= AFTER
                && it.time - stroke.time <= BEFORE
        });
        let cause = near.max_by_key(|other| other.velocity)?;
        let share = f32::from(stroke.velocity) / f32::from(cause.velocity);
        (share < MOST_SHARE).then(|| ((stroke.time - cause.time).seconds() as f32, share))
    }
}
