//! `score`: one player's rating over time.

use std::path::Path;

use crate::config::ScoringSettings;
use crate::devices::midi_file::read_performance;
use crate::model::{Micros, Source, StationId, Stroke};
use crate::scoring::Soloist;
use crate::show::{Output, RATE_EVERY};

/// The rows go on this long after the last stroke.
const TAIL: Micros = Micros::from_millis(2000);
const MAX_HOURS: f64 = 24.0;

pub fn score(
    path: &Path,
    settings: &ScoringSettings,
    bpm: Option<f64>,
    output: &mut Output,
) -> Result<(), String> {
    let mut soloist = Soloist::new(settings, bpm).map_err(|fault| fault.to_string())?;
    let notes = read_performance(path)?.notes;
    let last = notes.last().map_or(Micros::ZERO, |note| note.time);
    if last.seconds() > MAX_HOURS * 3600.0 {
        return Err(format!(
            "{}: its last stroke is at {:.0} s, and `score` takes {MAX_HOURS} hours at most; cut the file",
            path.display(),
            last.seconds()
        ));
    }
    output.line("time_s,rating")?;
    let mut notes = notes.into_iter().peekable();
    for row in 0..=(last + TAIL).0 / RATE_EVERY.0 {
        let now = Micros(row * RATE_EVERY.0);
        while let Some(note) = notes.next_if(|note| note.time <= now) {
            soloist.hear(&Stroke {
                time: note.time,
                station: StationId::from_index(0),
                note: note.note,
                velocity: note.velocity,
                source: Source::File,
            });
        }
        output.line(format_args!(
            "{:.1},{:.5}",
            now.seconds(),
            soloist.rate(now)
        ))?;
    }
    Ok(())
}
