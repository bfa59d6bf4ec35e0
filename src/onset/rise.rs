//! How far the newest sound stands above the sound just before it.

use super::decibels;
use super::spectrum::{BANDS, Bands, louder};
use super::tuning::Tuning;
use super::waveform::dot;

/// "Just before" starts this many frames back, clear of the attack itself,
const BEFORE_FROM: usize = 3;
/// and ends here, which spans the pulses of the deepest voice.
const BEFORE_UNTIL: usize = 8;
/// It lies this far from those frames' mean towards their loudest.
const LOUDEST_SHARE: f32 = 0.3;
/// A stick on a ringing cymbal adds little, but it lasts. So these frames are also set
const LASTING_NOW: [usize; 2] = [0, 2];
/// against these,
const LASTING_BEFORE: [usize; 5] = [5, 7, 9, 11, 13];
/// or against this share of "just before", if that is more.
const LASTING_LEAST_SHARE: f32 = 0.7;
/// A soft bass stroke has no click, and shows only in these bands, under 150 Hz.
const BASS_BANDS: usize = 2;
/// A bass wave is longer than the window, so its power wobbles and needs a longer look back.
const BASS_BEFORE_UNTIL: usize = 16;
const BASS_FLUTTER_DB: f32 = 2.0;
const BASS_WEIGHT: f32 = 0.13;
/// A steady noise flutters by this much in the lowest band, and less in each wider one.
const FLUTTER_DB: f32 = 1.4;
const FLUTTER_FALL: f32 = 0.913;
/// No band counts for more, so an attack must be broad, and need not be steep.
const LARGEST_RISE_DB: f32 = 4.0;
/// Where only a few bands can show it, as in the bass.
const LARGEST_NARROW_RISE_DB: f32 = 20.0;
/// A little above the rounding noise of 16 bits.
const QUIETEST_POWER: f32 = 1e-11;

/// What a band must pass before its rise counts, against the usual power.
#[derive(Clone, Copy)]
pub struct Floor {
    pub of_its_own_db: f32,
    pub of_all_bands_db: f32,
}

impl Floor {
    pub fn under(self, usual: &Bands, bands_in_reach: usize) -> Bands {
        // A mean of amplitudes, or a booming bass would hide the slap on top of it.
        let overall = (dot(&usual.map(f32::sqrt), &[1.0; BANDS]) / bands_in_reach as f32).powi(2);
        let common = decibels::to_power(self.of_all_bands_db) * overall + QUIETEST_POWER;
        let own_share = decibels::to_power(self.of_its_own_db);
        usual.map(|power| own_share * power + common)
    }
}

/// The last frames, newest first, each the mean of two.
#[derive(Default)]
pub struct FrameHistory {
    last_power: Bands,
    frames: [Bands; BASS_BEFORE_UNTIL],
}

impl FrameHistory {
    pub fn remember(&mut self, power: &Bands) {
        self.frames.copy_within(..BASS_BEFORE_UNTIL - 1, 1);
        self.frames[0] = std::array::from_fn(|band| 0.5 * (power[band] + self.last_power[band]));
        self.last_power = *power;
    }

    pub fn rise(&self) -> Rise {
        let earlier = self.frames[BEFORE_FROM..BEFORE_UNTIL].iter();
        let loudest = earlier.fold([0.0; BANDS], |most, it| louder(&most, it));
        let mean = self
            .mean_of::<{ BEFORE_UNTIL - BEFORE_FROM }>(std::array::from_fn(|it| BEFORE_FROM + it));
        let before: Bands =
            std::array::from_fn(|band| mean[band] + LOUDEST_SHARE * (loudest[band] - mean[band]));
        let longer = self.frames[BEFORE_FROM..].iter();
        Rise {
            now: self.frames[0],
            before,
            lasting_now: self.mean_of(LASTING_NOW),
            lasting_before: louder(
                &self.mean_of(LASTING_BEFORE),
                &before.map(|power| power * LASTING_LEAST_SHARE),
            ),
            bass_before: std::array::from_fn(|band| {
                longer.clone().fold(0.0, |most, it| it[band].max(most))
            }),
        }
    }

    fn mean_of<const COUNT: usize>(&self, ages: [usize; COUNT]) -> Bands {
        let add =
            |sum: Bands, age: usize| std::array::from_fn(|band| sum[band] + self.frames[age][band]);
        ages.into_iter()
            .fold([0.0; BANDS], add)
            .map(|sum| sum * (1.0 / COUNT as f32))
    }
}

#[derive(Clone, Copy)]
pub struct Rise {
    pub now: Bands,
    pub before: Bands,
    lasting_now: Bands,
    lasting_before: Bands,
    bass_before: [f32; BASS_BANDS],
}

impl Rise {
    /// This rise, counting only what also passes `echo`.
    pub fn above(&self, echo: &Bands) -> Self {
        Self {
            before: louder(&self.before, echo),
            lasting_before: louder(&self.lasting_before, echo),
            bass_before: std::array::from_fn(|band| self.bass_before[band].max(echo[band])),
            ..*self
        }
    }

    /// Whether the sound has doubled, and mostly under 500 Hz, where a waveform shows little.
    pub fn is_a_boom(&self) -> bool {
        self.fresh()[..6].iter().sum::<f32>() > 0.5 * self.now.iter().sum::<f32>()
    }

    /// The power that is new.
    pub fn fresh(&self) -> Bands {
        std::array::from_fn(|band| (self.now[band] - self.before[band]).max(0.0))
    }
}

/// Makes one figure of a rise.
pub struct RiseMeter {
    /// They add up to 1.
    weights: Bands,
    flutters_db: Bands,
    lasting_weight: f32,
}

impl RiseMeter {
    pub fn new(bands_in_reach: usize, tuning: &Tuning) -> Self {
        let weights: Bands = std::array::from_fn(|band| {
            f32::from(band < bands_in_reach) * tuning.tilt.powf(band as f32 / (BANDS - 1) as f32)
        });
        let total: f32 = weights.iter().sum();
        Self {
            weights: weights.map(|weight| weight / total),
            flutters_db: std::array::from_fn(|band| FLUTTER_DB * FLUTTER_FALL.powi(band as i32)),
            lasting_weight: tuning.lasting_weight,
        }
    }

    /// The rise, as far as it also passes `echo`. That may leave few bands, so each counts for more.
    pub fn decibels(&self, rise: &Rise, echo: &Bands, floor: &Bands) -> f32 {
        let plain_db = self.measure(rise, floor, LARGEST_RISE_DB);
        if dot(echo, &[1.0; BANDS]) == 0.0 {
            return plain_db;
        }
        plain_db.min(self.measure(&rise.above(echo), floor, LARGEST_NARROW_RISE_DB))
    }

    /// The mean quick rise over the bands, and a share of the lasting one and of the bass's.
    fn measure(&self, rise: &Rise, floor: &Bands, largest_db: f32) -> f32 {
        let step_db = |now: &Bands, before: &[f32], band: usize| {
            decibels::roughly((now[band] + floor[band]) / (before[band] + floor[band]))
        };
        let mean = |now: &Bands, before: &Bands| {
            let steps: Bands = std::array::from_fn(|band| {
                (step_db(now, before, band) - self.flutters_db[band]).clamp(0.0, largest_db)
            });
            dot(&steps, &self.weights)
        };
        let bass = (0..BASS_BANDS).map(|band| {
            (step_db(&rise.now, &rise.bass_before, band) - BASS_FLUTTER_DB)
                .clamp(0.0, LARGEST_NARROW_RISE_DB)
        });
        mean(&rise.now, &rise.before)
            + self.lasting_weight * mean(&rise.lasting_now, &rise.lasting_before)
            + BASS_WEIGHT * bass.sum::<f32>()
    }
}
