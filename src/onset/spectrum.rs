//! Cuts sound into frames of about 3 ms, each with its power in 32 bands.
//! The bands and their scale are the same at every sample rate.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};

use super::waveform::Waveform;
use crate::model::Micros;

pub const BANDS: usize = 32;
/// Mean square sample value in each band, from low to high.
pub type Bands = [f32; BANDS];

/// The time from one frame to the next, give or take a rounding to whole samples.
pub const HOP_SECONDS: f32 = 0.0029;
const HOPS_PER_WINDOW: usize = 4;
const LOWEST_HZ: f32 = 40.0;
const HIGHEST_HZ: f32 = 16_000.0;
/// Bands are evenly spaced below this, and spaced by ratio above it.
const KNEE_HZ: f32 = 400.0;
/// Below any drum. What lies under it is a converter's offset, or wind.
const RUMBLE_HZ: f32 = 15.0;
/// Float streams may pass full scale, but a sample beyond this is a fault.
const LARGEST_SAMPLE: f32 = 16.0;

pub fn louder(a: &Bands, b: &Bands) -> Bands {
    std::array::from_fn(|band| if a[band] > b[band] { a[band] } else { b[band] })
}

/// One hop of sound.
#[derive(Clone, Copy, Debug)]
pub struct SpectrumFrame {
    pub ends_at: Micros,
    pub power: Bands,
    /// The largest sample of the hop.
    pub peak: f32,
    /// Where it ends in the waveform.
    pub place: i64,
}

/// Turns one channel's samples into frames.
pub struct Spectrum {
    rate_hz: u32,
    hop: usize,
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    /// For each band, its first bin and the share that it takes of each bin from there.
    shares: Vec<(usize, Vec<f32>)>,
    recent: Vec<f32>,
    filled: usize,
    /// It starts at the least of the first samples, so that an offset is no thump.
    rumble: Option<f32>,
    waveform: Waveform,
    windowed: Vec<f32>,
    bins: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
}

impl Spectrum {
    pub fn new(rate_hz: u32) -> Self {
        let exact_hop = rate_hz as f32 * HOP_SECONDS;
        // A multiple of 16 makes a quick transform.
        let grain = if exact_hop > 40.0 { 16 } else { 1 };
        let hop = ((exact_hop / grain as f32).round() as usize).max(1) * grain;
        let length = hop * HOPS_PER_WINDOW;
        let fft = RealFftPlanner::new().plan_fft_forward(length);
        Self {
            rate_hz,
            hop,
            window: lopsided_window(length, hop),
            shares: band_shares(rate_hz as f32 / length as f32, length / 2),
            recent: vec![0.0; length],
            filled: length - hop,
            rumble: None,
            waveform: Waveform::new(rate_hz),
            windowed: fft.make_input_vec(),
            bins: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
        }
    }

    pub fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    pub fn hop_seconds(&self) -> f64 {
        self.hop as f64 / f64::from(self.rate_hz)
    }

    pub fn waveform(&self) -> &Waveform {
        &self.waveform
    }

    /// Takes `samples`, of which the first was heard at `starts_at`, and gives the frames they complete.
    pub fn cut(&mut self, samples: &[f32], starts_at: Micros, mut each: impl FnMut(SpectrumFrame)) {
        let pull = (TAU * RUMBLE_HZ / self.rate_hz as f32).min(1.0);
        let sound = |sample: f32| {
            if sample.abs() <= LARGEST_SAMPLE {
                sample
            } else {
                0.0
            }
        };
        let mut taken = 0;
        while taken < samples.len() {
            let mut rumble = self.rumble.unwrap_or_else(|| {
                let first = samples.iter().take(8).map(|it| sound(*it));
                first
                    .min_by(|a, b| a.abs().total_cmp(&b.abs()))
                    .unwrap_or(0.0)
            });
            let room = &mut self.recent[self.filled..];
            let count = room.len().min(samples.len() - taken);
            let pairs = room.iter_mut().zip(&samples[taken..]);
            self.waveform.extend(pairs.map(|(slot, &sample)| {
                let sample = sound(sample);
                *slot = sample - rumble;
                rumble = rumble * (1.0 - pull) + sample * pull;
                *slot
            }));
            self.rumble = Some(if rumble.abs() < 1e-9 { 0.0 } else { rumble });
            self.filled += count;
            taken += count;
            if self.filled == self.recent.len() {
                let seconds = taken as f64 / f64::from(self.rate_hz);
                each(self.analyse(starts_at + Micros::from_seconds(seconds)));
            }
        }
    }

    fn analyse(&mut self, ends_at: Micros) -> SpectrumFrame {
        for ((out, sample), weight) in self.windowed.iter_mut().zip(&self.recent).zip(&self.window)
        {
            *out = sample * weight;
        }
        self.fft
            .process_with_scratch(&mut self.windowed, &mut self.bins, &mut self.scratch)
            .expect("the buffers were made by this transform");
        let power = std::array::from_fn(|band| {
            let (first, shares) = &self.shares[band];
            let bins = self.bins[*first..].iter().zip(shares);
            bins.map(|(bin, share)| bin.norm_sqr() * share).sum()
        });
        self.filled -= self.hop;
        let newest = &self.recent[self.filled..];
        let peak = newest
            .iter()
            .fold(0, |peak, sample| sample.abs().to_bits().max(peak));
        self.recent.copy_within(self.hop.., 0);
        SpectrumFrame {
            ends_at,
            power,
            peak: f32::from_bits(peak),
            place: self.waveform.end(),
        }
    }
}

/// Rises slowly and falls within the last hop, so that the newest sound counts almost at once.
fn lopsided_window(length: usize, fall: usize) -> Vec<f32> {
    let ramp = |step: usize, steps: usize| {
        (FRAC_PI_2 * (step as f32 + 0.5) / steps as f32)
            .sin()
            .powi(2)
    };
    let rising = (0..length - fall).map(|step| ramp(step, length - fall));
    let falling = (0..fall).rev().map(|step| ramp(step, fall));
    let shape: Vec<f32> = rising.chain(falling).collect();
    let energy: f32 = shape.iter().map(|weight| weight * weight).sum();
    let scale = (2.0 / (length as f32 * energy)).sqrt();
    shape.iter().map(|weight| weight * scale).collect()
}

fn band_shares(bin_hz: f32, last_bin: usize) -> Vec<(usize, Vec<f32>)> {
    let span = (HIGHEST_HZ + KNEE_HZ) / (LOWEST_HZ + KNEE_HZ);
    // In bins, shifted so that bin `n` covers `n..n + 1`.
    let edge = |band: usize| {
        let hz = (LOWEST_HZ + KNEE_HZ) * span.powf(band as f32 / BANDS as f32) - KNEE_HZ;
        hz / bin_hz + 0.5
    };
    (0..BANDS)
        .map(|band| {
            let (low, high) = (edge(band), edge(band + 1));
            let share = |bin: usize| high.min(bin as f32 + 1.0) - low.max(bin as f32);
            let bins = low as usize..=(high as usize).min(last_bin);
            ((low as usize).min(last_bin), bins.map(share).collect())
        })
        .collect()
}
