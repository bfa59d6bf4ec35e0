//! Reverberation: eight delay lines that feed each other.

use std::array;
use std::f32::consts::TAU;

use wide::f32x8;

use super::Bus;
use super::tone::decay_per_frame;

/// No two lengths share a small ratio, so that their echoes do not line up.
const LINES_MS: [f32; 8] = [23.3, 28.9, 34.7, 41.3, 47.9, 56.3, 64.1, 73.7];
/// All-pass filters smear an attack before it enters the lines.
const DIFFUSERS_MS: [f32; 3] = [3.1, 5.3, 8.9];
const DIFFUSION: f32 = 0.6;
/// Bass stays dry and tight, and treble dies first, as in open air.
const LOWEST_HZ: f32 = 220.0;
const HIGHEST_HZ: f32 = 5000.0;
const INPUT_SIGNS: f32x8 = f32x8::from_array([1.0, 1.0, -1.0, 1.0, -1.0, -1.0, 1.0, -1.0]);
const EARS: [f32x8; 2] = [
    f32x8::from_array([1.0, 0.0, 0.0, -1.0, 1.0, 0.0, 0.0, 1.0]),
    f32x8::from_array([0.0, 1.0, 1.0, 0.0, 0.0, -1.0, 1.0, 0.0]),
];
/// Below this a sample becomes zero, so that the tail ends and never turns denormal.
const INAUDIBLE: f32 = 1e-7;

pub struct Reverb {
    diffusers: [Delay; 3],
    lines: [Delay; 8],
    decay: f32x8,
    bass: f32,
    bass_rate: f32,
    dulled: f32x8,
    dull_rate: f32,
    level: f32,
}

impl Reverb {
    pub fn new(ring_s: f32, level: f32, rate_hz: f32) -> Self {
        let delay = |millis: f32| Delay::new((millis / 1000.0 * rate_hz) as usize);
        let smoothing = |hz: f32| 1.0 - (-TAU * hz / rate_hz).exp();
        Self {
            diffusers: DIFFUSERS_MS.map(delay),
            lines: LINES_MS.map(delay),
            decay: f32x8::from_array(
                LINES_MS.map(|millis| decay_per_frame(ring_s, 1000.0 / millis)),
            ),
            bass: 0.0,
            bass_rate: smoothing(LOWEST_HZ),
            dulled: f32x8::ZERO,
            dull_rate: smoothing(HIGHEST_HZ),
            level,
        }
    }

    /// Adds the room's answer to `input` to the first two buses.
    pub fn add_to(&mut self, buses: &mut [Bus], input: &[f32]) {
        for (frame, sample) in input.iter().enumerate() {
            let entering = self.diffuse(*sample);
            let echoes = f32x8::from_array(array::from_fn(|line| self.lines[line].oldest()));
            self.dulled += (echoes - self.dulled) * self.dull_rate;
            self.dulled &= self.dulled.abs().simd_gt(f32x8::splat(INAUDIBLE));
            let echoes = self.dulled * self.decay;
            // A Householder reflection mixes the lines and keeps their energy.
            let mixed = echoes - echoes.reduce_add() * (2.0 / 8.0) + INPUT_SIGNS * entering;
            for (line, sample) in self.lines.iter_mut().zip(mixed.to_array()) {
                line.push(sample);
            }
            for (bus, ear) in buses.iter_mut().zip(EARS) {
                bus[frame] += (echoes * ear).reduce_add() * self.level;
            }
        }
    }

    fn diffuse(&mut self, sample: f32) -> f32 {
        self.bass = audible(self.bass + (sample - self.bass) * self.bass_rate);
        let through = |sample: f32, diffuser: &mut Delay| {
            let echo = diffuser.oldest();
            let inner = audible(sample + echo * DIFFUSION);
            diffuser.push(inner);
            echo - inner * DIFFUSION
        };
        self.diffusers.iter_mut().fold(sample - self.bass, through)
    }
}

fn audible(sample: f32) -> f32 {
    if sample.abs() > INAUDIBLE {
        sample
    } else {
        0.0
    }
}

struct Delay {
    samples: Box<[f32]>,
    oldest: usize,
}

impl Delay {
    fn new(frames: usize) -> Self {
        Self {
            samples: vec![0.0; frames.max(1)].into(),
            oldest: 0,
        }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.oldest]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.oldest] = sample;
        self.oldest += 1;
        if self.oldest == self.samples.len() {
            self.oldest = 0;
        }
    }
}
