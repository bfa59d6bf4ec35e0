//! `score`: one player's rating over time, or how like a call their answer is.

use std::path::Path;

use crate::devices::midi_file::read_sequence;
use crate::model::{Fault, Micros, Source, StationId, Stroke};
use crate::scoring::{RATE_EVERY, Soloist};
use crate::show::output::csv_file::CsvOutput;
use crate::show::{Failure, Output, Settings};
use crate::visit::Echo;

/// The rows go on this long after the last stroke.
const TAIL: Micros = Micros::from_millis(2000);
const MAX_HOURS: f64 = 24.0;

/// Writes to standard output.
pub fn score(
    path: &Path,
    settings: &Settings,
    heuristic: Option<String>,
    bpm: Option<f64>,
) -> Result<(), Failure> {
    let mut scoring = settings.config.scoring.clone();
    scoring.heuristic = heuristic.unwrap_or(scoring.heuristic);
    let mut soloist = Soloist::new(&scoring, &settings.catalogue, bpm)
        .map_err(|mistake| Fault::new(mistake.cause, mistake.remedy).about("--heuristic"))?;
    let notes = read_sequence(path, &settings.config.stations)?.notes;
    let last = notes.last().map_or(Micros::ZERO, |note| note.time);
    if last.seconds() > MAX_HOURS * 3600.0 {
        let cause = format!(
            "its last stroke is at {:.0} s, and `score` takes {MAX_HOURS} hours at most",
            last.seconds()
        );
        return Err(Fault::new(cause, "cut the file")
            .about(path.display())
            .into());
    }
    let mut output = CsvOutput::begin(Output::stdout(), &["time_s", "rating"])?;
    let mut notes = notes.into_iter().peekable();
    for row in 0..=(last + TAIL).0 / RATE_EVERY.0 {
        let now = Micros(row * RATE_EVERY.0);
        while let Some(note) = notes.next_if(|note| note.time <= now) {
            soloist.on_stroke(&Stroke {
                time: note.time,
                station: StationId::from_index(0),
                note: note.note,
                velocity: note.velocity,
                source: Source::File,
            });
        }
        output.row([
            format!("{:.1}", now.seconds()),
            format!("{:.5}", soloist.rate(now)),
        ])?;
    }
    output.flush()
}

/// Writes to standard output.
pub fn score_echo(answer: &Path, call: &Path, settings: &Settings) -> Result<(), Failure> {
    let times = |path: &Path| -> Result<Vec<Micros>, Fault> {
        let notes = read_sequence(path, &settings.config.stations)?.notes;
        Ok(notes.iter().map(|note| note.time).collect())
    };
    let (strokes, taps) = (times(answer)?, times(call)?);
    if !(1..=Echo::LONGEST_CALL).contains(&taps.len()) {
        let cause = format!(
            "a call has 1 to {} strokes, and this has {}",
            Echo::LONGEST_CALL,
            taps.len()
        );
        let fault = Fault::new(cause, "give --call a short phrase");
        return Err(fault.about(call.display()).into());
    }
    let echo = Echo::of(&taps, &strokes);
    let mut output = CsvOutput::begin(Output::stdout(), &["match", "accepted"])?;
    output.row((format!("{:.2}", echo.likeness), echo.is_accepted()))?;
    output.flush()
}
