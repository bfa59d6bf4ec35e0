//! Made-up drums, voices and rooms.

use std::f32::consts::TAU;

use rand::RngExt;
use realfft::RealFftPlanner;

use crate::model::rng_for;

#[derive(Clone)]
pub struct Sound {
    pub rate_hz: u32,
    pub samples: Vec<f32>,
}

fn amplitude(decibels: f32) -> f32 {
    10_f32.powf(decibels / 20.0)
}

impl Sound {
    /// A quiet room's hiss.
    pub fn quiet(rate_hz: u32, seconds: f64) -> Self {
        let mut rng = rng_for("hiss", 0);
        let length = (seconds * f64::from(rate_hz)) as usize;
        let samples = (0..length).map(|_| rng.random_range(-1e-4..1e-4)).collect();
        Self { rate_hz, samples }
    }

    fn add(&mut self, at: f64, seconds: f32, mut wave: impl FnMut(f32) -> f32) {
        let rate = self.rate_hz as f32;
        let from = self
            .samples
            .iter_mut()
            .skip((at * f64::from(rate)) as usize);
        for (index, sample) in from.take((seconds * rate) as usize).enumerate() {
            *sample += wave(index as f32 / rate);
        }
    }

    /// A hand drum: a short slap over the ringing modes of a round skin.
    pub fn drum(mut self, times: &[f64], peak_dbfs: f32) -> Self {
        let mut rng = rng_for("slap", times.iter().sum::<f64>().to_bits());
        for &time in times {
            self.add(time, 0.4, |t| {
                let modes = [1.0, 1.59, 2.14, 2.65].map(|ratio| (TAU * 190.0 * ratio * t).sin());
                let ring = 0.18 * modes.iter().sum::<f32>() * (-t / 0.05).exp();
                let slap = rng.random_range(-0.4..0.4) * (-t / 0.008).exp();
                amplitude(peak_dbfs) * (ring + slap)
            });
        }
        self
    }

    /// A soft beater on a deep drum: one low mode and no click.
    pub fn boom(mut self, times: &[f64], peak_dbfs: f32) -> Self {
        for &time in times {
            self.add(time, 0.5, |t| {
                let swell = (t / 0.008).min(1.0);
                amplitude(peak_dbfs) * swell * (TAU * 65.0 * t).sin() * (-t / 0.06).exp()
            });
        }
        self
    }

    /// A cymbal, which rings on until the next stroke.
    pub fn cymbal(mut self, times: &[f64], peak_dbfs: f32) -> Self {
        let mut rng = rng_for("cymbal", 0);
        for &time in times {
            self.add(time, 2.0, |t| {
                amplitude(peak_dbfs) * rng.random_range(-1.0..1.0) * (-t / 0.25).exp()
            });
        }
        self
    }

    /// Four syllables a second, each a sharp consonant and then a swelling vowel.
    pub fn talk(mut self, peak_dbfs: f32) -> Self {
        let mut rng = rng_for("talk", 0);
        for syllable in 0..4 * self.samples.len() / self.rate_hz as usize {
            let at = 0.25 * syllable as f64 + rng.random_range(0.0..0.04);
            let pitch_hz = rng.random_range(100.0..220.0);
            self.add(at, 0.03, |t| {
                amplitude(peak_dbfs - 16.0) * rng.random_range(-1.0..1.0) * (-t / 0.008).exp()
            });
            self.add(at + 0.02, 0.17, |t| {
                let harmonics = (1..12).map(|n| (TAU * pitch_hz * n as f32 * t).sin() / n as f32);
                amplitude(peak_dbfs) * harmonics.sum::<f32>() / 1.7 * (TAU * t / 0.34).sin()
            });
        }
        self
    }

    /// Three claps a second, which are as sudden as any drum.
    pub fn clap(mut self, peak_dbfs: f32) -> Self {
        let mut rng = rng_for("clap", 0);
        for clap in 0..3 * self.samples.len() / self.rate_hz as usize {
            let at = clap as f64 / 3.0 + rng.random_range(0.0..0.1);
            self.add(at, 0.1, |t| {
                amplitude(peak_dbfs) * rng.random_range(-1.0..1.0) * (-t / 0.01).exp()
            });
        }
        self
    }

    /// A steady tone, switched on and off at any phase.
    pub fn whine(mut self, at: f64, hz: f32, peak_dbfs: f32) -> Self {
        self.add(at, 0.5, |t| {
            amplitude(peak_dbfs) * (TAU * hz * t + hz).sin()
        });
        self
    }

    /// Between two bare walls, of which each dulls the sound a little.
    pub fn with_flutter(&self, delay_seconds: f32, first_db: f32) -> Self {
        let delay = (delay_seconds * self.rate_hz as f32) as usize;
        let (mut sound, mut echo) = (self.clone(), self.clone().louder(first_db));
        for _ in 0..8 {
            let dulled = echo
                .samples
                .windows(3)
                .map(|it| 0.25 * (it[0] + it[2]) + 0.5 * it[1]);
            echo.samples = std::iter::repeat_n(0.0, delay).chain(dulled).collect();
            sound = sound.and(&echo);
            echo = echo.louder(-3.0);
        }
        sound
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.samples
            .iter_mut()
            .zip(&other.samples)
            .for_each(|(sample, other)| *sample += other);
        self
    }

    pub fn louder(mut self, decibels: f32) -> Self {
        self.samples
            .iter_mut()
            .for_each(|sample| *sample *= amplitude(decibels));
        self
    }

    pub fn peaking_at(self, peak_dbfs: f32) -> Self {
        let peak = self
            .samples
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak));
        self.louder(peak_dbfs - 20.0 * peak.log10())
    }

    /// As heard across a room whose reverberation is as strong as the direct sound.
    pub fn across_a_room(&self, delay_seconds: f32, reverberation_seconds: f32) -> Self {
        let rate = self.rate_hz as f32;
        let mut rng = rng_for("room", 0);
        let tail = reverberation_seconds * rate;
        // Uniform noise has a third of unit power, and the decay's energy is `tail / 13.8`.
        let strength = (3.0 * 13.8 / tail).sqrt();
        let mut response = vec![0.0; (delay_seconds * rate) as usize];
        response.push(1.0);
        response.extend((0..tail as usize).map(|index| {
            strength * rng.random_range(-1.0..1.0) * amplitude(-60.0 * index as f32 / tail)
        }));
        Self {
            rate_hz: self.rate_hz,
            samples: convolve(&self.samples, &response),
        }
    }
}

fn convolve(samples: &[f32], response: &[f32]) -> Vec<f32> {
    let length = (samples.len() + response.len()).next_power_of_two();
    let mut planner = RealFftPlanner::new();
    let forward = planner.plan_fft_forward(length);
    let [mut product, other] = [samples, response].map(|signal| {
        let (mut padded, mut bins) = (signal.to_vec(), forward.make_output_vec());
        padded.resize(length, 0.0);
        forward.process(&mut padded, &mut bins).unwrap();
        bins
    });
    product
        .iter_mut()
        .zip(other)
        .for_each(|(bin, other)| *bin *= other / length as f32);
    let mut result = vec![0.0; length];
    planner
        .plan_fft_inverse(length)
        .process(&mut product, &mut result)
        .unwrap();
    result.truncate(samples.len());
    result
}
