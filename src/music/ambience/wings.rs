//! Birds that pass close by: a few wingbeats, with the whistle that a dove's feathers make.

use std::f32::consts::PI;

use rand::RngExt;

use super::event::Play;
use crate::model::Rng;
use crate::music::harmony::Chord;
use crate::music::tone::{Hiss, Tone, pitch_hz};

/// So many birds near by pass about this often. A larger flock passes oftener and nearer, up to a limit.
const USUAL_WINGS: f32 = 100.0;
const PASS_EVERY_SECONDS: f32 = 3.0;
const MOST_WINGS: f32 = 1500.0;
const LEVEL: f32 = 0.3;

fn size(wings: f32) -> f32 {
    wings.min(MOST_WINGS) / USUAL_WINGS
}

pub fn passes_per_second(wings: f32) -> f32 {
    size(wings).powf(0.35) / PASS_EVERY_SECONDS
}

/// One bird comes, and goes on to one side of `pan`.
pub fn pass(wings: f32, pan: f32, chord: Chord, rng: &mut Rng, play: Play) {
    // Large wings are slow and low.
    let smallness: f32 = rng.random();
    let (beats, gap_s) = (4 + (3.0 * smallness) as u8, 0.17 - 0.08 * smallness);
    let whistle_hz = pitch_hz(
        chord
            .ladder(76 + (12.0 * smallness) as i32)
            .next()
            .unwrap_or(81),
    );
    let way = rng.random_range(-0.2..0.2);
    for beat in 0..beats {
        let through = (f32::from(beat) + 0.5) / f32::from(beats);
        let air = Hiss::new(380.0 + 400.0 * smallness, 2.0, 0.5, 0.16).rising(0.03);
        let tone = Tone::rising_in(0.03)
            .partial(whistle_hz, 1.0, 0.22)
            .bent(-0.04, 0.03)
            .hiss(air);
        let level = LEVEL * size(wings).powf(0.2) * (PI * through).sin();
        play(
            tone.at_level(level),
            pan + way * through,
            f32::from(beat) * gap_s,
        );
    }
}
