//! One `Take` as it sounds, each time a little differently.

use std::f32::consts::TAU;
use std::sync::Arc;

use rand::RngExt;

use super::take::Take;
use crate::model::Rng;
use crate::music::tone::decay_per_frame;

/// Seven cents, which leaves a tuned drum in tune.
const PITCH_SPREAD: f64 = 0.004;
const TREBLE_SPREAD: f32 = 0.12;
const TREBLE_HZ: f32 = 2000.0;
/// How much of its treble the softest stroke loses.
const DULLEST: f32 = 0.6;
const INAUDIBLE: f32 = 1e-5;

pub struct TakeVoice {
    /// The drum outlives its voices, so the audio callback never frees this.
    samples: Arc<[i16]>,
    place: f64,
    speed: f64,
    gain: f32,
    treble: f32,
    body: f32,
    body_rate: f32,
    hand: f32,
    damping: f32,
}

impl TakeVoice {
    pub(super) fn new(take: &Take, level: f32, dullness: f32, rate_hz: f32, rng: &mut Rng) -> Self {
        Self {
            samples: Arc::clone(&take.samples),
            place: 0.0,
            speed: 1.0 + rng.random_range(-PITCH_SPREAD..PITCH_SPREAD),
            gain: take.gain * level,
            treble: 1.0 - DULLEST * dullness + rng.random_range(-TREBLE_SPREAD..TREBLE_SPREAD),
            body: 0.0,
            body_rate: 1.0 - (-TAU * TREBLE_HZ / rate_hz).exp(),
            hand: 1.0,
            damping: 1.0,
        }
    }

    pub fn damp(&mut self, seconds: f32, rate_hz: f32) {
        self.damping = self.damping.min(decay_per_frame(seconds, rate_hz));
    }

    /// Roughly, for a sound that dies away as a drum does.
    pub fn loudness(&self) -> f32 {
        let left = 1.0 - self.place as f32 / self.samples.len() as f32;
        self.gain * self.hand * f32::from(i16::MAX) * left.powi(4)
    }

    pub fn is_over(&self) -> bool {
        self.hand < INAUDIBLE || self.place >= self.samples.len() as f64
    }

    /// Overwrites `out` with its next frames.
    pub fn render(&mut self, out: &mut [f32]) {
        for sample in out {
            let dry = self.between_samples();
            // The offset keeps a pause in the take from turning the filter denormal.
            self.body += (dry + INAUDIBLE - self.body) * self.body_rate;
            self.hand *= self.damping;
            *sample = (self.body + (dry - self.body) * self.treble) * self.gain * self.hand;
            self.place += self.speed;
        }
    }

    /// On a cubic through the four nearest.
    fn between_samples(&self) -> f32 {
        let (index, share) = (self.place as usize, self.place.fract() as f32);
        let [a, b, c, d] = [index.wrapping_sub(1), index, index + 1, index + 2]
            .map(|index| self.samples.get(index).map_or(0.0, |it| f32::from(*it)));
        let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + share * (3.0 * (b - c) + d - a);
        b + 0.5 * share * (c - a + share * bend)
    }
}
