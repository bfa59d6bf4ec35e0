//! The sounds of guides and own birds. Fixed pitches belong to every key of the band.
//!
//! What is to be copied or kept in time with is struck. What only speaks to the visitor is whistled,
//! and swells in, so that it is never taken for a stroke.

use super::wood;
use crate::model::TapKind;
use crate::music::harmony::Chord;
use crate::music::tone::{Hiss, Tone, pitch_hz};

const D2: i32 = 38;
const D4: i32 = 62;
const G4: i32 = 67;
const D5: i32 = 74;
const A5: i32 = 81;
const D6: i32 = 86;
const A6: i32 = 93;

/// Gives `play` each tone of the sound, with how many seconds later it begins.
pub fn sound(kind: TapKind, force: f32, chord: Chord, mut play: impl FnMut(Tone, f32)) {
    match kind {
        TapKind::Peck => play(wood::block(pitch_hz(D6), force), 0.0),
        TapKind::Call => play(landing(chord.pitch(0, 72), force), 0.0),
        // It rises, as a question does.
        TapKind::YourTurn => play(
            whistle(chord.pitch(4, 76), 0.09, 1.1)
                .bent(-0.25, 0.09)
                .at_level(0.9),
            0.0,
        ),
        TapKind::Chirp => play(chirp(force), 0.0),
        // Low and falling, but gentle.
        TapKind::Miss => {
            play(whistle(G4, 0.04, 0.55).bent(0.06, 0.06).at_level(0.7), 0.0);
            play(whistle(D4, 0.05, 0.9).bent(0.12, 0.1).at_level(0.7), 0.24);
        }
        TapKind::Rally => {
            for (pitch, late_s) in [(D5, 0.0), (A5, 0.2), (D6, 0.4), (A5, 0.6), (D6, 0.8)] {
                play(whistle(pitch, 0.025, 0.6).bent(-0.06, 0.02), late_s);
            }
        }
        // Two reeds that beat against each other, as in a referee's whistle.
        TapKind::Halt => {
            let shrill = whistle(A6, 0.02, 1.3).partial(pitch_hz(A6) * 1.017, 0.5, 1.3);
            play(shrill.at_level(0.7), 0.0);
        }
        // One long slide upwards, whose end the ear can foresee.
        TapKind::WindUp => play(whistle(D6, 0.3, 1.6).bent(-0.7, 0.4).at_level(2.2), 0.0),
        TapKind::Boom => play(boom(), 0.0),
        TapKind::Hatch => {
            for (pitch, rung) in chord.ladder(D5).zip(0_u8..10) {
                play(
                    shimmer(pitch, f32::from(rung + 1) / 10.0),
                    0.09 * f32::from(rung),
                );
            }
        }
        TapKind::Song(lowest) | TapKind::RoostSong(lowest) => {
            let pitch = chord.ladder(lowest.into()).next().unwrap_or(A5);
            play(
                whistle(pitch, 0.03, 0.42).bent(-0.12, 0.02).at_level(0.95),
                0.0,
            );
        }
    }
}

/// A knock on wood with a short note in it, so that quick taps stay apart and still belong to the music.
fn landing(pitch: i32, force: f32) -> Tone {
    let hz = pitch_hz(pitch);
    let overtones = [
        (1.0, 0.42, 1.0),
        (0.5, 0.3, 0.5),
        (3.0, -0.1, 0.4),
        (5.4, 0.12 * force, 0.12),
    ];
    Tone::rising_in(0.0002)
        .overtones(hz, 0.8, &overtones)
        .hiss(Hiss::new(2500.0, 0.8, 0.02 + 0.08 * force, 0.012))
        .at_level(0.8)
}

/// A whistle that slides upwards. The more force, the higher.
fn chirp(force: f32) -> Tone {
    let hz = pitch_hz(A6) * (0.45 + force);
    Tone::rising_in(0.012)
        .partial(hz, 0.75, 0.26)
        .bent(-0.3, 0.03)
}

fn whistle(pitch: i32, rise_s: f32, ring_s: f32) -> Tone {
    let overtones = [(1.0, 0.7, 1.0), (2.0, 0.07, 0.7)];
    Tone::rising_in(rise_s).overtones(pitch_hz(pitch), ring_s, &overtones)
}

fn shimmer(pitch: i32, swell: f32) -> Tone {
    let overtones = [(1.0, 0.06 + 0.1 * swell, 1.0), (2.0, 0.02, 0.5)];
    Tone::rising_in(0.06).overtones(pitch_hz(pitch), 1.9, &overtones)
}

fn boom() -> Tone {
    let overtones = [
        (1.0, 0.6, 1.0),
        (1.5, 0.3, 0.6),
        (2.0, 0.25, 0.5),
        (3.0, 0.15, 0.3),
    ];
    Tone::rising_in(0.001)
        .overtones(pitch_hz(D2), 1.4, &overtones)
        .bent(0.4, 0.04)
        .hiss(Hiss::new(900.0, 0.7, 0.08, 0.08))
}
