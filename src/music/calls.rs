//! The birds' calls. Its outline gives a species its song, its size the register, and the band's
//! chord the notes. Each note swells in, and leaves sharp attacks to the drums.

use rand::RngExt;

use crate::config::{Outline, Species};
use crate::model::Rng;
use crate::music::harmony::Chord;
use crate::music::tone::{Hiss, Tone, pitch_hz};

const LEVEL: f32 = 0.05;
/// The pitch of a bird with wings a metre wide. Half the size is an octave higher.
const METRE_PITCH: f32 = 81.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throat {
    outline: Outline,
    lowest_pitch: i32,
}

impl Throat {
    /// For the finale's birds, which are in no list of species.
    pub const BLOSSOM: Self = Self {
        outline: Outline::Swallow,
        lowest_pitch: 88,
    };

    pub fn of(species: &Species) -> Self {
        let pitch = METRE_PITCH - 12.0 * species.wingspan_m.log2();
        Self {
            outline: species.outline,
            lowest_pitch: pitch.clamp(69.0, 98.0) as i32,
        }
    }

    /// Gives `sound` each note of one call, with how many seconds later it begins.
    pub fn call(self, chord: Chord, rng: &mut Rng, mut sound: impl FnMut(Tone, f32)) {
        let hz = |rung: usize, below: i32| {
            let mut pitches = (self.lowest_pitch - below..).filter(|it| chord.holds(*it));
            pitch_hz(pitches.nth(rung).unwrap_or(self.lowest_pitch))
        };
        let mut sing = |tone: Tone, level: f32, late_s| sound(tone.at_level(LEVEL * level), late_s);
        match self.outline {
            // A twitter, each note flicked upwards.
            Outline::Swallow => {
                for note in 0..rng.random_range(3..7) {
                    let tone = whistle(hz(rng.random_range(0..3), 0), 0.03, 0.3);
                    sing(
                        tone.bent(-0.2, 0.018),
                        1.4 * swelling(note),
                        0.105 * note as f32,
                    );
                }
            }
            // A trill that steps down.
            Outline::Finch => {
                for note in 0..8 {
                    let tone = whistle(hz(2 - note / 3, 2), 0.025, 0.22);
                    sing(
                        tone.bent(0.12, 0.012),
                        1.4 * swelling(note),
                        0.075 * note as f32,
                    );
                }
            }
            // Two hoarse notes, far below its size.
            Outline::Egret => {
                for note in 0..2 {
                    sing(croak(hz(1 - note, 24)), 1.5, 0.45 * note as f32);
                }
            }
            // A long cry that sinks onto its note, and two short ones.
            Outline::Kite => {
                sing(whistle(hz(1, 0), 0.11, 1.9).bent(0.07, 0.07), 1.0, 0.0);
                for late_s in [0.6, 0.8] {
                    sing(whistle(hz(0, 0), 0.045, 0.55).bent(0.06, 0.03), 0.5, late_s);
                }
            }
            // Two mellow notes, slurred up and down.
            Outline::Quetzal => {
                sing(whistle(hz(1, 2), 0.07, 1.0).bent(-0.1, 0.04), 1.1, 0.0);
                sing(whistle(hz(0, 2), 0.07, 1.2).bent(0.1, 0.05), 1.1, 0.36);
            }
        }
    }
}

fn swelling(note: usize) -> f32 {
    (0.45 + 0.2 * note as f32).min(1.0)
}

fn whistle(hz: f32, rise_s: f32, ring_s: f32) -> Tone {
    Tone::rising_in(rise_s).overtones(hz, ring_s, &[(1.0, 3.0, 1.0), (2.0, 0.2, 0.7)])
}

fn croak(hz: f32) -> Tone {
    let overtones = [
        (1.0, 1.2, 1.0),
        (2.0, 1.6, 1.0),
        (2.08, 0.6, 0.9),
        (3.0, 1.2, 0.9),
        (4.0, 0.7, 0.8),
        (5.0, 0.4, 0.7),
    ];
    Tone::rising_in(0.06)
        .overtones(hz, 0.8, &overtones)
        .bent(-0.06, 0.04)
        .hiss(Hiss::new(3.0 * hz, 2.5, 0.5, 0.7).rising(0.1))
}
