//! Makes a tune of one player's strokes, in the band's chord.
//!
//! A phrase is four figures of four notes: a motif, the motif with another ending, the motif a step
//! higher, and a way home. What she does overrules it: an accent leaps up, quick strokes run along
//! the scale, a pause begins the phrase anew, and each of her pads has its own part of the range.

use rand::RngExt;

use super::pads::PadUse;
use crate::model::{Micros, Rng, Stroke};
use crate::music::harmony::{Backing, pick};

/// Rungs are the notes that the chord allows, from the drum's lowest. There are about five to the octave.
const TOP_RUNG: i32 = 10;
/// One pad keeps above the low pad's rungs, so that a second pad is plainly lower or higher.
const HOME_RUNG: i32 = 4;
const ONE_PAD_FROM: i32 = 2;
const FIGURE: usize = 4;
/// Rungs from home.
const MOTIFS: [[i32; FIGURE]; 8] = [
    [0, 1, 2, 1],
    [0, 2, 3, 2],
    [0, 0, 2, 1],
    [0, 2, 1, 3],
    [1, 0, -1, 0],
    [0, 1, 3, 2],
    [1, 2, 0, -1],
    [0, -1, 1, 2],
];
const WAY_HOME: [i32; FIGURE] = [3, 2, 1, 0];
/// After a whole phrase, the motif changes with this chance.
const NEW_MOTIF: f64 = 0.4;
const RUN_GAP: Micros = Micros::from_millis(210);
/// A pause is at least this long, and nearly twice her last gap.
const PAUSE: Micros = Micros::from_millis(900);
const NEWCOMER_AFTER: Micros = Micros::from_millis(10_000);
/// A stroke moves a rung for each so much velocity that it differs from her usual, beyond the first.
const ACCENT: f32 = 16.0;

#[derive(Clone, Copy, Default)]
pub struct Tune {
    motif: [i32; FIGURE],
    /// The place of the next note in the phrase.
    place: usize,
    rung: i32,
    is_falling: bool,
    usual_velocity: f32,
    last_stroke: Option<Micros>,
    last_gap: Micros,
}

impl Tune {
    /// The pitch of this stroke, on a drum whose range begins at `lowest`.
    pub fn next_pitch(
        &mut self,
        stroke: &Stroke,
        pad_use: &PadUse,
        lowest: i32,
        backing: Backing,
        rng: &mut Rng,
    ) -> i32 {
        let gap = self
            .last_stroke
            .replace(stroke.time)
            .map(|last| stroke.time - last);
        let (gap, velocity) = (gap.unwrap_or(NEWCOMER_AFTER), f32::from(stroke.velocity));
        if gap >= NEWCOMER_AFTER {
            (self.motif, self.usual_velocity, self.place) = (pick(&MOTIFS, rng), velocity, 0);
        } else if gap > PAUSE && gap.0 > self.last_gap.0 / 5 * 9 {
            // She takes up the next figure, so that short phrases answer one another.
            self.place = self.place.next_multiple_of(FIGURE) % (4 * FIGURE);
        }
        self.last_gap = gap;
        let accent = ((velocity - self.usual_velocity) / ACCENT) as i32;
        self.usual_velocity += (velocity - self.usual_velocity) / 6.0;

        let [low, high] = rungs_of(pad_use);
        let is_run = gap < RUN_GAP && pad_use.pads == 1;
        let comes_to_rest = !is_run && (self.place == 4 * FIGURE - 1 || backing.is_cadence);
        let is_strong = !is_run && self.place.is_multiple_of(2);
        let wanted = if is_run {
            self.is_falling = self.rung >= high || (self.is_falling && self.rung > low);
            self.rung + if self.is_falling { -1 } else { 1 }
        } else {
            let home = if pad_use.pads == 1 {
                HOME_RUNG
            } else {
                low + (high - low) / 3
            };
            home + self.step_in_phrase(rng) + accent
        };

        let chord = backing.chord;
        let ladder = (0..).zip((lowest..).filter(|it| chord.allows(*it)));
        let cost = |&(rung, pitch): &(i32, i32)| {
            let is_off_root = comes_to_rest && chord.pitch(0, pitch) != pitch;
            let is_off_chord = (is_strong || comes_to_rest) && !chord.holds(pitch);
            2 * (rung - wanted).abs() + 7 * i32::from(is_off_root) + 3 * i32::from(is_off_chord)
        };
        let within = ladder
            .take_while(|it| it.0 <= high)
            .filter(|it| it.0 >= low);
        let pitch;
        (self.rung, pitch) = within.min_by_key(cost).unwrap_or((low, lowest));
        pitch
    }

    /// How long her latest note sings: less in quick playing, so that each stroke stands clear.
    pub fn sustain(&self) -> f32 {
        (2.0 * self.last_gap.seconds() as f32).clamp(0.6, 1.25)
    }

    fn step_in_phrase(&mut self, rng: &mut Rng) -> i32 {
        let (figure, note) = (self.place / FIGURE, self.place % FIGURE);
        let step = match (figure, note) {
            (1, 3) => self.motif[note] + pick(&[-2, -1, 1, 2], rng),
            (0 | 1, _) => self.motif[note],
            (2, _) => self.motif[note] + 2,
            _ => WAY_HOME[note],
        };
        self.place = (self.place + 1) % (4 * FIGURE);
        if self.place == 0 && rng.random_bool(NEW_MOTIF) {
            self.motif = pick(&MOTIFS, rng);
        }
        step
    }
}

/// The lowest and the highest rung of a pad.
fn rungs_of(pad_use: &PadUse) -> [i32; 2] {
    match (pad_use.pads, pad_use.rank) {
        (1, _) => [ONE_PAD_FROM, TOP_RUNG],
        (2, 0) => [0, HOME_RUNG - 2],
        (2, _) => [HOME_RUNG + 2, TOP_RUNG],
        (pads, rank) => {
            let edge = |rank: u32| (rank * (TOP_RUNG as u32 + 1) / pads) as i32;
            [edge(rank), (edge(rank + 1) - 1).max(edge(rank))]
        }
    }
}
