//! How far the newest sound stands above the sound just before it.

use super::decibels;
use super::spectrum::{BANDS, Bands, louder};

/// "Just before" starts this many frames back, clear of the attack itself,
const BEFORE_FROM: usize = 3;
/// and ends here, which spans the pulses of the deepest voice.
const BEFORE_UNTIL: usize = 8;
/// A soft bass stroke has no click, and shows only in these bands, under 150 Hz.
const BASS_BANDS: usize = 2;
/// A bass wave is longer than the window, so its power wobbles and needs a longer look back.
const BASS_BEFORE_UNTIL: usize = 16;
const BASS_FLUTTER_DB: f32 = 4.5;
const BASS_WEIGHT: f32 = 0.1;
/// A steady noise flutters by this much in the lowest band, and less in each wider one.
const FLUTTER_DB: f32 = 3.0;
const FLUTTER_FALL: f32 = 0.89;
/// No band counts for more, so a whistle cannot pass for a broad attack.
const LARGEST_RISE_DB: f32 = 20.0;
/// A little above the rounding noise of 16 bits.
const QUIETEST_POWER: f32 = 1e-11;

/// What a band must pass before its rise counts, against the usual power.
#[derive(Clone, Copy)]
pub struct Floor {
    pub of_its_own_db: f32,
    pub of_all_bands_db: f32,
}

/// The last frames, newest first, each the mean of two.
#[derive(Default)]
pub struct History {
    last_power: Bands,
    frames: [Bands; BASS_BEFORE_UNTIL],
}

impl History {
    pub fn remember(&mut self, power: &Bands) {
        self.frames.copy_within(..BASS_BEFORE_UNTIL - 1, 1);
        self.frames[0] = std::array::from_fn(|band| 0.5 * (power[band] + self.last_power[band]));
        self.last_power = *power;
    }

    pub fn rise(&self) -> Rise {
        let (mut largest, mut sum) = ([0.0_f32; BANDS], [0.0; BANDS]);
        for earlier in &self.frames[BEFORE_FROM..BEFORE_UNTIL] {
            largest = louder(&largest, earlier);
            sum = std::array::from_fn(|band| sum[band] + earlier[band]);
        }
        let count = (BEFORE_UNTIL - BEFORE_FROM) as f32;
        let longer = self.frames[BEFORE_FROM..].iter();
        Rise {
            now: self.frames[0],
            before: std::array::from_fn(|band| 0.5 * (largest[band] + sum[band] / count)),
            bass_before: std::array::from_fn(|band| {
                longer.clone().fold(0.0, |most, it| it[band].max(most))
            }),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Rise {
    pub now: Bands,
    pub before: Bands,
    bass_before: [f32; BASS_BANDS],
}

impl Rise {
    /// The same, counting only what also passes `echo`.
    pub fn above(&self, echo: &Bands) -> Self {
        Self {
            now: self.now,
            before: louder(&self.before, echo),
            bass_before: std::array::from_fn(|band| self.bass_before[band].max(echo[band])),
        }
    }

    /// The mean rise over the bands that `usual` has, and a share of the bass's own.
    pub fn decibels(&self, usual: &[f32], floor: Floor) -> f32 {
        let count = usual.len() as f32;
        // A mean of amplitudes, or a booming bass would hide the slap on top of it.
        let overall = (usual.iter().map(|power| power.sqrt()).sum::<f32>() / count).powi(2);
        let common_floor = decibels::to_power(floor.of_all_bands_db) * overall + QUIETEST_POWER;
        let own_share = decibels::to_power(floor.of_its_own_db);
        let sum_over = |before: &[f32], mut flutter_db: f32, fall: f32| {
            let mut sum = 0.0;
            for ((now, before), usual) in self.now.iter().zip(before).zip(usual) {
                if now > before {
                    let floor = own_share * usual + common_floor;
                    let rise_db = decibels::of_power((now + floor) / (before + floor));
                    sum += (rise_db - flutter_db).clamp(0.0, LARGEST_RISE_DB);
                }
                flutter_db *= fall;
            }
            sum
        };
        sum_over(&self.before, FLUTTER_DB, FLUTTER_FALL) / count
            + sum_over(&self.bass_before, BASS_FLUTTER_DB, 1.0) * BASS_WEIGHT
    }
}
