//! Whether drums or voices have led in the last few seconds.
//!
//! A consonant's first milliseconds can pass for a stroke, but its syllable goes on swelling,
//! while a drum does all its growing at once. That shows too late for the sound in hand, but it
//! tells how far to trust the next one.

use super::decibels::{NO_POWER, roughly};
use super::spectrum::{Bands, HOP_SECONDS};

const KEPT: f32 = 1.0 - HOP_SECONDS / 3.0;
/// The whole sound, what is above a bass drum's boom at 300 Hz, and a stick's click above 8 kHz.
const FIRST_BANDS: [usize; 3] = [0, 4, 26];
/// Growth is what passes the loudest of this many frames, so a ringing skin's beating is none.
const GROWTH_FRAMES: usize = 72;
/// Growth up to this long after an attack begins belongs to it.
const SUDDEN_FRAMES: u32 = 6;

#[derive(Clone, Copy)]
struct Register {
    /// The amplitudes as bits, which are in the same order and quicker to compare.
    amplitudes: [i32; GROWTH_FRAMES],
    sudden: f32,
    slow: f32,
}

#[derive(Clone)]
pub struct Growth {
    registers: [Register; FIRST_BANDS.len()],
    oldest: usize,
    was_attack: bool,
    frames_since_attack: u32,
}

impl Growth {
    pub fn new() -> Self {
        let silent = Register {
            amplitudes: [0; GROWTH_FRAMES],
            sudden: NO_POWER,
            slow: NO_POWER,
        };
        Self {
            registers: [silent; FIRST_BANDS.len()],
            oldest: 0,
            was_attack: false,
            frames_since_attack: u32::MAX,
        }
    }

    /// By how many decibels sudden growth leads slow growth, in each register.
    #[inline(always)]
    pub fn process(&mut self, power: &Bands, is_attack: bool) -> [f32; 3] {
        self.frames_since_attack = if is_attack && !self.was_attack {
            0
        } else {
            self.frames_since_attack.saturating_add(1)
        };
        self.was_attack = is_attack;
        self.oldest = (self.oldest + 1) % GROWTH_FRAMES;
        std::array::from_fn(|index| {
            let register = &mut self.registers[index];
            let amplitude = power[FIRST_BANDS[index]..].iter().sum::<f32>().sqrt();
            let loudest = register.amplitudes.iter().fold(0, |most, it| most.max(*it));
            let growth = (amplitude - f32::from_bits(loudest as u32)).max(0.0);
            register.amplitudes[self.oldest] = amplitude.to_bits() as i32;
            register.sudden = register.sudden * KEPT + NO_POWER;
            register.slow = register.slow * KEPT + NO_POWER;
            if self.frames_since_attack <= SUDDEN_FRAMES {
                register.sudden += growth;
            } else {
                register.slow += growth;
            }
            roughly(register.sudden / register.slow)
        })
    }
}
