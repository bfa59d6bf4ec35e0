//! What is heard when nothing happens: air in the leaves, and two crickets far off.

use std::f32::consts::TAU;

use super::wash::{Drift, NoiseBand};
use crate::model::{Rng, smoothstep};
use crate::music::tone::pitch_hz;

const AIR_LEVEL: f32 = 0.0068;
const CRICKET_LEVEL: f32 = 0.0026;
/// Pitch, chirps a second and pan. A7 and D8 belong to every key of the band.
const CRICKETS: [(i32, f32, f32); 2] = [(105, 1.9, -0.7), (110, 2.3, 0.6)];

#[derive(Default)]
pub struct Evening {
    breezes: [Drift; 2],
    moods: [Drift; 2],
    chirps: [f32; 2],
}

impl Evening {
    pub fn next(&mut self, seconds: f32, rng: &mut Rng) -> [NoiseBand; 4] {
        let [left, right] = [0, 1].map(|side| {
            let breeze = self.breezes[side].advance(seconds / [4.3, 5.9][side], rng);
            NoiseBand {
                hz: 650.0 + 220.0 * breeze,
                q: 0.45,
                level: AIR_LEVEL * (1.0 + 0.4 * breeze),
                pan: [-0.8, 0.8][side],
            }
        });
        let [near, far] = [0, 1].map(|which| {
            let (pitch, chirps_hz, pan) = CRICKETS[which];
            // Each sings for a while and rests for a while, since staff hear it all day.
            let mood = self.moods[which].advance(seconds / [7.0, 9.5][which], rng);
            self.chirps[which] = (self.chirps[which] + seconds * chirps_hz).fract();
            let chirp = (0.5 - 0.5 * (TAU * self.chirps[which]).cos()).powi(2);
            NoiseBand {
                hz: pitch_hz(pitch),
                q: 40.0,
                level: CRICKET_LEVEL * smoothstep(0.0, 0.6, mood) * chirp,
                pan,
            }
        });
        [left, right, near, far]
    }
}
