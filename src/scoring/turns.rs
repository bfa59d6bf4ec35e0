//! Two who take turns: one plays a phrase, and the other answers.

use std::collections::VecDeque;

use super::Playing;
use crate::model::{Micros, Stroke};

/// Long enough for three turns.
const KEPT: Micros = Micros::from_seconds(24.0);
const MOST_STROKES: usize = 384;
/// A turn has at least so many strokes, over this long.
const LEAST_STROKES: usize = 3;
const SHORTEST_TURN: Micros = Micros::from_millis(500);
const LONGEST_TURN: Micros = Micros::from_seconds(11.0);
/// The answer comes within this time, and may begin this much before the other has ended.
const LONGEST_WAIT: Micros = Micros::from_millis(3500);
const OVERLAP: Micros = Micros::from_millis(750);
/// A silence this long ends a phrase.
const BREATH: Micros = Micros::from_millis(1400);

/// What a player's own turns must earn, on the mean of about so many seconds of them.
const FIT_MERIT: f32 = 0.2;
const FIT_OVER_S: f32 = 8.0;

/// Whether a player is fit to be judged with a partner. A flailer has lucky moments, but no more.
#[derive(Default)]
pub struct Fitness {
    mean_merit: f32,
    played_s: f32,
}

impl Fitness {
    /// Notes what her own strokes have earned over the last `elapsed_s`, if she is playing.
    pub fn note(&mut self, merit: f32, playing: &Playing<'_>, elapsed_s: f32) {
        let silence = playing.strokes().last().map(|it| playing.now() - it.time);
        if silence.is_some_and(|it| it < BREATH) && elapsed_s > 0.0 {
            self.played_s = (self.played_s + elapsed_s).min(FIT_OVER_S);
            self.mean_merit += (merit - self.mean_merit) * (elapsed_s / self.played_s).min(1.0);
        }
    }

    pub fn is_enough(&self) -> bool {
        self.mean_merit > FIT_MERIT
    }
}

/// One station's own strokes, kept through its rests.
#[derive(Default)]
pub struct StrokeLog(VecDeque<Stroke>);

/// From a first stroke to a last.
#[derive(Clone, Copy)]
pub struct Phrase {
    from: Micros,
    until: Micros,
    strokes: usize,
}

impl StrokeLog {
    pub fn add(&mut self, stroke: Stroke) {
        self.0
            .insert(self.0.partition_point(|it| it.time <= stroke.time), stroke);
        if self.0.len() > MOST_STROKES {
            self.0.pop_front();
        }
    }

    pub fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.0.iter()
    }

    /// The phrases up to `now`, the latest first. A stray stroke is none, unless it has just begun one.
    pub fn phrases(&mut self, now: Micros) -> Vec<Phrase> {
        self.0
            .retain(|stroke| now - stroke.time < KEPT && stroke.time - now < KEPT);
        let past = self.0.partition_point(|stroke| stroke.time <= now);
        let runs = self.0.make_contiguous()[..past].chunk_by(|a, b| b.time - a.time < BREATH);
        let phrases = runs.rev().map(|run| Phrase {
            from: run[0].time,
            until: run[run.len() - 1].time,
            strokes: run.len(),
        });
        let is_whole =
            |it: &Phrase| it.strokes >= LEAST_STROKES && it.until - it.from >= SHORTEST_TURN;
        phrases
            .filter(|it| is_whole(it) || now - it.until < BREATH)
            .collect()
    }
}

/// Whether `one` has answered `other`, who had answered them, and the game goes on.
pub fn has_answered(one: &[Phrase], other: &[Phrase], now: Micros) -> bool {
    let ([answer, opening, ..], [call, ..]) = (one, other) else {
        return false;
    };
    let follows = |later: &Phrase, earlier: &Phrase| {
        later.from + OVERLAP >= earlier.until && later.from - earlier.until <= LONGEST_WAIT
    };
    follows(call, opening)
        && follows(answer, call)
        && now - answer.from <= LONGEST_TURN
        && now - answer.until <= LONGEST_WAIT
}
