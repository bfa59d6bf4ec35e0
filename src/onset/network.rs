//! A small recurrent network that tells how long ago the last stroke began.
//! `scripts/onset_model/network.py` is its twin, which is trained, and writes `network.bin`.

use std::array::from_fn;
use std::sync::LazyLock;

use super::features::{Features, OVERALL, PER_BAND};
use super::spectrum::{BANDS, Bands};
use super::waveform::dot;

/// It knows of strokes up to this many frames old.
pub const AGES: usize = 15;
/// Each band is put through the same filters,
const FILTERS: usize = 12;
/// whose answers are summed over this many neighbouring bands.
const POOLED_BANDS: usize = 8;
const POOLS: usize = BANDS / POOLED_BANDS;
const UNITS: usize = 32;
/// It learns from twelve seconds at a time, so nothing may build up in it for much longer.
const FADING: f32 = 0.999;

struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    weights: [[f32; OUTPUTS]; INPUTS],
    biases: [f32; OUTPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    fn read(next: &mut impl FnMut() -> f32) -> Self {
        Self {
            weights: from_fn(|_| from_fn(|_| next())),
            biases: from_fn(|_| next()),
        }
    }

    #[inline(always)]
    fn apply(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        weigh(self.biases, &self.weights, inputs)
    }
}

/// In the order of the file, which is little-endian `f32`.
struct Weights {
    filters: [[f32; PER_BAND]; FILTERS],
    filter_biases: [Bands; FILTERS],
    pooling: [Bands; FILTERS],
    mixing: Layer<{ FILTERS * POOLS + OVERALL }, UNITS>,
    /// A gated recurrent unit's update gate, reset gate and candidate.
    from_input: [Layer<UNITS, UNITS>; 3],
    from_memory: [Layer<UNITS, UNITS>; 3],
    verdict: Layer<{ 2 * UNITS }, { AGES + 1 }>,
}

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let mut numbers = include_bytes!("network.bin").as_chunks().0.iter();
    let next = &mut || f32::from_le_bytes(*numbers.next().expect("a weight for every place"));
    Weights {
        filters: from_fn(|_| from_fn(|_| next())),
        filter_biases: from_fn(|_| from_fn(|_| next())),
        pooling: from_fn(|_| from_fn(|_| next())),
        mixing: Layer::read(next),
        from_input: from_fn(|_| Layer::read(next)),
        from_memory: from_fn(|_| Layer::read(next)),
        verdict: Layer::read(next),
    }
});

#[derive(Clone)]
pub struct Network {
    weights: &'static Weights,
    memory: [f32; UNITS],
}

impl Network {
    pub fn new() -> Self {
        Self {
            weights: &WEIGHTS,
            memory: [0.0; UNITS],
        }
    }

    /// For each age in frames, the chance that a stroke began then.
    #[inline(always)]
    pub fn process(&mut self, features: &Features) -> [f32; AGES] {
        let weights = self.weights;
        let mut pooled = [0.0; FILTERS * POOLS + OVERALL];
        pooled[FILTERS * POOLS..].copy_from_slice(&features.overall);
        for filter in 0..FILTERS {
            let biases = weights.filter_biases[filter];
            let answers = rectified(weigh(biases, &features.per_band, &weights.filters[filter]));
            for pool in 0..POOLS {
                let bands = pool * POOLED_BANDS..(pool + 1) * POOLED_BANDS;
                pooled[filter * POOLS + pool] =
                    dot(&answers[bands.clone()], &weights.pooling[filter][bands]);
            }
        }
        let input = rectified(weights.mixing.apply(&pooled));
        let (mut new, mut old) = ([[0.0; UNITS]; 3], [[0.0; UNITS]; 3]);
        for part in 0..3 {
            new[part] = weights.from_input[part].apply(&input);
            old[part] = weights.from_memory[part].apply(&self.memory);
        }
        for (unit, memory) in self.memory.iter_mut().enumerate() {
            let gate = |part: usize| 0.5 + 0.5 * squash(new[part][unit] + old[part][unit]);
            let candidate = squash(new[2][unit] + gate(1) * old[2][unit]);
            *memory = FADING * (*memory + gate(0) * (candidate - *memory));
        }
        let mut both = [0.0; 2 * UNITS];
        both[..UNITS].copy_from_slice(&input);
        both[UNITS..].copy_from_slice(&self.memory);
        chances(weights.verdict.apply(&both))
    }
}

/// Adds each of `rows`, times its factor, to `sums`.
#[inline(always)]
fn weigh<const ROWS: usize, const WIDTH: usize>(
    mut sums: [f32; WIDTH],
    rows: &[[f32; WIDTH]; ROWS],
    factors: &[f32; ROWS],
) -> [f32; WIDTH] {
    for (row, factor) in rows.iter().zip(factors) {
        for (sum, value) in sums.iter_mut().zip(row) {
            *sum += value * factor;
        }
    }
    sums
}

#[inline(always)]
fn rectified<const WIDTH: usize>(mut values: [f32; WIDTH]) -> [f32; WIDTH] {
    for value in &mut values {
        *value = value.max(0.0);
    }
    values
}

/// Like the hyperbolic tangent, and far quicker.
#[inline(always)]
fn squash(value: f32) -> f32 {
    value / (1.0 + value * value).sqrt()
}

/// A softmax. The last class is "no stroke", which nearly always leads by far.
#[inline(always)]
fn chances(scores: [f32; AGES + 1]) -> [f32; AGES] {
    let best = scores.into_iter().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| match score - best {
        ..-6.0 => 0.0,
        behind => behind.exp(),
    });
    let total: f32 = odds.iter().sum();
    from_fn(|age| odds[age] / total)
}
