//! Call and echo at one drum.
//!
//! ```text
//! a short phrase ─> copy ─> waiting ─> offer ─> listening ─> answering ─> resting
//!                                        ^──── no answer ────┘              │
//!                                        └──────────────────────────────────┘
//! ```

use std::ops::RangeInclusive;

use super::lessons::Lessons;
use super::run::{RunOnset, StrokeRun, length, times};
use crate::model::{Cue, Micros, Rng, StationId, Stroke, Tap, TapKind};
use crate::visit::echo::Echo;
use crate::visit::news::{News, Outbox};

pub const MOST_TAPS: usize = 10;
const PHRASE: RangeInclusive<usize> = 3..=MOST_TAPS;
/// From the decision to call until the first tap: one leap from the perch.
pub const LEAP: Micros = Micros::from_millis(450);
/// The mixer learns of a tap this early.
const NOTICE: Micros = Micros::from_millis(120);
/// How long a visitor may take to play on after a copy, and to begin an answer.
const WAIT: Micros = Micros::from_millis(2200);
const LISTEN: Micros = Micros::from_millis(4500);
const MOST_UNANSWERED: u8 = 3;
/// An answer that is whole and good need not wait for a full pause: this long if it is this like the
/// call, and else the second.
const AT_ONCE: (Micros, Micros) = (Micros::from_millis(250), Micros::from_millis(800));
const UNMISTAKABLE: f32 = 0.8;
/// So many strokes more than the call's, or twice its length, are no answer any longer, but playing.
const MOST_EXTRA: usize = 5;
/// From a verdict until the next offer.
const REST: Micros = Micros::from_millis(1500);
/// A neighbour counts as playing for this long, which is what one who takes turns may wait.
const TURN: Micros = Micros::from_millis(3500);
/// After this much silence, the next stroke is a newcomer's.
const FORGET: Micros = Micros::from_millis(25_000);
const FAREWELL_TAPS: usize = 5;
const SOFTEST_TAP: u8 = 70;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Copy,
    Offer,
    /// A copy after the finale, which no offer follows.
    Farewell,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum GamePhase {
    #[default]
    Idle,
    Calling {
        purpose: Purpose,
        sounded: usize,
    },
    Waiting {
        since: Micros,
    },
    Listening {
        since: Micros,
    },
    Answering,
    Resting {
        since: Micros,
        is_pleased: bool,
        /// The length of the run at the verdict.
        strokes: usize,
    },
}

/// What the other drums are doing.
#[derive(Clone, Copy)]
pub struct OtherDrums {
    pub silence: Micros,
    pub are_called: bool,
    /// One has played more than a stray stroke or two, and goes on.
    pub have_struck_up: bool,
}

pub struct Game {
    station: StationId,
    pub turn: GamePhase,
    pub run: StrokeRun,
    /// The latest call.
    pub taps: Vec<RunOnset>,
    /// The run has been played back or judged, or is too old for that.
    is_run_used: bool,
    lessons: Lessons,
    unanswered: u8,
}

impl Game {
    pub fn new(station: StationId) -> Self {
        Self {
            station,
            turn: GamePhase::Idle,
            run: StrokeRun::default(),
            taps: Vec::new(),
            is_run_used: true,
            lessons: Lessons::default(),
            unanswered: 0,
        }
    }

    pub fn is_on(&self) -> bool {
        self.turn != GamePhase::Idle
    }

    pub fn on_stroke(&mut self, stroke: &Stroke) {
        if self.run.silence(stroke.time) > FORGET && !self.is_on() {
            self.lessons = Lessons::default();
        }
        let is_new = self.run.on_stroke(stroke);
        (self.is_run_used, self.unanswered) = (false, 0);
        self.turn = match self.turn {
            GamePhase::Listening { .. } => GamePhase::Answering,
            GamePhase::Answering if !is_new => GamePhase::Answering,
            // A stroke or two too many do not cost the next offer.
            GamePhase::Resting { strokes, .. } if !is_new && self.run.count <= strokes + 2 => {
                self.turn
            }
            _ => GamePhase::Idle,
        };
    }

    /// Any visitor's stroke, at any drum, ends a call.
    pub fn interrupt(&mut self, outbox: &mut Outbox) {
        if let GamePhase::Calling { .. } = self.turn {
            self.turn = GamePhase::Idle;
            outbox.cues.push(Cue::CallEnded);
        }
    }

    /// Ends the game, and leaves what was played unanswered.
    pub fn give_up(&mut self, outbox: &mut Outbox) {
        self.interrupt(outbox);
        (self.turn, self.is_run_used) = (GamePhase::Idle, true);
    }

    /// Taps back the visitor's last strokes.
    pub fn say_farewell(&mut self, now: Micros, outbox: &mut Outbox) {
        let last = self.run.onsets.len().saturating_sub(FAREWELL_TAPS);
        self.call(
            self.run.onsets[last..].to_vec(),
            Purpose::Farewell,
            now,
            outbox,
        );
    }

    pub fn step(
        &mut self,
        now: Micros,
        neighbours: OtherDrums,
        rng: &mut Rng,
        outbox: &mut Outbox,
    ) {
        if neighbours.have_struck_up && self.is_on() && self.turn != GamePhase::Answering {
            return self.give_up(outbox);
        }
        let is_over = self.run.is_over(now);
        let is_offer_due = match self.turn {
            GamePhase::Idle => return self.copy_a_phrase(now, neighbours, outbox),
            GamePhase::Calling { purpose, sounded } => {
                return self.go_on(purpose, sounded, now, outbox);
            }
            GamePhase::Answering => return self.judge(now, outbox),
            GamePhase::Waiting { since } => now - since >= WAIT,
            GamePhase::Resting { since, .. } => now - since >= REST && is_over,
            GamePhase::Listening { since } if now - since < LISTEN => false,
            GamePhase::Listening { .. } => {
                self.unanswered += 1;
                self.lessons.mark(false);
                true
            }
        };
        if is_offer_due && (self.unanswered == MOST_UNANSWERED || neighbours.silence < TURN) {
            self.give_up(outbox);
        } else if is_offer_due {
            self.call(self.lessons.phrase(rng), Purpose::Offer, now, outbox);
        }
    }

    fn copy_a_phrase(&mut self, now: Micros, neighbours: OtherDrums, outbox: &mut Outbox) {
        if !self.run.is_over(now) || std::mem::replace(&mut self.is_run_used, true) {
            return;
        }
        let is_alone = |first: &RunOnset| neighbours.silence > now - first.0 + TURN;
        if PHRASE.contains(&self.run.count)
            && !neighbours.are_called
            && self.run.onsets.first().is_some_and(is_alone)
        {
            self.call(self.run.onsets.clone(), Purpose::Copy, now, outbox);
        }
    }

    fn call(&mut self, phrase: Vec<RunOnset>, purpose: Purpose, now: Micros, outbox: &mut Outbox) {
        let Some(&(first, _)) = phrase.first() else {
            return;
        };
        let tap =
            |(time, velocity): RunOnset| (now + LEAP + (time - first), velocity.max(SOFTEST_TAP));
        self.taps = phrase.into_iter().map(tap).collect();
        self.turn = GamePhase::Calling {
            purpose,
            sounded: 0,
        };
        self.is_run_used = true;
        outbox.news.push(News::Call {
            station: self.station,
            times: times(&self.taps),
            is_copy: purpose != Purpose::Offer,
        });
    }

    fn go_on(&mut self, purpose: Purpose, sounded: usize, now: Micros, outbox: &mut Outbox) {
        let due = self.taps.partition_point(|(time, _)| *time <= now + NOTICE);
        for &(time, velocity) in &self.taps[sounded..due] {
            outbox.cues.push(self.tap(time, velocity, TapKind::Call));
        }
        let is_done = self.taps.last().is_none_or(|(last, _)| *last <= now);
        self.turn = match purpose {
            _ if !is_done => GamePhase::Calling {
                purpose,
                sounded: due,
            },
            Purpose::Copy => GamePhase::Waiting { since: now },
            Purpose::Offer => GamePhase::Listening { since: now },
            Purpose::Farewell => GamePhase::Idle,
        };
    }

    fn judge(&mut self, now: Micros, outbox: &mut Outbox) {
        let (strokes, due) = (self.run.count, self.taps.len());
        // A step before the pause is whole, or a stroke just then would begin another run unjudged.
        let is_over = self.run.is_over(now + Micros::of_step(2))
            || strokes > due + MOST_EXTRA
            || (strokes > due
                && length(&self.run.onsets) > length(&self.taps) + length(&self.taps));
        if !is_over && (strokes < due || self.run.silence(now) < AT_ONCE.0) {
            return;
        }
        let echo = Echo::of(&times(&self.taps), &times(&self.run.onsets));
        let is_pleased = echo.is_accepted();
        let is_sure = echo.likeness >= UNMISTAKABLE || self.run.silence(now) >= AT_ONCE.1;
        if !(is_over || (is_pleased && is_sure)) {
            return;
        }
        self.lessons.mark(is_pleased);
        self.turn = GamePhase::Resting {
            since: now,
            is_pleased,
            strokes,
        };
        let station = self.station;
        outbox.news.push(News::Answer {
            station,
            echo,
            taps: due,
        });
        if is_pleased {
            let chirps = [(40, 70), (170, 90), (300, 110)].map(|(after_ms, velocity)| {
                self.tap(
                    now + Micros::from_millis(after_ms),
                    velocity,
                    TapKind::Chirp,
                )
            });
            outbox.cues.extend(chirps);
        }
    }

    pub fn tap(&self, time: Micros, velocity: u8, kind: TapKind) -> Cue {
        Cue::Tap(Tap {
            time,
            station: self.station,
            velocity,
            kind,
        })
    }
}
