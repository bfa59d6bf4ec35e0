//! How much is new in each frame of a recording.

use crate::model::Micros;
use crate::onset::spectrum::{BANDS, Bands, Spectrum, louder};
use crate::onset::waveform::dot;

/// A frame is set against the loudest of those between these ages, which spans a bass wave.
const BEFORE: std::ops::Range<usize> = 2..8;
/// A steady sound flutters by less than this share.
const FLUTTER: f32 = 1.04;
/// An attack's novelty peaks this many frames after the one in which it begins.
const LAG_FRAMES: usize = 1;
/// In what is weighty, each band counts this share of the one below, and the second besides.
const LOW_WORTH: (f32, f32) = (0.8, 0.05);
/// The sound has begun when it reaches this share of its greatest power.
const AUDIBLE: f32 = 3e-4;

pub struct Novelty {
    pub attacks: Vec<f32>,
    /// The same, but mostly of the low sounds that carry a beat.
    pub weighty: Vec<f32>,
    pub frame_s: f64,
    pub seconds: f64,
    pub begins_s: f64,
}

impl Novelty {
    pub fn of(mut mono: impl Iterator<Item = f32>, rate_hz: u32) -> Self {
        let mut spectrum = Spectrum::new(rate_hz);
        let weights: Bands =
            std::array::from_fn(|band| LOW_WORTH.0.powi(band as i32) + LOW_WORTH.1);
        let (mut attacks, mut weighty, mut powers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut past, mut block, mut samples) = ([[0.0; BANDS]; BEFORE.end], Vec::new(), 0);
        loop {
            block.clear();
            block.extend(mono.by_ref().take(4096));
            samples += block.len();
            if block.is_empty() {
                break;
            }
            spectrum.cut(&block, Micros::ZERO, |frame| {
                past.rotate_right(1);
                // Roughly as loud as it seems.
                past[0] = frame.power.map(|power| power.sqrt().sqrt());
                let before = past[BEFORE]
                    .iter()
                    .fold([0.0; BANDS], |most, it| louder(&most, it));
                let new: Bands =
                    std::array::from_fn(|band| (past[0][band] - FLUTTER * before[band]).max(0.0));
                attacks.push(dot(&new, &[1.0; BANDS]));
                weighty.push(dot(&new, &weights));
                powers.push(dot(&frame.power, &[1.0; BANDS]));
            });
        }
        let loudest = powers.iter().copied().fold(0.0, f32::max);
        let begins = powers.iter().position(|power| *power > AUDIBLE * loudest);
        for values in [&mut attacks, &mut weighty] {
            values.drain(..LAG_FRAMES.min(values.len()));
        }
        Self {
            attacks,
            weighty,
            frame_s: spectrum.hop_seconds(),
            seconds: samples as f64 / f64::from(rate_hz),
            begins_s: begins.unwrap_or(0) as f64 * spectrum.hop_seconds(),
        }
    }
}
