//! Whether a sensor fires at random, as an open input does, and a group of people too. One person's
//! gaps gather round a pace, or round the note values of a rhythm. Random ones follow an exponential curve.

use std::collections::VecDeque;

use crate::model::Micros;

const MOST_GAPS: usize = 256;
/// Fewer gaps tell nothing.
const FEWEST_GAPS: usize = 16;
/// How far gaps may stray from the curve, by Kolmogorov and Smirnov: chance, and a little more.
const BY_CHANCE: f64 = 1.7;
const BEYOND_CHANCE: f64 = 0.02;
/// So that luck does not clear what has been muted.
const BEYOND_CHANCE_ONCE_KNOWN: f64 = 0.1;
const WEIGHED_EVERY: Micros = Micros::from_millis(5000);
/// An input may be deaf for this long after it has fired.
const LONGEST_DEAFNESS_S: f64 = 0.04;
/// Random firing all but never pauses for so many of its mean gaps.
const PAUSE_GAPS: f64 = 18.0;
const LONGEST_MEAN_GAP_S: f64 = 4.0;
/// A loose contact may rest for a moment. One group making way for the next takes longer.
const SHORTEST_PAUSE_S: f64 = 6.0;
/// Visitors play over the noise now and then. Each second of that must be outweighed by so many random ones.
const OUTWEIGHED_BY: f64 = 4.0;

/// The firing of one sensor.
pub struct RandomFiring {
    /// In seconds, the latest first.
    gaps: VecDeque<f64>,
    latest: Micros,
    weighed_at: Micros,
    is_random: bool,
    /// Since when it has mostly been, and by how much.
    since: Micros,
    lead_s: f64,
}

impl RandomFiring {
    pub fn new(now: Micros) -> Self {
        Self {
            gaps: VecDeque::new(),
            latest: now,
            weighed_at: now,
            is_random: true,
            since: now,
            lead_s: 0.0,
        }
    }

    pub fn fire(&mut self, now: Micros, is_muted: bool) {
        self.gaps.truncate(MOST_GAPS - 1);
        self.gaps.push_front(
            (now - std::mem::replace(&mut self.latest, now))
                .seconds()
                .max(0.0),
        );
        if now - self.weighed_at >= WEIGHED_EVERY {
            let seconds = (now - std::mem::replace(&mut self.weighed_at, now)).seconds();
            self.is_random = self.may_be_random(is_muted);
            self.lead_s += seconds * if self.is_random { 1.0 } else { -OUTWEIGHED_BY };
            if self.lead_s < 0.0 {
                (self.since, self.lead_s) = (now, 0.0);
            }
        }
    }

    pub fn random_since(&self) -> Option<Micros> {
        (self.is_random && self.gaps.len() >= FEWEST_GAPS).then_some(self.since)
    }

    /// The silence that shows that it has stopped.
    pub fn pause(&self) -> Micros {
        if !self.is_random && self.lead_s == 0.0 {
            return Micros::ZERO;
        }
        let mean_s = if self.gaps.len() < FEWEST_GAPS {
            LONGEST_MEAN_GAP_S
        } else {
            self.mean_s()
        };
        Micros::from_seconds(SHORTEST_PAUSE_S.max(PAUSE_GAPS * mean_s.min(LONGEST_MEAN_GAP_S)))
    }

    fn may_be_random(&self, is_muted: bool) -> bool {
        let mut gaps = Vec::from(self.gaps.clone());
        if gaps.len() < FEWEST_GAPS {
            return true;
        }
        gaps.sort_by(f64::total_cmp);
        let (count, deaf_s) = (gaps.len() as f64, gaps[0].min(LONGEST_DEAFNESS_S));
        let scale_s = self.mean_s() - deaf_s;
        let slack = if is_muted {
            BEYOND_CHANCE_ONCE_KNOWN
        } else {
            BEYOND_CHANCE
        };
        let is_near = |(rank, gap_s): (usize, &f64)| {
            let expected = 1.0 - (-(gap_s - deaf_s) / scale_s).exp();
            (expected - (rank as f64 + 0.5) / count).abs() < BY_CHANCE / count.sqrt() + slack
        };
        gaps.iter().enumerate().all(is_near)
    }

    pub fn mean_s(&self) -> f64 {
        self.gaps.iter().sum::<f64>() / self.gaps.len() as f64
    }
}
