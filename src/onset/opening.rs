//! A stream's first moments, which have no "before" to rise from.

use super::spectrum::{BANDS, Bands, HOP_SECONDS, SpectrumFrame};
use super::waveform::dot;
use crate::model::Micros;

/// The bands above 700 Hz, in which a room's noise is steady.
pub const STEADY_BANDS: Bands = {
    let mut weights = [1.0; BANDS];
    let mut band = 0;
    while band < 8 {
        weights[band] = 0.0;
        band += 1;
    }
    weights
};
/// They held a stroke if they fall to this share of their power.
pub const FADED: f32 = 0.1;
/// A window that is only filling grows by less than this in a frame.
const LEAP: f32 = 8.0;

#[derive(Default)]
pub struct Opening {
    /// When the sound last leapt.
    pub time: Micros,
    pub loudest: Bands,
    pub peak: f32,
}

impl Opening {
    pub fn process(&mut self, frame: &SpectrumFrame) {
        let [now, before] = [&frame.power, &self.loudest].map(|it| dot(it, &STEADY_BANDS));
        if now > LEAP * before {
            self.time = frame.ends_at - Micros::from_seconds(HOP_SECONDS.into());
        }
        if now > before {
            self.loudest = frame.power;
        }
        self.peak = self.peak.max(frame.peak);
    }
}
