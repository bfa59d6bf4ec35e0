//! Tunes: a short motif, repeated over other chords, varied and answered, with rests between.

use rand::RngExt;

use crate::model::Rng;
use crate::music::harmony::{Chord, pick};

/// A motif lasts two bars, and leaves the end of them free to breathe.
pub const MOTIF_STEPS: usize = 16;
const SUNG_STEPS: usize = 11;
const LOWEST: i32 = 67;
const HIGHEST: i32 = 84;
/// Moves up or down the allowed notes: mostly steps, seldom a leap.
const MOVES: [i8; 10] = [-2, -1, -1, -1, 0, 1, 1, 1, 2, 3];
const ON_BEAT_CHANCE: f64 = 0.55;
const OFF_BEAT_CHANCE: f64 = 0.3;
const REST_CHANCE: f64 = 0.22;
const MIRROR_CHANCE: f64 = 0.25;

pub struct Melody {
    /// For each half beat, the move that it makes, if it has a note.
    motif: [Option<i8>; MOTIF_STEPS],
    /// Where each statement starts, so that it is known again.
    home: i32,
    pitch: i32,
    direction: i32,
    resting: bool,
}

impl Melody {
    pub fn new(rng: &mut Rng) -> Self {
        let mut motif = std::array::from_fn(|step| invent(step, rng));
        // However the dice fall, it has a beginning and an end.
        motif[pick(&[0, 0, 1, 2], rng)] = Some(0);
        motif[pick(&[6, 8, 8, 10], rng)] = Some(-1);
        let home = rng.random_range(LOWEST + 4..HIGHEST - 4);
        Self {
            motif,
            home,
            pitch: home,
            direction: 1,
            resting: false,
        }
    }

    /// Begins the next two bars: the motif with one note changed, upside down, or a rest.
    pub fn restate(&mut self, rng: &mut Rng) {
        self.resting = !self.resting && rng.random_bool(REST_CHANCE);
        self.direction = if rng.random_bool(MIRROR_CHANCE) {
            -1
        } else {
            1
        };
        self.pitch = self.home + rng.random_range(-2..=2);
        let step = rng.random_range(3..SUNG_STEPS);
        self.motif[step] = invent(step, rng);
    }

    /// The pitch at this half beat of the motif. Strong beats and the last note rest on the chord.
    pub fn sing(&mut self, step: usize, chord: Chord) -> Option<i32> {
        let moves = i32::from(self.motif[step].filter(|_| !self.resting)?) * self.direction;
        // A move is about a whole tone; one that would leave the range turns back.
        let way = match self.pitch + 2 * moves {
            HIGHEST.. => -1,
            ..LOWEST => 1,
            _ if moves < 0 => -1,
            _ => 1,
        };
        for _ in 0..moves.abs() {
            self.pitch = next(self.pitch + way, way, |pitch| chord.allows(pitch));
        }
        let is_last = self.motif[step + 1..].iter().all(Option::is_none);
        let settles = is_last || step.is_multiple_of(4);
        self.pitch = next(self.pitch, way, |pitch| {
            chord.holds(pitch) || (!settles && chord.allows(pitch))
        });
        Some(self.pitch)
    }
}

fn invent(step: usize, rng: &mut Rng) -> Option<i8> {
    let likelihood = [ON_BEAT_CHANCE, OFF_BEAT_CHANCE][step % 2];
    (step < SUNG_STEPS && rng.random_bool(likelihood)).then(|| pick(&MOVES, rng))
}

/// The first pitch that fits, going `way` from `pitch`. A chord note is never far.
fn next(mut pitch: i32, way: i32, fits: impl Fn(i32) -> bool) -> i32 {
    while !fits(pitch) {
        pitch += way;
    }
    pitch
}
