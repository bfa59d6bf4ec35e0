//! The crowd: talk too far off to have words, and applause.

use std::array;

use rand::RngExt;

use super::wash::{Drift, NoiseBand, follow};
use crate::model::Rng;

const MURMUR_LEVEL: f32 = 0.0034;
const USUAL_TALKERS: f32 = 15.0;
/// The first two resonances of a mouth, and how much of the level each has.
const FORMANTS: [(f32, f32); 2] = [(430.0, 1.0), (1250.0, 0.35)];
const SYLLABLE_SECONDS: [f32; 4] = [0.17, 0.21, 0.19, 0.24];

#[derive(Default)]
pub struct Murmur {
    level: f32,
    syllables: [Drift; 4],
    vowels: [Drift; 4],
}

impl Murmur {
    /// Four voices: their lower formants, and their upper.
    pub fn next(&mut self, talkers: f32, seconds: f32, rng: &mut Rng) -> [[NoiseBand; 4]; 2] {
        follow(
            &mut self.level,
            (talkers / USUAL_TALKERS).sqrt().min(1.5),
            seconds,
            0.8,
        );
        let voices: [_; 4] = array::from_fn(|voice| {
            let share = seconds / SYLLABLE_SECONDS[voice];
            (
                self.syllables[voice].advance(share, rng),
                self.vowels[voice].advance(share, rng),
            )
        });
        array::from_fn(|formant| {
            let (hz, share) = FORMANTS[formant];
            array::from_fn(|voice| {
                let (syllable, vowel) = voices[voice];
                // As one formant rises the other falls.
                let opening = 0.3 * vowel * [1.0, -1.0][formant];
                NoiseBand {
                    hz: hz * (0.8 + 0.13 * voice as f32) * (1.0 + opening),
                    q: 3.0,
                    level: MURMUR_LEVEL * self.level * share * (1.0 + 0.7 * syllable),
                    pan: [-0.7, 0.3, -0.25, 0.7][voice],
                }
            })
        })
    }
}

const APPLAUSE_LEVEL: f32 = 0.02;
const USUAL_CLAPPERS: f32 = 25.0;
/// In each band. So many run together, and no microphone takes one for a stroke.
const CLAPS_PER_SECOND: f32 = 38.0;
const CLAP_SECONDS: f32 = 0.012;
/// Cupped hands and flat ones.
const HANDS_HZ: [[f32; 4]; 2] = [
    [750.0, 1150.0, 1700.0, 2600.0],
    [2200.0, 1400.0, 950.0, 3300.0],
];
/// The plaza's echo of the claps, beside one clap.
const ECHO: f32 = 0.55;

#[derive(Default)]
pub struct Applause {
    level: f32,
    claps: [[f32; 4]; 2],
}

impl Applause {
    pub fn next(&mut self, clappers: f32, seconds: f32, rng: &mut Rng) -> [[NoiseBand; 4]; 2] {
        let wanted = (clappers / USUAL_CLAPPERS).min(1.3).powf(0.75);
        let lag_s = if wanted > self.level { 0.9 } else { 0.7 };
        follow(&mut self.level, wanted, seconds, lag_s);
        array::from_fn(|side| {
            array::from_fn(|lane| {
                let clap = &mut self.claps[side][lane];
                follow(clap, 0.0, seconds, CLAP_SECONDS);
                if rng.random::<f32>() < CLAPS_PER_SECOND * seconds {
                    *clap = rng.random_range(0.6..1.3);
                }
                NoiseBand {
                    hz: HANDS_HZ[side][lane],
                    q: 1.4,
                    level: APPLAUSE_LEVEL * self.level * (ECHO + *clap),
                    pan: (0.2 + 0.22 * lane as f32) * [-1.0, 1.0][side],
                }
            })
        })
    }
}
