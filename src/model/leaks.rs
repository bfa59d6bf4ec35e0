//! A pad that only repeats a neighbour's strokes, because their stand shakes.
//!
//! Any one such stroke could be a soft player's in unison, and in a full gallery most strokes fall
//! near somebody's. So it takes an unbroken run of them that all follow the same neighbour.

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
/// What is taken off when a neighbour plays as hard as before, and nothing follows.
const UNANSWERED: i32 = 3;
/// Nothing is dropped for this long after a stroke that only a person can have played.
const PERSON_STAYS: Micros = Micros::from_millis(6000);
/// A cause is expected for this long after a neighbour's stroke.
const NEIGHBOUR_PLAYS: Micros = Micros::from_millis(2000);
/// A faulty pad also fires faint strays, and bounces. Neither shows that a person is there.
const FAINT: u8 = 8;
const BOUNCE: Micros = Micros::from_millis(100);
const MOST_RECENT: usize = 64;

/// The evidence that one neighbour shakes a pad.
#[derive(Clone, Copy, Default)]
struct Coupling {
    count: i32,
    lag_s: f32,
    share: f32,
    has_come_first: bool,
    /// The note and velocity of the neighbour's latest stroke that the pad followed.
    cause: Option<(u8, u8)>,
}

impl Coupling {
    fn add(&mut self, cause: &Stroke, leak: &Stroke) {
        let (lag_s, share) = (
            (leak.time - cause.time).seconds() as f32,
            share(cause, leak),
        );
        let is_steady = (lag_s - self.lag_s).abs() <= STEADY_LAG_S
            && (share / self.share).ln().abs() <= STEADY_SHARE.ln();
        let newness = if self.cause.is_none() { 1.0 } else { 0.3 };
        self.count = (self.count + 1 + i32::from(is_steady)).min(PROOF);
        self.lag_s += newness * (lag_s - self.lag_s);
        self.share += newness * (share - self.share);
        self.has_come_first |= lag_s <= 0.0;
        self.cause = Some((cause.note, cause.velocity));
    }

    fn miss(&mut self, unanswered: &Stroke) {
        let is_as_before =
            |(note, velocity)| unanswered.note == note && unanswered.velocity >= velocity;
        if self.count < PROOF && self.cause.is_some_and(is_as_before) {
            self.count = (self.count - UNANSWERED).max(self.count.min(0));
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Pad {
    /// By neighbour.
    couplings: [Coupling; MAX_STATIONS],
    /// The highest velocity in the present run of possible leaks.
    loudest: u8,
    latest: Micros,
    /// The time of the latest stroke that a neighbour's could have caused.
    shaken_at: Option<Micros>,
    /// The time of the latest stroke that had no such cause, until the pad falls quiet.
    played_at: Option<Micros>,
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
    /// The neighbour that the stroke is proven to leak from. The answer never waits for its cause.
    pub fn on_stroke(&mut self, stroke: &Stroke) -> Option<StationId> {
        self.settle(stroke.time);
        let pad = &mut self.pads[stroke.station.index()];
        if stroke.time - std::mem::replace(&mut pad.latest, stroke.time) > PERSON_STAYS {
            pad.played_at = None;
            (pad.couplings.iter_mut()).for_each(|it| it.count = it.count.max(0));
        }
        let mut neighbours = (0..MAX_STATIONS).map(StationId::from_index);
        let source = neighbours.find(|neighbour| self.leaks_from(*neighbour, stroke));
        if self.recent.len() == MOST_RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back((*stroke, false));
        source
    }

    /// Whether all that this station has played lately may be a leak.
    pub fn suspects(&self, station: StationId) -> bool {
        let pad = &self.pads[station.index()];
        pad.played_at.is_none() && pad.couplings.iter().any(|it| it.count > 0)
    }

    /// Judges the strokes whose cause, and whose own leak, would have come by `now`.
    pub fn settle(&mut self, now: Micros) {
        for index in 0..self.recent.len() {
            let (stroke, is_judged) = self.recent[index];
            if !is_judged && now - stroke.time > AFTER {
                self.recent[index].1 = true;
                self.judge_as_a_leak(&stroke);
                self.judge_as_a_cause(&stroke);
            }
        }
    }

    fn leaks_from(&self, neighbour: StationId, stroke: &Stroke) -> bool {
        let pad = &self.pads[stroke.station.index()];
        let coupling = &pad.couplings[neighbour.index()];
        let has_person = (pad.played_at).is_some_and(|time| stroke.time - time < PERSON_STAYS);
        if coupling.count < PROOF || has_person {
            return false;
        }
        let is_awaited = coupling.has_come_first
            && stroke.velocity <= pad.loudest.saturating_add(pad.loudest / 3)
            && stroke.time - self.pads[neighbour.index()].latest < NEIGHBOUR_PLAYS;
        is_awaited || pad.bounces(stroke) || self.cause_at(neighbour, stroke).is_some()
    }

    fn judge_as_a_leak(&mut self, stroke: &Stroke) {
        let causes: [_; MAX_STATIONS] =
            std::array::from_fn(|index| self.cause_at(StationId::from_index(index), stroke));
        let pad = &mut self.pads[stroke.station.index()];
        if causes.iter().any(Option::is_some) {
            pad.shaken_at = Some(stroke.time);
            pad.loudest = pad.loudest.max(stroke.velocity);
            for (coupling, cause) in pad.couplings.iter_mut().zip(causes) {
                cause.inspect(|cause| coupling.add(cause, stroke));
            }
        } else if stroke.velocity > FAINT && !pad.bounces(stroke) {
            let doubted = Coupling {
                count: -PROOF,
                ..Coupling::default()
            };
            *pad = Pad {
                couplings: [doubted; MAX_STATIONS],
                latest: pad.latest,
                played_at: Some(stroke.time),
                ..Pad::default()
            };
        }
    }

    fn judge_as_a_cause(&mut self, stroke: &Stroke) {
        let mut has_followed = [false; MAX_STATIONS];
        for (other, _) in self.recent.iter().filter(|(it, _)| is_near(stroke, it)) {
            has_followed[other.station.index()] = true;
        }
        for (pad, _) in (self.pads.iter_mut().zip(has_followed)).filter(|(_, has)| !has) {
            pad.couplings[stroke.station.index()].miss(stroke);
        }
    }

    /// The neighbour's hardest stroke that could have caused this one.
    fn cause_at(&self, neighbour: StationId, stroke: &Stroke) -> Option<Stroke> {
        let others = self.recent.iter().map(|(other, _)| *other);
        others
            .filter(|it| it.station == neighbour && neighbour != stroke.station)
            .filter(|it| is_near(it, stroke) && share(it, stroke) < MOST_SHARE)
            .max_by_key(|it| it.velocity)
    }
}

fn is_near(cause: &Stroke, leak: &Stroke) -> bool {
    leak.time - cause.time <= AFTER && cause.time - leak.time <= BEFORE
}

fn share(cause: &Stroke, leak: &Stroke) -> f32 {
    f32::from(leak.velocity) / f32::from(cause.velocity)
}
