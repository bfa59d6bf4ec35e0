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
/// Until the first lesson the room is taken to be this loud.
const UNKNOWN_GAIN: f32 = 100.0;
/// How far the echo can pass the least that was seen: rooms favour some notes and speakers.
const MARGIN_DB: f32 = 9.0;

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
    /// Newest first.
    least_gains: [f32; LESSONS],
    count: usize,
}

impl Lessons {
    fn add(&mut self, least_gain: f32) -> f32 {
        self.least_gains.rotate_right(1);
        self.least_gains[0] = least_gain;
        self.count = (self.count + 1).min(LESSONS);
        let mut sorted = self.least_gains;
        sorted[..self.count].sort_unstable_by(f32::total_cmp);
        sorted[self.count / 2]
    }
}

/// The way from the speakers to one microphone. Each list has an entry for each delay.
pub struct EchoPath {
    heard: Cells,
    cell: i64,
    gains: Vec<Bands>,
    /// In the lesson under way.
    least_gains: Vec<Bands>,
    lessons: Vec<[Lessons; BANDS]>,
    lesson_cells: u32,
}

impl EchoPath {
    pub fn new() -> Self {
        Self {
            heard: Cells::new(),
            cell: i64::MIN,
            gains: vec![[UNKNOWN_GAIN; BANDS]; DELAYS],
            least_gains: vec![[f32::INFINITY; BANDS]; DELAYS],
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
        for (index, delay) in (0..DELAYS).zip(EARLIEST_CELLS..) {
            let Some(played) = own.telling.get(cell - delay) else {
                continue;
            };
            for band in (0..BANDS).filter(|band| played[*band] > 0.0) {
                let least = &mut self.least_gains[index][band];
                *least = least.min(heard[band] / played[band]);
                if self.lessons[index][band].count == 0 {
                    self.gains[index][band] = least.min(UNKNOWN_GAIN);
                }
            }
        }
        self.lesson_cells += 1;
        if self.lesson_cells == LESSON_CELLS {
            self.end_lesson();
        }
    }

    fn end_lesson(&mut self) {
        self.lesson_cells = 0;
        let gains = self.gains.iter_mut().flatten();
        let lessons = self.lessons.iter_mut().flatten();
        for ((gain, lessons), least) in gains
            .zip(lessons)
            .zip(self.least_gains.iter_mut().flatten())
        {
            if least.is_finite() {
                *gain = lessons.add(least.min(UNKNOWN_GAIN));
            }
            *least = f32::INFINITY;
        }
    }
}
