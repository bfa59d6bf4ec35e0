//! What is heard when nothing happens: chimes in a breath of air, an owl, drops on the lake, a cricket.

use rand::RngExt;

use super::event::Play;
use crate::model::Rng;
use crate::music::harmony::{Chord, pick};
use crate::music::tone::{Tone, pitch_hz};

type Event = fn(Chord, f32, &mut Rng, Play);
/// The likelier are there twice.
const EVENTS: [Event; 6] = [wind_chimes, wind_chimes, drops, drops, owl, cricket];

pub fn stir(chord: Chord, rng: &mut Rng, play: Play) {
    pick(&EVENTS, rng)(chord, rng.random_range(-0.8..0.8), rng, play);
}

fn rung_hz(chord: Chord, floor: i32, rung: usize) -> f32 {
    pitch_hz(chord.ladder(floor).nth(rung).unwrap_or(floor))
}

/// They come close together in the gust, and further apart as it dies.
fn wind_chimes(chord: Chord, pan: f32, rng: &mut Rng, play: Play) {
    let mut late_s = 0.0;
    for tube in 0..rng.random_range(3_u8..7) {
        let hz = rung_hz(chord, 84, rng.random_range(0..6));
        let tone = Tone::rising_in(0.02).overtones(hz, 3.0, &[(1.0, 1.0, 1.0), (2.76, 0.12, 0.4)]);
        play(
            tone.at_level(rng.random_range(0.018..0.038)),
            pan + 0.06 * f32::from(tube),
            late_s,
        );
        late_s += rng.random_range(0.08..0.2) * (1.0 + 0.5 * f32::from(tube));
    }
}

/// A drop's note is that of the bubble under it, which rises.
fn drops(chord: Chord, pan: f32, rng: &mut Rng, play: Play) {
    for drop in 0..rng.random_range(2_u8..4) {
        let tone =
            Tone::rising_in(0.018).partial(rung_hz(chord, 74, rng.random_range(0..5)), 0.12, 0.4);
        play(
            tone.bent(-0.25, 0.02),
            pan,
            f32::from(drop) * rng.random_range(0.3..0.4),
        );
    }
}

fn owl(chord: Chord, pan: f32, _: &mut Rng, play: Play) {
    for (rung, ring_s, late_s) in [(1, 0.7, 0.0), (0, 1.5, 0.5)] {
        let overtones = [(1.0, 0.15, 1.0), (2.0, 0.012, 0.8)];
        let tone = Tone::rising_in(0.07).overtones(rung_hz(chord, 64, rung), ring_s, &overtones);
        play(tone.bent(0.03, 0.08), pan, late_s);
    }
}

fn cricket(chord: Chord, pan: f32, rng: &mut Rng, play: Play) {
    let hz = rung_hz(chord, 102, 0);
    for pulse in 0..3 * rng.random_range(2_u8..4) {
        let late_s = 0.42 * f32::from(pulse / 3) + 0.045 * f32::from(pulse % 3);
        play(Tone::rising_in(0.012).partial(hz, 0.06, 0.09), pan, late_s);
    }
}
