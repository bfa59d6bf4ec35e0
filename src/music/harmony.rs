//! Keys and chords. Pitches are MIDI notes; degrees count up the major scale from 0.
//! A season's mode is that scale from another degree, and its chords are numbered from there, from 1.

use rand::RngExt;

use crate::config::SeasonBand;
use crate::model::Rng;

const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
/// F, C, G and D: neighbours share all but one note, and all hold the drums' tuning.
const KEYS: [i32; 4] = [5, 0, 7, 2];
const KEY_CHANGE_CHANCE: f64 = 0.35;
pub const TONIC: usize = 1;
pub const PROGRESSION_CHORDS: usize = 4;

#[derive(Clone, Copy)]
pub struct Chord {
    key: i32,
    degree: usize,
}

impl Chord {
    /// The lowest pitch from `floor` up that lies `steps` of the scale above the root.
    pub fn pitch(self, steps: usize, floor: i32) -> i32 {
        let class = self.key + MAJOR[(self.degree + steps) % MAJOR.len()];
        floor + (class - floor).rem_euclid(12)
    }

    /// The steps to the note that colours it: a minor chord's seventh, a major chord's ninth.
    pub fn colour(self) -> usize {
        if matches!(self.degree, 1 | 2 | 5) {
            6
        } else {
            1
        }
    }

    pub fn holds(self, pitch: i32) -> bool {
        [0, 2, 4]
            .iter()
            .any(|&steps| self.pitch(steps, pitch) == pitch)
    }

    /// Whether a tune may touch `pitch`: it is pentatonic, and no semitone above a chord note.
    pub fn allows(self, pitch: i32) -> bool {
        let pentatonic = matches!((pitch - self.key).rem_euclid(12), 0 | 2 | 4 | 7 | 9);
        self.holds(pitch) || (pentatonic && !self.holds(pitch - 1))
    }

    /// Its notes, colour included, from `floor` upwards.
    pub fn ladder(self, floor: i32) -> impl Iterator<Item = i32> {
        (floor..).filter(move |&it| self.holds(it) || self.pitch(self.colour(), it) == it)
    }
}

/// What a player's tune has to fit.
#[derive(Clone, Copy)]
pub struct Backing {
    pub chord: Chord,
    /// The band's phrase is coming to rest.
    pub is_cadence: bool,
    /// The music is a curator's track, and the chord only a guess.
    pub is_track: bool,
}

pub struct Harmony {
    pub band: &'static SeasonBand,
    key_index: usize,
    progression: [usize; PROGRESSION_CHORDS],
}

impl Harmony {
    pub fn new(band: &'static SeasonBand, rng: &mut Rng) -> Self {
        let mut harmony = Self {
            band,
            key_index: rng.random_range(0..KEYS.len()),
            progression: [TONIC; PROGRESSION_CHORDS],
        };
        harmony.move_on(rng);
        harmony
    }

    pub fn chord(&self, place: usize) -> Chord {
        self.on(self.progression[place % PROGRESSION_CHORDS])
    }

    /// The mode's chord of this number, in the present key.
    pub fn on(&self, number: usize) -> Chord {
        Chord {
            key: KEYS[self.key_index],
            degree: self.band.degree_of(number),
        }
    }

    /// A new progression, now and then in a neighbouring key.
    pub fn move_on(&mut self, rng: &mut Rng) {
        if rng.random_bool(KEY_CHANGE_CHANCE) {
            let up = self.key_index == 0 || (self.key_index + 1 < KEYS.len() && rng.random());
            self.key_index = if up {
                self.key_index + 1
            } else {
                self.key_index - 1
            };
        }
        self.progression[0] = pick(&self.band.openings, rng);
        self.rewrite_from(1, rng);
    }

    /// Keeps the opening chords, and chooses another ending.
    pub fn vary(&mut self, rng: &mut Rng) {
        self.rewrite_from(PROGRESSION_CHORDS / 2, rng);
    }

    fn rewrite_from(&mut self, first: usize, rng: &mut Rng) {
        for place in first..PROGRESSION_CHORDS {
            self.progression[place] = pick(&self.band.moves[self.progression[place - 1] - 1], rng);
        }
    }
}

pub fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.random_range(0..choices.len())]
}
