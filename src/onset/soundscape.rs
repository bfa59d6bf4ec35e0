//! What the last few seconds sounded like: how loud, and whether drums or voices led.
//!
//! A consonant's first milliseconds can pass for a stroke, but its syllable goes on swelling,
//! while a drum does all its growing at once. That shows too late for the sound in hand, so it
//! sets how far the next one is trusted.

use super::decibels::{self, NO_POWER};
use super::spectrum::{BANDS, Bands, HOP_SECONDS};

const MEMORY_SECONDS: f32 = 3.0;
const FADING: f32 = HOP_SECONDS / MEMORY_SECONDS;
/// A bass drum's boom swells like a vowel, and so do a snare's wires, but seldom in one kit.
/// So drums need lead only in the whole sound, or only from this band up, above 300 Hz.
const FIRST_UPPER_BAND: usize = 4;
/// A cymbal swells too, but its stick leads from this band up, above 8 kHz. So does cutlery.
const FIRST_TOP_BAND: usize = 26;
const STICKS_LEAD_DB: f32 = 7.5;
/// Growth is what passes the loudest of this many frames, so a ringing skin's beating is none.
const GROWTH_FRAMES: usize = 72;
/// Growth up to this long after an attack belongs to it.
const SUDDEN_FRAMES: u32 = 5;
/// How far sudden growth must lead slow growth for no doubt to be left, and for doubt to be full.
const DRUMS_LEAD_DB: f32 = 6.2;
const VOICES_LEAD_DB: f32 = 4.2;
const ALONE_LEAD_DB: f32 = 15.0;

/// How some of the bands have lately grown louder.
#[derive(Clone)]
struct Growth {
    /// The amplitudes as bits, which are in the same order and quicker to compare.
    amplitudes: [i32; GROWTH_FRAMES],
    oldest: usize,
    sudden: f32,
    slow: f32,
}

impl Growth {
    const NONE: Self = Self {
        amplitudes: [0; GROWTH_FRAMES],
        oldest: 0,
        sudden: NO_POWER,
        slow: NO_POWER,
    };

    fn process(&mut self, power: &[f32], is_sudden: bool) {
        let amplitude = power.iter().sum::<f32>().sqrt();
        let loudest = self.amplitudes.iter().fold(0, |most, it| most.max(*it));
        let growth = (amplitude - f32::from_bits(loudest as u32)).max(0.0);
        self.amplitudes[self.oldest] = amplitude.to_bits() as i32;
        self.oldest = (self.oldest + 1) % GROWTH_FRAMES;
        self.sudden = self.sudden * (1.0 - FADING) + NO_POWER;
        self.slow = self.slow * (1.0 - FADING) + NO_POWER;
        if is_sudden {
            self.sudden += growth;
        } else {
            self.slow += growth;
        }
    }

    fn lead_db(&self) -> f32 {
        decibels::of_power(self.sudden / self.slow)
    }
}

#[derive(Clone)]
pub struct Soundscape {
    usual: Bands,
    frames_heard: u32,
    frames_since_attack: u32,
    whole: Growth,
    upper: Growth,
    top: Growth,
}

impl Soundscape {
    pub fn new() -> Self {
        Self {
            usual: [NO_POWER; BANDS],
            frames_heard: 0,
            frames_since_attack: u32::MAX,
            whole: Growth::NONE,
            upper: Growth::NONE,
            top: Growth::NONE,
        }
    }

    pub fn process(&mut self, power: &Bands, attacking: bool) {
        self.frames_heard = self.frames_heard.saturating_add(1);
        let weight = FADING.max(1.0 / self.frames_heard as f32);
        for (usual, power) in self.usual.iter_mut().zip(power) {
            *usual = *usual * (1.0 - weight) + (power + NO_POWER) * weight;
        }
        self.frames_since_attack = if attacking {
            0
        } else {
            self.frames_since_attack.saturating_add(1)
        };
        let is_sudden = self.frames_since_attack <= SUDDEN_FRAMES;
        self.whole.process(power, is_sudden);
        self.upper.process(&power[FIRST_UPPER_BAND..], is_sudden);
        self.top.process(&power[FIRST_TOP_BAND..], is_sudden);
    }

    /// The average power in each band, never zero.
    pub fn usual(&self) -> &Bands {
        &self.usual
    }

    /// Whether strokes lead so far that nobody can be talking.
    pub fn has_drums_alone(&self) -> bool {
        self.whole.lead_db().min(self.upper.lead_db()) > ALONE_LEAD_DB
    }

    pub fn has_sticks(&self) -> bool {
        self.top.lead_db() > STICKS_LEAD_DB
    }

    /// From 0 while drums lead, to 1 while voices or a murmur do.
    pub fn doubt(&self) -> f32 {
        let lead_db = self.whole.lead_db().max(self.upper.lead_db());
        ((DRUMS_LEAD_DB - lead_db) / (DRUMS_LEAD_DB - VOICES_LEAD_DB)).clamp(0.0, 1.0)
    }
}
