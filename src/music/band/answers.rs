//! What the band plays off the beat, in answer to the visitors: a chord under the stroke that begins
//! a phrase, a few notes in the pause after it, and a flourish for an occasion.

use super::instruments::{self, Patch};
use super::note::Note;
use crate::model::{Micros, Occasion};
use crate::music::harmony::Chord;

/// A pause is this many times her last gap, within these times. The guide comes in after 1.85 s.
const PAUSE_GAPS: f64 = 1.6;
const PAUSE_S: (f64, f64) = (0.5, 1.1);
/// The answer is as quick as her phrase was, within these gaps.
const ANSWER_GAP_S: (f64, f64) = (0.13, 0.22);
const ANSWER_NOTES: usize = 4;
/// A phrase has at least so many strokes, of all players together.
const LEAST_STROKES: u32 = 2;

#[derive(Default)]
pub struct Answers {
    last_stroke: Option<Micros>,
    gap_s: f64,
    /// Since the last pause.
    strokes: u32,
    given: usize,
}

impl Answers {
    /// Returns whether the stroke begins a phrase.
    pub fn on_stroke(&mut self, time: Micros) -> bool {
        let gap_s = self
            .last_stroke
            .replace(time)
            .map(|last| (time - last).seconds());
        self.gap_s = gap_s.filter(|it| *it > 0.05).unwrap_or(self.gap_s);
        self.strokes = self.strokes.saturating_add(1);
        self.strokes == 1
    }

    /// Answers once everybody has paused, from `floor` up, rising and coming home by turns.
    pub fn in_a_pause(
        &mut self,
        now: Micros,
        (chord, strings): (Chord, Patch),
        floor: i32,
        sound: &mut impl FnMut(Note),
    ) {
        let pause_s = (PAUSE_GAPS * self.gap_s).clamp(PAUSE_S.0, PAUSE_S.1);
        let has_paused = self
            .last_stroke
            .is_some_and(|last| (now - last).seconds() > pause_s);
        if !has_paused || std::mem::take(&mut self.strokes) < LEAST_STROKES {
            return;
        }
        self.given += 1;
        let gap_s = (self.gap_s / 2.0).clamp(ANSWER_GAP_S.0, ANSWER_GAP_S.1) as f32;
        for (rung, pitch) in chord
            .ladder(chord.pitch(0, floor))
            .take(ANSWER_NOTES)
            .enumerate()
        {
            let place = if self.given % 2 == 1 {
                rung
            } else {
                ANSWER_NOTES - 1 - rung
            };
            let note = Note::new(strings(pitch), 0.42, 0.25 * rung as f32 - 0.4);
            sound(note.after(gap_s * place as f32));
        }
    }
}

/// Under her first stroke, while the band has no pulse to play.
pub fn welcome((chord, strings): (Chord, Patch), sound: &mut impl FnMut(Note)) {
    sound(Note::bass(instruments::bass(chord.pitch(0, 36), 3.5), 0.55));
    for (rung, pitch) in (50..).filter(|it| chord.holds(*it)).take(3).enumerate() {
        let note = Note::new(strings(pitch), 0.22, 0.4 * rung as f32 - 0.4);
        sound(note.after(0.04 + 0.03 * rung as f32));
    }
}

pub fn mark(occasion: Occasion, (chord, strings): (Chord, Patch), sound: &mut impl FnMut(Note)) {
    let (floor, notes, gap_s, level) = match occasion {
        Occasion::Hatching => (60, 9, 0.07, 0.3),
        Occasion::GameBegins => (43, 4, 0.2, 0.5),
        Occasion::GameWon => (48, 12, 0.035, 0.45),
    };
    sound(Note::bass(
        instruments::bass(chord.pitch(0, 36), 4.0),
        1.6 * level,
    ));
    sound(
        Note::new(instruments::chime(chord.pitch(0, 84)), 0.5 * level, 0.3)
            .after(notes as f32 * gap_s),
    );
    for (rung, pitch) in (floor..)
        .filter(|it| chord.holds(*it))
        .take(notes)
        .enumerate()
    {
        let pan = 1.4 * rung as f32 / notes as f32 - 0.7;
        sound(Note::new(strings(pitch), level, pan).after(gap_s * rung as f32));
    }
}
