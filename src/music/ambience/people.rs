//! The crowd: a voice too far off to have words, and applause, clap by clap.

use rand::RngExt;

use super::event::Play;
use crate::model::Rng;
use crate::music::harmony::{Chord, pick};
use crate::music::tone::{Hiss, Tone, pitch_hz};

/// So many talkers say something about this often.
const USUAL_TALKERS: f32 = 15.0;
const WORDS_EVERY_SECONDS: f32 = 9.0;
const VOICE_LEVEL: f32 = 0.075;
/// The lowest pitch of a man, a woman and a child.
const VOICES: [i32; 3] = [48, 57, 64];
/// The first resonance of the mouth in "oo", "oh" and "ah".
const VOWELS_HZ: [f32; 3] = [330.0, 480.0, 720.0];
/// So many run together, and no microphone takes one for a stroke.
const MOST_CLAPS_PER_SECOND: f32 = 70.0;
const LEAST_CLAPPERS: f32 = 3.0;
const CLAP_LEVEL: f32 = 0.16;

pub fn words_per_second(talkers: f32) -> f32 {
    (talkers / USUAL_TALKERS).sqrt().min(1.5) / WORDS_EVERY_SECONDS
}

/// A few sing-song syllables.
pub fn say(chord: Chord, rng: &mut Rng, play: Play) {
    let (floor, pan, mut late_s) = (pick(&VOICES, rng), rng.random_range(-0.7..0.7), 0.0);
    for _ in 0..rng.random_range(2..5) {
        let hz = pitch_hz(
            chord
                .ladder(floor)
                .nth(rng.random_range(0..3))
                .unwrap_or(floor),
        );
        let vowel_hz = pick(&VOWELS_HZ, rng);
        let harmonics: [_; 6] = std::array::from_fn(|at| {
            let (ratio, off) = (at as f32 + 1.0, ((at as f32 + 1.0) * hz / vowel_hz).log2());
            (ratio, VOICE_LEVEL / (1.0 + 6.0 * off * off), 1.0)
        });
        let tone = Tone::rising_in(0.05).overtones(hz, 0.6, &harmonics);
        play(tone.bent(rng.random_range(-0.06..0.06), 0.06), pan, late_s);
        late_s += rng.random_range(0.17..0.3);
    }
}

pub fn claps_per_second(clappers: f32) -> f32 {
    (3.5 * (clappers - LEAST_CLAPPERS)).clamp(0.0, MOST_CLAPS_PER_SECOND)
}

/// Cupped hands are low, and flat ones high.
pub fn clap(level: f32, rng: &mut Rng, play: Play) {
    let hands = Hiss::new(
        700.0 * rng.random_range(0.0..1.7_f32).exp2(),
        2.2,
        CLAP_LEVEL,
        0.09,
    );
    let tone = Tone::rising_in(0.01).hiss(hands.rising(0.025));
    play(
        tone.at_level(level * rng.random_range(0.5..1.0)),
        rng.random_range(-0.8..0.8),
        0.0,
    );
}
