//! The network's features of any sound, for `scripts/onset_model`.

use std::io::{Read, Write};

use super::features::{FeatureMeter, LIMIT};
use super::spectrum::Spectrum;
use crate::model::Micros;

/// Reads little-endian `f32` samples at the given rate. Writes each frame's features as signed
/// bytes, in which `LIMIT` is 126.
pub fn run(arguments: &[String]) {
    let rate_hz = arguments[0].parse().expect("a sample rate");
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).expect("samples");
    let samples = bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it));
    let (samples, mut meter) = (samples.collect::<Vec<_>>(), FeatureMeter::new());
    bytes.clear();
    Spectrum::new(rate_hz).cut(&samples, Micros::ZERO, |frame| {
        let features = meter.process(&frame);
        let all = features
            .per_band
            .as_flattened()
            .iter()
            .chain(&features.overall);
        bytes.extend(all.map(|value| (value * (126.0 / LIMIT) + 128.5) as u8 ^ 0x80));
    });
    std::io::stdout().write_all(&bytes).expect("a reader");
}
