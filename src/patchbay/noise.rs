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

/// The firing of one sensor.
pub struct Noise {
    /// In seconds, the latest first.
    gaps: VecDeque<f64>,
    latest: Micros,
    weighed_at: Micros,
    /// While it may be random.
    since: Option<Micros>,
}

impl Noise {
    pub fn new(now: Micros) -> Self {
        Self {
            gaps: VecDeque::new(),
            latest: now,
            weighed_at: now,
            since: Some(now),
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
            self.weighed_at = now;
            self.since = (self.may_be_random(is_muted)).then(|| self.since.unwrap_or(now));
        }
    }

    pub fn random_since(&self) -> Option<Micros> {
        self.since.filter(|_| self.gaps.len() >= FEWEST_GAPS)
    }

    /// The silence that shows that it has stopped.
    pub fn pause(&self) -> Micros {
        if self.since.is_none() {
            return Micros::ZERO;
        }
        let mean_s = if self.gaps.len() < FEWEST_GAPS {
            LONGEST_MEAN_GAP_S
        } else {
            self.mean_s()
        };
        Micros::from_seconds(PAUSE_GAPS * mean_s.min(LONGEST_MEAN_GAP_S))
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

    fn mean_s(&self) -> f64 {
        self.gaps.iter().sum::<f64>() / self.gaps.len() as f64
    }
}
