//! Four bands of noise whose levels glide, each with its own place between the speakers.

use std::f32::consts::FRAC_PI_4;

use rand::RngExt;
use wide::f32x4;

use crate::model::Rng;
use crate::music::Bus;
use crate::music::noise::Noise;

/// Each wash is given its next bands after this many frames.
pub const TEND_FRAMES: usize = 128;

#[derive(Clone, Copy)]
pub struct NoiseBand {
    pub hz: f32,
    pub q: f32,
    /// Its RMS.
    pub level: f32,
    pub pan: f32,
}

pub struct Wash {
    noise: Noise,
    /// Left and right: where the gains are going, and how far they move at each frame.
    aims: [f32x4; 2],
    gains: [f32x4; 2],
    slopes: [f32x4; 2],
    rate_hz: f32,
}

impl Wash {
    pub fn new(rate_hz: f32, rng: &mut Rng) -> Self {
        Self {
            noise: Noise::new(rng.random()),
            aims: Default::default(),
            gains: Default::default(),
            slopes: Default::default(),
            rate_hz,
        }
    }

    /// Glides to these over the next [`TEND_FRAMES`].
    pub fn aim(&mut self, bands: [NoiseBand; 4]) {
        let lanes = |part: fn(NoiseBand) -> f32| f32x4::from_array(bands.map(part));
        self.noise
            .tune(lanes(|it| it.hz), lanes(|it| it.q), self.rate_hz);
        let (right, left) = lanes(|it| (it.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        let levels = lanes(|it| it.level);
        self.gains = std::mem::replace(&mut self.aims, [left * levels, right * levels]);
        self.slopes = [0, 1].map(|side| (self.aims[side] - self.gains[side]) / TEND_FRAMES as f32);
    }

    pub fn add_to(&mut self, stereo: &mut [Bus; 2], frames: std::ops::Range<usize>) {
        if self.gains == [f32x4::ZERO; 2] && self.aims == self.gains {
            return;
        }
        for frame in frames {
            let bands = self.noise.next();
            for ((bus, gains), slopes) in stereo.iter_mut().zip(&mut self.gains).zip(self.slopes) {
                *gains += slopes;
                bus[frame] += (bands * *gains).reduce_add();
            }
        }
    }
}

/// Moves `value` about two thirds of the way to `target` in `lag_s`, and to a true zero in the end.
pub fn follow(value: &mut f32, target: f32, seconds: f32, lag_s: f32) {
    *value += (target - *value) * (seconds / lag_s).min(1.0);
    if target == 0.0 && value.abs() < 1e-5 {
        *value = 0.0;
    }
}

/// A number that drifts smoothly between -1 and 1.
#[derive(Clone, Copy, Default)]
pub struct Drift {
    from: f32,
    to: f32,
    way: f32,
}

impl Drift {
    /// It turns once in each whole of `share`.
    pub fn advance(&mut self, share: f32, rng: &mut Rng) -> f32 {
        self.way -= share;
        if self.way <= 0.0 {
            (self.from, self.to, self.way) = (self.to, rng.random_range(-1.0..1.0), 1.0);
        }
        self.to + (self.from - self.to) * crate::model::smoothstep(0.0, 1.0, self.way)
    }
}
