//! One recorded stroke, cut to begin at once.

use std::sync::Arc;

use crate::model::median;
use crate::music::resample::resampled;

/// The stroke begins where it first passes this share of its peak, and ends where it last passes that.
const BEGINS_AT: f32 = 0.1;
const ENDS_AT: f32 = 0.000_5;
/// It fades in over this long before its beginning, and out over this long.
const LEAD_S: f32 = 0.000_5;
const FADE_S: f32 = 0.01;
const SILENCE: f32 = 1e-4;
/// Loudness is that of the loudest stretch of this length.
const BODY_S: f32 = 0.1;
/// Every take is brought to about the loudness of the built-in drums, if its peak allows.
const USUAL_RMS: f32 = 0.26;
const HIGHEST_PEAK: f32 = 1.05;
const FULL_SCALE: f32 = i16::MAX as f32;

#[derive(Clone, PartialEq)]
pub struct Take {
    /// At full scale. Sixteen bits halve the memory.
    pub(super) samples: Arc<[i16]>,
    /// The gain that brings `samples` to the usual loudness.
    pub(super) gain: f32,
    /// The take's loudness as it was recorded.
    pub(super) loudness_db: f32,
}

impl Take {
    /// Takes are kept at the rate of most sound cards.
    pub const RATE_HZ: u32 = 48_000;

    /// `None` if it holds only silence.
    pub fn of(mono: &[f32], rate_hz: u32) -> Option<Self> {
        // Where a cheap recorder rests, which need not be zero.
        let centre = median(mono.to_vec())?;
        let centred: Vec<f32> = mono.iter().map(|sample| sample - centre).collect();
        let whole = resampled(&centred, 1, rate_hz, Self::RATE_HZ)?;
        let peak = whole.iter().fold(0.0, |peak, it| it.abs().max(peak));
        if peak < SILENCE {
            return None;
        }
        let sound = trimmed(&whole, peak)?;
        let rms = loudest_rms(&sound);
        Some(Self {
            samples: packed(&sound, FULL_SCALE / peak),
            gain: (USUAL_RMS * peak / rms).min(HIGHEST_PEAK) / FULL_SCALE,
            loudness_db: 20.0 * rms.log10(),
        })
    }

    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / Self::RATE_HZ as f32
    }

    /// For a sound card with another rate.
    pub(super) fn at_rate(&self, rate_hz: u32) -> Self {
        // Resampling finds peaks between the samples.
        const HEADROOM: f32 = 0.7;
        let other = (rate_hz != Self::RATE_HZ).then(|| {
            let sound: Vec<f32> = self.samples.iter().copied().map(f32::from).collect();
            resampled(&sound, 1, Self::RATE_HZ, rate_hz)
        });
        other.flatten().map_or_else(
            || self.clone(),
            |sound| Self {
                samples: packed(&sound, HEADROOM),
                gain: self.gain / HEADROOM,
                loudness_db: self.loudness_db,
            },
        )
    }
}

fn frames(seconds: f32) -> usize {
    (seconds * Take::RATE_HZ as f32) as usize
}

fn trimmed(whole: &[f32], peak: f32) -> Option<Vec<f32>> {
    let begins = whole.iter().position(|it| it.abs() > BEGINS_AT * peak)?;
    let ends = whole.iter().rposition(|it| it.abs() > ENDS_AT * peak)?;
    let lead = frames(LEAD_S).min(begins);
    let mut sound = whole[begins - lead..=ends].to_vec();
    let fade = frames(FADE_S).min(sound.len() / 4);
    for (index, sample) in sound.iter_mut().take(lead).enumerate() {
        *sample *= index as f32 / lead as f32;
    }
    for (index, sample) in sound.iter_mut().rev().take(fade).enumerate() {
        *sample *= index as f32 / fade as f32;
    }
    Some(sound)
}

fn loudest_rms(sound: &[f32]) -> f32 {
    let body = frames(BODY_S);
    let energy = |from: usize| {
        sound[from..]
            .iter()
            .take(body)
            .map(|it| it * it)
            .sum::<f32>()
    };
    let energies = (0..sound.len()).step_by(body / 4).map(energy);
    (energies.fold(0.0, f32::max) / body as f32).sqrt()
}

fn packed(sound: &[f32], gain: f32) -> Arc<[i16]> {
    sound.iter().map(|it| (it * gain).round() as i16).collect()
}
