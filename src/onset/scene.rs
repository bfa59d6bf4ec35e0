//! What the last few seconds sounded like: how loud, and whether drums or voices led.
//!
//! A consonant's first milliseconds can pass for a stroke, but its syllable goes on swelling,
//! while a drum does all its growing at once. That shows too late for the sound in hand, so it
//! sets how far the next one is trusted.

use super::decibels::{self, NO_POWER};
use super::spectrum::{BANDS, Bands, HOP_SECONDS};

const MEMORY_SECONDS: f32 = 3.0;
/// Growth is measured from this band up, above 700 Hz: a bass drum's boom swells like a vowel.
const LOWEST_BAND: usize = 8;
/// Growth is what passes the loudest of this many frames, so a ringing skin's beating is none.
const GROWTH_FRAMES: usize = 72;
/// Growth up to this long after an attack belongs to it.
const SUDDEN_FRAMES: u32 = 5;
/// How far sudden growth must lead slow growth for no doubt to be left, and for doubt to be full.
const DRUMS_LEAD_DB: f32 = 8.0;
const VOICES_LEAD_DB: f32 = 4.0;

pub struct Scene {
    usual: Bands,
    frames_heard: u32,
    amplitudes: [f32; GROWTH_FRAMES],
    frames_since_attack: u32,
    sudden_growth: f32,
    slow_growth: f32,
}

impl Scene {
    pub fn new() -> Self {
        Self {
            usual: [NO_POWER; BANDS],
            frames_heard: 0,
            amplitudes: [0.0; GROWTH_FRAMES],
            frames_since_attack: u32::MAX,
            sudden_growth: NO_POWER,
            slow_growth: NO_POWER,
        }
    }

    pub fn hear(&mut self, power: &Bands, attacking: bool) {
        let fading = HOP_SECONDS / MEMORY_SECONDS;
        self.frames_heard = self.frames_heard.saturating_add(1);
        let weight = fading.max(1.0 / self.frames_heard as f32);
        for (usual, power) in self.usual.iter_mut().zip(power) {
            *usual = *usual * (1.0 - weight) + (power + NO_POWER) * weight;
        }

        let amplitude = power[LOWEST_BAND..].iter().sum::<f32>().sqrt();
        let growth = (amplitude - self.amplitudes.into_iter().fold(0.0, f32::max)).max(0.0);
        self.amplitudes.rotate_right(1);
        self.amplitudes[0] = amplitude;
        self.frames_since_attack = if attacking {
            0
        } else {
            self.frames_since_attack.saturating_add(1)
        };
        self.sudden_growth = self.sudden_growth * (1.0 - fading) + NO_POWER;
        self.slow_growth = self.slow_growth * (1.0 - fading) + NO_POWER;
        if self.frames_since_attack <= SUDDEN_FRAMES {
            self.sudden_growth += growth;
        } else {
            self.slow_growth += growth;
        }
    }

    /// The average power in each band, never zero.
    pub fn usual(&self) -> &Bands {
        &self.usual
    }

    /// From 0 while drums lead, to 1 while voices or a murmur do.
    pub fn doubt(&self) -> f32 {
        let lead_db = decibels::of_power(self.sudden_growth / self.slow_growth);
        ((DRUMS_LEAD_DB - lead_db) / (DRUMS_LEAD_DB - VOICES_LEAD_DB)).clamp(0.0, 1.0)
    }
}
