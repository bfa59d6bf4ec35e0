//! The show's own sound, come back through the room.
//!
//! Nothing is subtracted. For each band and each delay, we learn the least that the microphone
//! hears for a given sound played: the echo can be no louder than that, because drummers and
//! visitors only ever add to it. The detector then asks a stroke to rise above this bound.
//! It needs no estimate of the delay, no common clock and no pause in the drumming.

use super::decibels;
use super::spectrum::{BANDS, Bands, Frame, Spectrum};
use crate::model::{Micros, PlayedBlock};

/// Both sounds are kept as the loudest of each band in cells of this length.
const CELL: Micros = Micros::from_millis(10);
const KEPT_CELLS: usize = 256;
/// A sound card's timestamps can be wrong either way, so delays start below zero.
const EARLIEST_CELLS: i64 = -10;
const DELAYS: usize = 90;
/// How far the echo may wander from its delay.
const SLACK_CELLS: i64 = 2;
/// Learning waits this long for both sounds to be complete.
const LEARNING_LAG_CELLS: i64 = SLACK_CELLS - EARLIEST_CELLS + 1;
/// Only a band this near its own recent peak teaches anything,
const TELLING_RANGE: f32 = 0.1;
/// and the peak fades by 3 dB a second.
const PEAK_FADING: f32 = 0.993;
/// Anything softer is taken as silence.
const AUDIBLE_POWER: f32 = 1e-10;
/// The bound is the median of the least gains of several lessons. One dropout cannot lower it,
/// and it follows an amplifier's knob within three.
const LESSON_CELLS: u32 = 100;
const LESSONS: usize = 5;
/// A lesson goes on until it has seen this many cells: one note may have fallen under a stroke.
const FEWEST_EXAMPLES: u32 = 6;
/// Until the first lesson the room is taken to be this loud.
const UNKNOWN_GAIN: f32 = 100.0;
/// How far the echo can pass the least that was seen: rooms favour some notes and speakers.
const MARGIN_DB: f32 = 6.0;
/// This much of the microphone's steady background is put down to the visitors.
const BACKGROUND_SHARE: f32 = 0.9;
/// The background drops at once, and climbs by about 9 dB a second.
const BACKGROUND_CLIMB: f32 = 1.02;

const SILENCE: Bands = [0.0; BANDS];

fn cell_of(time: Micros) -> i64 {
    time.0.div_euclid(CELL.0)
}

fn louder(a: &Bands, b: &Bands) -> Bands {
    std::array::from_fn(|band| a[band].max(b[band]))
}

/// The last few seconds of a sound.
struct Cells(Vec<(i64, Bands)>);

impl Cells {
    fn new() -> Self {
        Self(vec![(i64::MIN, SILENCE); KEPT_CELLS])
    }

    fn add(&mut self, cell: i64, power: &Bands) {
        let loudest = louder(self.get(cell).unwrap_or(&SILENCE), power);
        self.0[cell.rem_euclid(KEPT_CELLS as i64) as usize] = (cell, loudest);
    }

    fn get(&self, cell: i64) -> Option<&Bands> {
        let (held, power) = &self.0[cell.rem_euclid(KEPT_CELLS as i64) as usize];
        (*held == cell).then_some(power)
    }
}

/// What the speakers have played, and are about to.
pub struct OwnSound {
    spectrum: Option<Spectrum>,
    all: Cells,
    /// The same, with only the bands that are near their recent peaks.
    telling: Cells,
    peaks: Bands,
    latest_cell: Option<i64>,
}

impl OwnSound {
    pub fn new() -> Self {
        Self {
            spectrum: None,
            all: Cells::new(),
            telling: Cells::new(),
            peaks: SILENCE,
            latest_cell: None,
        }
    }

    pub fn play(&mut self, block: &PlayedBlock) {
        self.spectrum
            .take_if(|spectrum| spectrum.rate_hz() != block.rate_hz);
        let spectrum = self
            .spectrum
            .get_or_insert_with(|| Spectrum::new(block.rate_hz));
        spectrum.cut(&block.samples, block.heard_at, |frame| {
            let cell = cell_of(frame.ends_at);
            let power = frame
                .power
                .map(|power| if power > AUDIBLE_POWER { power } else { 0.0 });
            if power == SILENCE {
                return;
            }
            if self.latest_cell.replace(cell) != Some(cell) {
                self.peaks = self
                    .peaks
                    .map(|peak| (peak * PEAK_FADING).max(AUDIBLE_POWER));
            }
            self.peaks = louder(&self.peaks, &power);
            let tells = |band: usize| power[band] > self.peaks[band] * TELLING_RANGE;
            self.all.add(cell, &power);
            self.telling.add(
                cell,
                &std::array::from_fn(|band| if tells(band) { power[band] } else { 0.0 }),
            );
        });
    }

    fn is_in_the_air(&self, cell: i64) -> bool {
        self.latest_cell
            .is_some_and(|latest| cell - latest < DELAYS as i64 + LEARNING_LAG_CELLS)
    }
}

/// What is known of one band at one delay.
#[derive(Clone, Copy, Default)]
struct Lessons {
    /// The least gain of each finished lesson, newest first.
    finished: [f32; LESSONS],
    finished_count: usize,
    /// The lesson under way.
    least: Option<f32>,
    examples: u32,
}

impl Lessons {
    /// Takes one example. Until a lesson is finished, it gives the best bound so far.
    fn see(&mut self, gain: f32) -> Option<f32> {
        self.least = Some(self.least.unwrap_or(UNKNOWN_GAIN).min(gain));
        self.examples += 1;
        self.least.filter(|_| self.finished_count == 0)
    }

    /// Gives a new bound, if the lesson has seen enough.
    fn finish(&mut self) -> Option<f32> {
        let least = self.least.take_if(|_| self.examples >= FEWEST_EXAMPLES)?;
        self.examples = 0;
        self.finished.rotate_right(1);
        self.finished[0] = least;
        self.finished_count = (self.finished_count + 1).min(LESSONS);
        let mut sorted = self.finished;
        sorted[..self.finished_count].sort_unstable_by(f32::total_cmp);
        Some(sorted[self.finished_count / 2])
    }
}

/// The way from the speakers to one microphone. Each list has an entry for each delay.
pub struct EchoPath {
    heard: Cells,
    background: Bands,
    cell: i64,
    gains: Vec<Bands>,
    lessons: Vec<[Lessons; BANDS]>,
    lesson_cells: u32,
}

impl EchoPath {
    pub fn new() -> Self {
        Self {
            heard: Cells::new(),
 background: SILENCE,
            cell: i64::MIN,
            gains: vec![[UNKNOWN_GAIN; BANDS]; DELAYS],
            lessons: vec![[Lessons::default(); BANDS]; DELAYS],
            lesson_cells: 0,
        }
    }

    /// Learns from `frame`, and gives the most that the speakers can have put into it.
    pub fn hear(&mut self, frame: &Frame, own: &OwnSound) -> Bands {
        let cell = cell_of(frame.ends_at);
        if !own.is_in_the_air(cell) {
            return SILENCE;
        }
        self.heard.add(cell, &frame.power);
        if cell > self.cell {
            self.cell = cell;
            self.learn(cell - LEARNING_LAG_CELLS, own);
        }
        let mut echo = SILENCE;
        for (gains, delay) in self.gains.iter().zip(EARLIEST_CELLS..) {
            if let Some(played) = own.all.get(cell - delay) {
                echo = louder(
                    &echo,
                    &std::array::from_fn(|band| gains[band] * played[band]),
                );
            }
        }
        let margin = decibels::to_power(MARGIN_DB);
        echo.map(|power| power * margin)
    }

    fn learn(&mut self, cell: i64, own: &OwnSound) {
        let mut around = cell - SLACK_CELLS..=cell + SLACK_CELLS;
        let Some(heard) = around.try_fold(SILENCE, |heard, cell| {
            Some(louder(&heard, self.heard.get(cell)?))
        }) else {
            return;
        };
        self.background = std::array::from_fn(|band| (self.background[band] * BACKGROUND_CLIMB + AUDIBLE_POWER).min(heard[band]));
        let paths = self.gains.iter_mut().zip(&mut self.lessons);
        for ((gains, lessons), delay) in paths.zip(EARLIEST_CELLS..) {
            let played = own.telling.get(cell - delay).unwrap_or(&SILENCE);
            for band in (0..BANDS).filter(|band| played[*band] > 0.0) {
                let returned = heard[band] - BACKGROUND_SHARE * self.background[band];
                gains[band] = lessons[band].see(returned / played[band]).unwrap_or(gains[band]);
            }
        }
        self.lesson_cells = (self.lesson_cells + 1) % LESSON_CELLS;
        if self.lesson_cells == 0 {
            let gains = self.gains.iter_mut().flatten();
            for (gain, lessons) in gains.zip(self.lessons.iter_mut().flatten()) {
                *gain = lessons.finish().unwrap_or(*gain);
            }
        }
    }
}
