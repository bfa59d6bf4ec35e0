//! What the other drums mean for one guide.

use crate::model::{Beat, Micros};
use crate::visit::visitor::{Run, Visitor};

/// Half a beat, at a pace that a small child can copy, and the paces that the band's may have.
const UNIT: Micros = Micros::from_millis(330);
const SHORTEST_UNIT_S: f64 = 0.25;
/// In company a tap has this share of its velocity.
const SOFTLY: f32 = 0.68;
/// A turn has so many strokes, is this long at most, and begins within this time of the last one's end.
const LEAST_TURN: usize = 3;
const LONGEST_TURN: Micros = Micros::from_millis(11_000);
const HANDOVER_S: std::ops::RangeInclusive<f64> = -0.3..=3.5;
/// The merit of a neighbour whom the band is likely to follow.
const LEADING_MERIT: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Company {
    /// Somebody is playing another drum.
    pub is_present: bool,
    /// One who came before her keeps a beat, and the band plays it.
    pub has_leader: bool,
    /// Her latest phrase is a turn in a game with a neighbour.
    pub takes_turns: bool,
    pub beat: Beat,
}

impl Company {
    pub fn of(own: usize, visitors: &[Visitor], beat: Beat, now: Micros) -> Self {
        let others = || {
            let others = visitors.iter().enumerate().filter(|(at, _)| *at != own);
            others.map(|(_, other)| other).filter(|it| it.is_person())
        };
        let her = &visitors[own];
        let head_start = Micros::from_seconds(4.0);
        let leads = |other: &Visitor| {
            other.merit > LEADING_MERIT && other.arrived.map(|it| it + head_start) < her.arrived
        };
        Self {
            is_present: others().any(|other| other.is_playing(now)),
            has_leader: !beat.is_waiting() && others().any(leads),
            takes_turns: others().any(|other| trade_turns(her.run, other)),
            beat,
        }
    }

    pub fn velocity(&self, alone: u8) -> u8 {
        (f32::from(alone) * if self.is_present { SOFTLY } else { 1.0 }) as u8
    }

    /// When a call that could begin at `soonest` does: in company, on the band's next half beat.
    pub fn start(&self, soonest: Micros) -> Micros {
        match self.is_present {
            true => self.next_of(0.5, soonest),
            false => soonest,
        }
    }

    /// The short note of an offer: in company, the band's half beat, or a double or a half of it.
    pub fn unit(&self) -> Micros {
        let octaves = (self.beat_s() / SHORTEST_UNIT_S).log2().floor();
        match self.is_present {
            true => Micros::from_seconds(self.beat_s() / octaves.exp2()),
            false => UNIT,
        }
    }

    /// Each of the band's beats from `soonest` on, or each second or third if they are closer than `least_s`.
    pub fn beats(&self, soonest: Micros, least_s: f64) -> impl Iterator<Item = Micros> {
        let every = (least_s / self.beat_s()).ceil();
        let gap = Micros::from_seconds(every * self.beat_s());
        std::iter::successors(Some(self.next_of(every, soonest)), move |it| {
            Some(*it + gap)
        })
    }

    /// Whether a stroke at `time` fell on a beat of the band, or halfway between two.
    pub fn is_in_time(&self, time: Micros) -> bool {
        let halves = 2.0 * self.beat.count_at(time);
        (halves - halves.round()).abs() < 0.2
    }

    fn beat_s(&self) -> f64 {
        60.0 / self.beat.bpm()
    }

    fn next_of(&self, beats: f64, soonest: Micros) -> Micros {
        let left = (-self.beat.count_at(soonest)).rem_euclid(beats);
        soonest + Micros::from_seconds(left * self.beat_s())
    }
}

/// Whether the other kept silent through her run, and played a phrase just before or after it.
fn trade_turns(hers: Run, other: &Visitor) -> bool {
    let wait_s = |run: &Run| (run.from - hers.until).max(hers.from - run.until).seconds();
    let is_turn = |run: &Run| {
        run.count >= LEAST_TURN
            && run.until - run.from <= LONGEST_TURN
            && HANDOVER_S.contains(&wait_s(run))
    };
    let runs = [other.run, other.earlier_run];
    hers.count >= LEAST_TURN
        && runs.iter().any(is_turn)
        && runs.iter().all(|run| wait_s(run) >= *HANDOVER_S.start())
}
