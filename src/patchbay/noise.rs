//! An open input, which fires at random. A person's gaps gather round a pace, or round the note
//! values of a rhythm. Random ones follow an exponential curve.

use std::collections::VecDeque;

use crate::model::Micros;

const MOST_GAPS: usize = 256;
/// Fewer gaps can rule nothing out, and can prove nothing.
const GAPS_TO_CLEAR: usize = 16;
const GAPS_TO_PROVE: usize = 100;
/// How far gaps may stray from the curve, by Kolmogorov and Smirnov: chance, and a little more.
const BY_CHANCE: f64 = 1.7;
const BEYOND_CHANCE: f64 = 0.02;
/// An input may be deaf for this long after it has fired.
const LONGEST_DEAFNESS_S: f64 = 0.04;
/// Random firing all but never pauses for so many of its mean gaps.
const PAUSE_GAPS: f64 = 14.0;
const LONGEST_MEAN_GAP_S: f64 = 1.0;

/// The latest gaps of one sensor, in seconds.
#[derive(Default)]
pub struct Noise(VecDeque<f64>);

impl Noise {
    pub fn add(&mut self, gap: Micros) {
        self.0.truncate(MOST_GAPS - 1);
        self.0.push_front(gap.seconds().max(0.0));
    }

    pub fn is_proven(&self) -> bool {
        self.0.len() >= GAPS_TO_PROVE
    }

    /// The silence that shows that it has stopped.
    pub fn pause(&self) -> Micros {
        let mean_s = if self.0.len() < GAPS_TO_CLEAR {
            LONGEST_MEAN_GAP_S
        } else {
            self.mean_s()
        };
        Micros::from_seconds(PAUSE_GAPS * mean_s.min(LONGEST_MEAN_GAP_S))
    }

    pub fn may_be_random(&self) -> bool {
        let mut gaps = Vec::from(self.0.clone());
        if gaps.len() < GAPS_TO_CLEAR {
            return true;
        }
        gaps.sort_by(f64::total_cmp);
        let (count, deaf_s) = (gaps.len() as f64, gaps[0].min(LONGEST_DEAFNESS_S));
        let scale_s = self.mean_s() - deaf_s;
        let is_near = |(rank, gap_s): (usize, &f64)| {
            let expected = 1.0 - (-(gap_s - deaf_s) / scale_s).exp();
            (expected - (rank as f64 + 0.5) / count).abs()
                < BY_CHANCE / count.sqrt() + BEYOND_CHANCE
        };
        gaps.iter().enumerate().all(is_near)
    }

    fn mean_s(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }
}
