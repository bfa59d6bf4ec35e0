//! The rush of a flock. A few birds flutter, and many blur into a wind.

use std::array;
use std::f32::consts::TAU;

use super::wash::{Drift, NoiseBand, follow};
use crate::model::Rng;

/// The level of so many birds near by. Ten times as many are 7 dB louder, up to a limit.
const LEVEL: f32 = 0.028;
const USUAL_WINGS: f32 = 100.0;
const MOST_WINGS: f32 = 2000.0;
const GROWTH: f32 = 0.35;
/// Each band's pitch, its share of the level, and its wingbeat. Large wings are low and slow.
const BANDS: [(f32, f32, f32); 4] = [
    (330.0, 1.0, 3.1),
    (620.0, 0.9, 4.7),
    (1150.0, 0.55, 7.3),
    (2300.0, 0.25, 10.9),
];

#[derive(Default)]
pub struct WingNoise {
    level: f32,
    pan: f32,
    width: f32,
    /// The wingbeats of the left wash, and of the right.
    beats: [[f32; 4]; 2],
    gusts: [Drift; 2],
}

impl WingNoise {
    /// The flock's left flank and its right. `pan` and `width` are where it is on the stage.
    pub fn next(
        &mut self,
        wings: f32,
        (pan, width): (f32, f32),
        seconds: f32,
        rng: &mut Rng,
    ) -> [[NoiseBand; 4]; 2] {
        let size = wings.min(MOST_WINGS) / USUAL_WINGS;
        follow(&mut self.level, size.powf(GROWTH), seconds, 0.35);
        if wings > 0.0 {
            follow(&mut self.pan, pan, seconds, 0.25);
            follow(&mut self.width, width + 0.2, seconds, 0.25);
        }
        let flutter = 0.35 / (1.0 + self.level);
        array::from_fn(|flank| {
            let gust = self.gusts[flank].advance(seconds / 0.9, rng);
            array::from_fn(|lane| {
                let ((hz, share, beat_hz), beat) = (BANDS[lane], &mut self.beats[flank][lane]);
                *beat = (*beat + seconds * beat_hz * (1.0 + 0.15 * gust)).fract();
                let swell = 1.0 + 0.25 * gust + flutter * (TAU * *beat).sin();
                NoiseBand {
                    hz: hz * (0.85 + 0.15 * self.level + 0.08 * gust),
                    q: 1.1,
                    level: LEVEL * self.level * share * swell / 2.0,
                    pan: self.pan + self.width * [-1.0, 1.0][flank],
                }
            })
        })
    }
}
