//! How well an onset some time ago predicts each onset, beyond what chance would.
//!
//! A groove of any metre or swing comes round again at every multiple of its beat. Random
//! timing does not, and a wandering tempo does only at the first few.

use super::curves::bell;
use super::playing::Onset;

const BIN_S: f32 = 0.005;
const LONGEST_LAG_S: f32 = 6.3;
/// Chance at a lag is the mean of the hits within this reach of it.
const CHANCE_REACH_S: f32 = 0.2;
const CHANCE_BINS: usize = (CHANCE_REACH_S / BIN_S) as usize;
const LAG_BINS: usize = (LONGEST_LAG_S / BIN_S) as usize;
const BINS: usize = LAG_BINS + CHANCE_BINS + 2;
/// How near a prediction an onset must fall...
const TOLERANCE_S: f32 = 0.028;
/// ...but at most this share of the mean gap, or dense playing would hit everything.
const TOLERANCE_OF_GAP: f32 = 0.17;
const LEAST_TOLERANCE_S: f32 = 0.01;
/// Standard errors of chance that are taken off the hits.
const LUCK: f32 = 1.0;
/// Misses added to every tally, so that a handful of strokes proves little.
const DOUBT: f32 = 6.0;
/// The periods that are tried: a fast beat to a slow bar.
const PERIODS_S: (f32, f32) = (0.3, 3.1);

/// Weighted counts of predictions.
#[derive(Clone, Copy, Default)]
struct PredictionCounts {
    hits: f32,
    chance: f32,
    tries: f32,
}

impl PredictionCounts {
    /// 1 if every prediction held, about 0 if no more did than chance explains.
    fn share(self) -> f32 {
        let proven = self.hits - self.chance - LUCK * self.chance.sqrt();
        proven / ((self.tries - self.chance).max(0.3 * self.tries) + DOUBT)
    }
}

pub struct Recurrence {
    by_lag: Vec<PredictionCounts>,
}

impl Recurrence {
    /// Tallies the predictions of each onset by those before it, counted by its `weight`.
    /// A prediction holds as far as the two onsets have `likeness`. Both take indices.
    pub fn of(
        onsets: &[Onset],
        pace_hz: f32,
        weight: impl Fn(usize) -> f32,
        likeness: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let mut pairs = [0.0; BINS + 1];
        let mut longest_lags = [0.0; BINS];
        for (index, onset) in onsets.iter().enumerate() {
            let weight = weight(index);
            if weight <= 0.0 {
                continue;
            }
            let bins_since = |earlier: &Onset| (earlier.age_s - onset.age_s).max(0.0) / BIN_S;
            for earlier in (0..index).rev() {
                let lag = bins_since(&onsets[earlier]);
                let bin = lag as usize;
                if bin >= BINS {
                    break;
                }
                let (count, beyond) = (weight * likeness(earlier, index), lag - bin as f32);
                pairs[bin] += count * (1.0 - beyond);
                pairs[bin + 1] += count * beyond;
            }
            // Nothing predicts an onset from before the player began.
            let reach = bins_since(&onsets[0]) + 2.0 * TOLERANCE_S / BIN_S;
            longest_lags[(reach as usize).min(BINS - 1)] += weight;
        }
        let tolerance_s = (TOLERANCE_OF_GAP / pace_hz).clamp(LEAST_TOLERANCE_S, TOLERANCE_S);
        let hits = blurred(&pairs, tolerance_s / BIN_S);

        let mut tries: f32 = longest_lags.iter().sum();
        let mut near: f32 = hits[..CHANCE_BINS].iter().sum();
        let by_lag = (0..=LAG_BINS).map(|bin| {
            near += hits[bin + CHANCE_BINS];
            let tally = PredictionCounts {
                hits: hits[bin],
                chance: near.max(0.0) / (bin.min(CHANCE_BINS) + CHANCE_BINS + 1) as f32,
                tries,
            };
            near -= bin.checked_sub(CHANCE_BINS).map_or(0.0, |far| hits[far]);
            tries -= longest_lags[bin];
            tally
        });
        Self {
            by_lag: by_lag.collect(),
        }
    }

    /// How well the playing comes round at the multiples of `period_s`:
    /// 1 at best, 0 or less for chance.
    pub fn every(&self, period_s: f32) -> f32 {
        let mut sum = PredictionCounts::default();
        let multiples = (1..LAG_BINS).map_while(|count| self.tally(count as f32 * period_s));
        for tally in multiples {
            sum.hits += tally.hits;
            sum.chance += tally.chance;
            sum.tries += tally.tries;
        }
        sum.share()
    }

    /// The recurrence at the period that suits the playing best.
    pub fn at_best(&self) -> f32 {
        let shares = periods(PERIODS_S).map(|period_s| self.every(period_s));
        shares.fold(f32::MIN, f32::max)
    }

    fn tally(&self, lag_s: f32) -> Option<&PredictionCounts> {
        self.by_lag.get((lag_s / BIN_S + 0.5) as usize)
    }
}

/// Periods from `shortest` to `longest`, so close that no lag slips between their multiples.
pub fn periods((shortest, longest): (f32, f32)) -> impl Iterator<Item = f32> {
    const STEP: f32 = 1.003;
    std::iter::successors(Some(shortest), |period| Some(period * STEP))
        .take_while(move |&period| period <= longest)
}

/// Spreads each count over a bell of height 1 and `width` bins.
fn blurred(counts: &[f32; BINS + 1], width: f32) -> [f32; BINS + 1] {
    let mut blurred = *counts;
    for shift in 1..=(3.0 * width) as usize {
        let share = bell(shift as f32, width);
        for (sum, count) in blurred.iter_mut().zip(&counts[shift..]) {
            *sum += share * count;
        }
        for (sum, count) in blurred[shift..].iter_mut().zip(counts) {
            *sum += share * count;
        }
    }
    blurred
}
