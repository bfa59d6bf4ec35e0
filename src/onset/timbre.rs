//! A drum repeats itself, and a room's clatter does not. Nor does a drum swell, as a syllable does.

use std::collections::VecDeque;

use super::spectrum::Bands;
use super::waveform::dot;

const REMEMBERED: usize = 20;
/// Where vowels are, from 300 Hz to 6 kHz.
const VOWEL_BANDS: std::ops::Range<usize> = 4..24;
/// An attack is remembered this many frames after its rise has ended,
const HINDSIGHT_FRAMES: u32 = 3;
/// unless its power has grown by this much.
const SWELLING: f32 = 1.6;

pub fn vowel_power(power: &Bands) -> f32 {
    power[VOWEL_BANDS].iter().sum()
}

/// How an attack's new power is spread over the bands, whatever its loudness.
#[derive(Clone, Copy)]
pub struct Timbre(Bands);

impl Timbre {
    /// `usual` evens out the colour of the microphone and the room.
    pub fn of(fresh: &Bands, usual: &Bands) -> Self {
        // To the power of 3/8, so that the loudest band alone does not decide likeness.
        let flattened: Bands = std::array::from_fn(|band| {
            let fourth_root = (fresh[band] / usual[band]).sqrt().sqrt();
            fourth_root * fourth_root.sqrt()
        });
        let length = dot(&flattened, &flattened).sqrt();
        Self(flattened.map(|part| part / length.max(f32::MIN_POSITIVE)))
    }
}

/// The timbres of the latest attacks.
#[derive(Default)]
pub struct Timbres {
    known: VecDeque<Timbre>,
    /// With its vowel power, and the frames that it has waited.
    offered: Option<(Timbre, f32, u32)>,
}

impl Timbres {
    pub fn remember(&mut self, timbre: Timbre) {
        self.known.truncate(REMEMBERED - 1);
        self.known.push_front(timbre);
    }

    /// It is remembered unless it goes on to swell past `vowel_power`.
    pub fn offer(&mut self, timbre: Timbre, vowel_power: f32) {
        self.offered = Some((timbre, vowel_power, 0));
    }

    pub fn process(&mut self, power: &Bands) {
        let ripe = self.offered.take_if(|(_, _, frames)| {
            *frames += 1;
            *frames >= HINDSIGHT_FRAMES
        });
        if let Some((timbre, ..)) = ripe.filter(|it| vowel_power(power) < it.1 * SWELLING) {
            self.remember(timbre);
        }
    }

    /// 0 for a sound heard three times before, towards 1 for one unlike any. If `trusting`, the
    /// first strokes of all need be like no more than there have been.
    pub fn strangeness(&self, timbre: &Timbre, trusting: bool) -> f32 {
        let mut nearest = [0.0; 3];
        for known in &self.known {
            nearest[0] = dot(&timbre.0, &known.0).max(nearest[0]);
            nearest.sort_by(f32::total_cmp);
        }
        let count = if trusting {
            self.known.len().clamp(1, nearest.len())
        } else {
            nearest.len()
        };
        (1.0 - nearest.iter().sum::<f32>() / count as f32).max(0.0)
    }
}
