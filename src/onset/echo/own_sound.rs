//! What the speakers have played, and are about to.

use super::cells::{Cells, SILENCE, cell_of};
use crate::model::{Micros, PlayedBlock};
use crate::onset::spectrum::{Bands, Spectrum, louder};
use crate::onset::waveform::points_in;

/// A larger step in the speakers' timestamps is a break, which may have moved the echo.
const BREAK: Micros = Micros::from_millis(20);
/// A break this long is a stall. A busy computer makes many shorter ones, and learning must go on.
const STALL: Micros = Micros::from_millis(100);
/// Sound this near a stall may never have left the speakers, so it teaches nothing.
pub const UNSURE_CELLS: i64 = 10;
/// Only a band this near its own recent peak teaches anything,
const TELLING_RANGE: f32 = 0.1;
/// and the peak fades by 3 dB a second.
const PEAK_FADING: f32 = 0.993;
/// Anything softer is taken as silence.
pub const AUDIBLE_POWER: f32 = 1e-10;

pub struct OwnSound {
    spectrum: Option<Spectrum>,
    all: Cells,
    /// The cells of `all`, with only the bands that are near their recent peaks.
    telling: Cells,
    peaks: Bands,
    /// The last that was not silent.
    latest_cell: Option<i64>,
    /// The start and end of the stream since its last stall.
    running: Option<(Micros, Micros)>,
    last_break: i64,
}

impl OwnSound {
    pub fn new() -> Self {
        Self {
            spectrum: None,
            all: Cells::new(),
            telling: Cells::new(),
            peaks: SILENCE,
            latest_cell: None,
            running: None,
            last_break: i64::MIN,
        }
    }

    pub fn play(&mut self, block: &PlayedBlock) {
        let sure_from = cell_of(self.follow_stream(block)) + UNSURE_CELLS;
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
            let tells =
                |band: usize| cell >= sure_from && power[band] > self.peaks[band] * TELLING_RANGE;
            self.all.add(cell, &power);
            self.telling.add(
                cell,
                &std::array::from_fn(|band| if tells(band) { power[band] } else { 0.0 }),
            );
        });
    }

    /// Gives the time from which the stream has run without a stall.
    fn follow_stream(&mut self, block: &PlayedBlock) -> Micros {
        let step_from = |until: Micros| Micros((block.heard_at - until).0.abs());
        if self
            .running
            .is_some_and(|(_, until)| step_from(until) > BREAK)
        {
            self.last_break = cell_of(block.heard_at);
        }
        let since = match self.running {
            Some((since, until)) if step_from(until) < STALL => since,
            Some((_, until)) => {
                let last = cell_of(until);
                (last - UNSURE_CELLS..=last).for_each(|cell| self.telling.forget(cell));
                block.heard_at
            }
            None => block.heard_at,
        };
        let seconds = PlayedBlock::FRAMES as f64 / f64::from(block.rate_hz);
        self.running = Some((since, block.heard_at + Micros::from_seconds(seconds)));
        since
    }

    /// The bands of this cell that are worth learning from, once the stream has gone well past it.
    pub fn telling(&self, cell: i64) -> Option<&Bands> {
        let (_, until) = self.running?;
        self.telling
            .get(cell)
            .filter(|_| cell + UNSURE_CELLS < cell_of(until))
    }

    /// The waveform of what was played from `start` to `end`.
    pub fn waveform(&self, start: Micros, end: Micros) -> &[f32] {
        let (Some(spectrum), Some((_, until))) = (&self.spectrum, self.running) else {
            return &[];
        };
        let place = |time: Micros| spectrum.waveform().end() + points_in((time - until).0 / 1000);
        spectrum.waveform().between(place(start), place(end))
    }

    /// The loudest of each band in the last few seconds.
    pub fn peaks(&self) -> &Bands {
        &self.peaks
    }

    pub fn last_break(&self) -> i64 {
        self.last_break
    }

    pub fn played(&self, cell: i64) -> Option<&Bands> {
        self.all.get(cell)
    }

    pub fn has_sounded_since(&self, cell: i64) -> bool {
        self.latest_cell.is_some_and(|latest| latest >= cell)
    }
}
