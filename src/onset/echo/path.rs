//! The way from the speakers to one microphone.

use std::collections::VecDeque;

use super::ceiling::Ceiling;
use super::cells::{CELL, Cells, SILENCE, cell_of};
use super::drummer::Drummer;
use super::gain_estimate::{GainEstimate, UNKNOWN_GAIN};
use super::likeness::copied_share;
use super::own_sound::{AUDIBLE_POWER, OwnSound, UNSURE_CELLS};
use crate::model::Micros;
use crate::onset::decibels;
use crate::onset::spectrum::{BANDS, Bands, SpectrumFrame, louder};
use crate::onset::waveform::{Waveform, points_in};

/// A sound card's timestamps can be wrong either way, so delays start below zero.
const EARLIEST_CELLS: i64 = -10;
const DELAYS: usize = 90;
/// How far the echo may wander from its delay.
const SLACK_CELLS: i64 = 3;
/// After a break in either stream it may have moved much further, until it is learned again.
const SHAKEN_SLACK_CELLS: usize = 12;
const SHAKEN_CELLS: i64 = 1000;
/// Learning waits this long for both sounds to be complete.
const LEARNING_LAG_CELLS: i64 = UNSURE_CELLS - EARLIEST_CELLS + 2;
const LESSON_CELLS: u32 = 100;
/// How far the echo can pass the least that was seen: rooms favour some notes and speakers.
const MARGIN_DB: f32 = 6.0;
/// This much of the microphone's steady background is put down to the visitors.
const BACKGROUND_SHARE: f32 = 0.9;
/// The background drops at once, and climbs by about 9 dB a second.
const BACKGROUND_CLIMB: f32 = 1.02;
/// A lesson that ends this long after any drum's last stroke is free of it.
const RINGING_CELLS: i64 = 150;
/// The last of the microphone's sound that is searched for a copy of the speakers', in frames,
const COMPARED_FRAMES: usize = 40;
/// and in milliseconds.
const COMPARED_MS: i64 = 120;
/// The bands that a waveform shows, from 1 to 5 kHz.
const WAVEFORM_BANDS: std::ops::Range<usize> = 10..23;
/// Chance explains less of it than this.
const COPIED_SHARE: f32 = 0.3;
/// An attack is shorter, so chance explains more of it.
const ATTACK_MS: i64 = 16;
const ATTACK_COPIED_SHARE: f32 = 0.7;
/// This soon after a drummer's stroke, it must be found twice within the second time.
const DRUMMING_CELLS: i64 = 80;
const DOUBT_CELLS: i64 = 200;

/// The power that the speakers may have put into a frame.
#[derive(Clone, Copy, Default)]
pub struct EchoEstimate {
    pub likely: Bands,
    pub at_most: Bands,
}

/// Each list has an entry for each delay.
pub struct EchoPath {
    heard: Cells,
    background: Bands,
    cell: i64,
    /// When the microphone's stream last broke.
    last_break: i64,
    gains: Vec<Bands>,
    /// The gains in force: the same, but spread over nearby delays after a break.
    bounds: Vec<Bands>,
    lessons: Vec<[GainEstimate; BANDS]>,
    lesson_cells: u32,
    ceiling: Ceiling,
    ceiling_gains: Bands,
    drummer: Drummer,
    /// When any microphone last heard a stroke.
    drummed_anywhere: i64,
    doubted_until: i64,
    /// The power that the last frames held in `WAVEFORM_BANDS`, and its bound, newest first.
    lately: VecDeque<(f32, f32)>,
}

impl EchoPath {
    pub fn new() -> Self {
        Self {
            heard: Cells::new(),
            background: SILENCE,
            cell: i64::MIN,
            last_break: i64::MIN,
            gains: vec![[UNKNOWN_GAIN; BANDS]; DELAYS],
            bounds: vec![[UNKNOWN_GAIN; BANDS]; DELAYS],
            lessons: vec![[GainEstimate::default(); BANDS]; DELAYS],
            lesson_cells: 0,
            ceiling: Ceiling::default(),
            ceiling_gains: [UNKNOWN_GAIN; BANDS],
            drummer: Drummer::NOBODY,
            drummed_anywhere: i64::MIN,
            doubted_until: i64::MIN,
            lately: VecDeque::new(),
        }
    }

    /// Any microphone heard a stroke. It is `certain_here` if it passed this one's `EchoEstimate::at_most`.
    pub fn drummed(&mut self, time: Micros, certain_here: bool) {
        self.drummed_anywhere = cell_of(time);
        if certain_here {
            self.drummer.strikes(cell_of(time));
        }
    }

    /// Learns from `frame`, and gives the speakers' part in it.
    pub fn process(&mut self, frame: &SpectrumFrame, own: &OwnSound) -> EchoEstimate {
        let cell = cell_of(frame.ends_at);
        let last_cell = std::mem::replace(&mut self.cell, cell);
        if last_cell != i64::MIN && cell > last_cell + 1 {
            self.last_break = cell;
        }
        if !own.has_sounded_since(cell - DELAYS as i64 - LEARNING_LAG_CELLS) {
            self.lately.clear();
            return EchoEstimate::default();
        }
        self.heard.add(cell, &frame.power);
        if cell > last_cell {
            let shaken = cell < self.last_break.max(own.last_break()) + SHAKEN_CELLS;
            self.learn(cell - LEARNING_LAG_CELLS, own, shaken);
            self.spread(if shaken { SHAKEN_SLACK_CELLS } else { 0 });
        }
        let at_most = self.echo_under(&[UNKNOWN_GAIN; BANDS], own);
        let likely = if self.drummer.is_present(cell) {
            self.echo_under(&self.ceiling_gains, own)
        } else {
            at_most
        };
        let shown = |power: &Bands| power[WAVEFORM_BANDS].iter().sum();
        self.lately.truncate(COMPARED_FRAMES - 1);
        self.lately
            .push_front((shown(&frame.power), shown(&likely)));
        EchoEstimate { likely, at_most }
    }

    /// Whether the sound up to `frame` holds more of the speakers than was thought possible.
    /// Once that is sure, the room is taken to be as loud as at the start, until it is learned again.
    pub fn finds_speakers_louder(
        &mut self,
        frame: &SpectrumFrame,
        waveform: &Waveform,
        own: &OwnSound,
    ) -> bool {
        let (heard, bound) =
            (self.lately.iter()).fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        if heard <= bound {
            return false;
        }
        let share = share_of_speakers(frame, waveform, own, COMPARED_MS);
        let is_louder = share.is_some_and(|share| share > COPIED_SHARE && share * heard > bound);
        // One of a drummer's many strokes can be like the band's sound by chance.
        let is_drumming = self.drummer.is_present(self.cell)
            && self.cell < self.drummed_anywhere + DRUMMING_CELLS;
        let is_confirmed = is_louder && (self.cell < self.doubted_until || !is_drumming);
        if is_louder {
            self.doubted_until = self.cell + DOUBT_CELLS;
        }
        if is_confirmed {
            *self = Self {
                last_break: self.last_break,
                ..Self::new()
            };
        }
        is_louder
    }

    /// Whether the attack that ends with `frame` is itself a copy of what the speakers played.
    /// That holds even if its delay has only just slipped, as in a busy sound server.
    pub fn is_a_copy(&self, frame: &SpectrumFrame, waveform: &Waveform, own: &OwnSound) -> bool {
        own.has_sounded_since(self.cell - DELAYS as i64)
            && share_of_speakers(frame, waveform, own, ATTACK_MS)
                .is_some_and(|share| share > ATTACK_COPIED_SHARE)
    }

    fn echo_under(&self, ceiling: &Bands, own: &OwnSound) -> Bands {
        let mut echo = SILENCE;
        for (gains, delay) in self.bounds.iter().zip(EARLIEST_CELLS..) {
            if let Some(played) = own.played(self.cell - delay) {
                echo = louder(
                    &echo,
                    &std::array::from_fn(|band| gains[band].min(ceiling[band]) * played[band]),
                );
            }
        }
        let margin = decibels::to_power(MARGIN_DB);
        echo.map(|power| power * margin)
    }

    fn spread(&mut self, reach: usize) {
        for (index, bound) in self.bounds.iter_mut().enumerate() {
            let nearby = &self.gains[index.saturating_sub(reach)..DELAYS.min(index + reach + 1)];
            *bound = nearby
                .iter()
                .fold(SILENCE, |most, gains| louder(&most, gains));
        }
    }

    fn learn(&mut self, cell: i64, own: &OwnSound, shaken: bool) {
        let mut around = cell - SLACK_CELLS..=cell + SLACK_CELLS;
        let Some(heard) = around.try_fold(SILENCE, |heard, cell| {
            Some(louder(&heard, self.heard.get(cell)?))
        }) else {
            return;
        };
        self.background = std::array::from_fn(|band| {
            (self.background[band] * BACKGROUND_CLIMB + AUDIBLE_POWER).min(heard[band])
        });
        let paths = self.gains.iter_mut().zip(&mut self.lessons);
        for ((gains, lessons), delay) in paths.zip(EARLIEST_CELLS..) {
            let played = own.telling(cell - delay).unwrap_or(&SILENCE);
            for band in (0..BANDS).filter(|band| played[*band] > 0.0) {
                let returned = heard[band] - BACKGROUND_SHARE * self.background[band];
                gains[band] = lessons[band]
                    .see(returned / played[band])
                    .unwrap_or(gains[band]);
            }
        }
        self.lesson_cells = (self.lesson_cells + 1) % LESSON_CELLS;
        if self.lesson_cells == 0 {
            self.finish_lessons(own, shaken, cell > self.drummed_anywhere + RINGING_CELLS);
        }
    }

    fn finish_lessons(&mut self, own: &OwnSound, shaken: bool, free_of_drums: bool) {
        for band in 0..BANDS {
            let (mut any_finished, mut loudest) = (false, 0.0_f32);
            for (gains, lessons) in self.gains.iter_mut().zip(&mut self.lessons) {
                if let Some(least) = lessons[band].finish() {
                    gains[band] = lessons[band].add(least, shaken);
                    any_finished = true;
                }
                // With few notes, the true delay's lesson may have ended earlier than the others.
                loudest = loudest.max(lessons[band].latest());
            }
            if any_finished && free_of_drums {
                self.ceiling.learn(band, loudest, own.peaks()[band]);
            }
        }
        self.ceiling_gains = self.ceiling.gains();
    }
}

/// How much of the last `milliseconds` up to `frame` is a copy of the speakers' sound, at any delay.
fn share_of_speakers(
    frame: &SpectrumFrame,
    waveform: &Waveform,
    own: &OwnSound,
    milliseconds: i64,
) -> Option<f32> {
    let at_delay = |cells: i64| frame.ends_at - Micros(CELL.0 * cells);
    let earliest = at_delay(EARLIEST_CELLS + DELAYS as i64) - Micros::from_millis(milliseconds);
    let played = own.waveform(earliest, at_delay(EARLIEST_CELLS));
    copied_share(
        waveform.before(frame.place, points_in(milliseconds)),
        played,
    )
}
