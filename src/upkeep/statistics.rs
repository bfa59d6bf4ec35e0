//! A CSV for each day: visits, playing time and strokes by station. Nothing personal.

use std::path::{Path, PathBuf};

use jiff::civil::Date;

use crate::config::{decode_text, move_aside, write_atomically};
use crate::model::{Fault, MAX_STATIONS, Micros, Stroke};

const COLUMNS: [&str; 5] = ["date", "station", "visits", "playing_seconds", "strokes"];
/// A stroke after this much silence begins a new visit.
const VISIT_GAP: Micros = Micros::from_millis(20_000);
/// A longer pause is not playing time.
const PLAYING_GAP: Micros = Micros::from_millis(3000);
const MAX_FILE_BYTES: u64 = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq)]
struct Tally {
    visits: u64,
    playing: Micros,
    strokes: u64,
}

type Tallies = [Tally; MAX_STATIONS];

pub struct Statistics {
    folder: PathBuf,
    date: Date,
    station_count: usize,
    /// Only what the day's file does not hold yet, so a restart adds to the day.
    unsaved: Tallies,
    last_strokes: [Option<Micros>; MAX_STATIONS],
}

impl Statistics {
    pub fn new(folder: PathBuf, date: Date, station_count: usize) -> Self {
        Self {
            folder,
            date,
            station_count,
            unsaved: Tallies::default(),
            last_strokes: [None; MAX_STATIONS],
        }
    }

    pub fn hear(&mut self, stroke: &Stroke) {
        let index = stroke.station.index();
        let gap = self.last_strokes[index]
            .replace(stroke.time)
            .map(|last| stroke.time - last);
        let tally = &mut self.unsaved[index];
        tally.strokes += 1;
        match gap {
            Some(gap) if gap <= PLAYING_GAP => tally.playing += gap.max(Micros::ZERO),
            Some(gap) if gap < VISIT_GAP => {}
            _ => tally.visits += 1,
        }
    }

    /// Closes the old day if `date` is another.
    pub fn turn_to(&mut self, date: Date) -> Result<(), Fault> {
        if date == self.date {
            return Ok(());
        }
        let saved = self.save();
        (self.date, self.unsaved) = (date, Tallies::default());
        saved
    }

    pub fn save(&mut self) -> Result<(), Fault> {
        let path = self.folder.join(format!("{}.csv", self.date));
        if self.unsaved == Tallies::default() && path.exists() {
            return Ok(());
        }
        self.add_to(&path).map_err(|error| {
            Fault::new(
                format!("cannot save the statistics: {error}"),
                "check free space and permissions",
            )
            .about(path.display())
        })
    }

    fn add_to(&mut self, path: &Path) -> std::io::Result<()> {
        let mut tallies = stored(path)?;
        for (total, new) in tallies.iter_mut().zip(self.unsaved) {
            total.visits = total.visits.saturating_add(new.visits);
            total.playing += new.playing;
            total.strokes = total.strokes.saturating_add(new.strokes);
        }
        let mut sheet = csv::Writer::from_writer(Vec::new());
        sheet.write_record(COLUMNS)?;
        for (index, tally) in tallies.iter().enumerate() {
            if index < self.station_count || *tally != Tally::default() {
                let (date, seconds) = (
                    self.date.to_string(),
                    format!("{:.1}", tally.playing.seconds()),
                );
                sheet.serialize((date, index + 1, tally.visits, seconds, tally.strokes))?;
            }
        }
        sheet.flush()?;
        write_atomically(path, sheet.get_ref())?;
        self.unsaved = Tallies::default();
        Ok(())
    }
}

/// What the day's file holds. One that we cannot make sense of is moved aside, never saved over.
fn stored(path: &Path) -> std::io::Result<Tallies> {
    if !path.exists() {
        return Ok(Tallies::default());
    }
    if path.metadata()?.len() <= MAX_FILE_BYTES
        && let Some(tallies) = parse(&decode_text(&std::fs::read(path)?))
    {
        return Ok(tallies);
    }
    let aside = move_aside(path, "csv")?;
    log::warn!(
        "{} was changed by hand and is kept as {}",
        path.display(),
        aside.display()
    );
    Ok(Tallies::default())
}

/// Also as a spreadsheet saves it again: with semicolons or tabs, quotes and decimal commas.
fn parse(text: &str) -> Option<Tallies> {
    let rows = [b',', b';', b'\t'].into_iter().find_map(|separator| {
        let mut sheet = csv::ReaderBuilder::new()
            .delimiter(separator)
            .trim(csv::Trim::All)
            .flexible(true)
            .from_reader(text.as_bytes());
        (*sheet.headers().ok()? == COLUMNS[..]).then(|| sheet.into_records())
    })?;
    let mut tallies = Tallies::default();
    for row in rows {
        let row = row.ok()?;
        let [_, station, visits, seconds, strokes] = match Vec::from_iter(&row) {
            cells if cells.iter().all(|cell| cell.is_empty()) => continue,
            cells => <[&str; 5]>::try_from(cells).ok()?,
        };
        *tallies.get_mut(station.parse::<usize>().ok()?.checked_sub(1)?)? = Tally {
            visits: visits.parse().ok()?,
            playing: Micros::from_seconds(seconds.replace(',', ".").parse().ok()?),
            strokes: strokes.parse().ok()?,
        };
    }
    Some(tallies)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Source, StationId};

    const DAY: Date = jiff::civil::date(2027, 3, 1);
    const HEADER: &str = "date,station,visits,playing_seconds,strokes\n";

    fn played(folder: &Path, seconds: &[f64]) -> Statistics {
        let mut statistics = Statistics::new(folder.to_owned(), DAY, 2);
        for &time in seconds {
            statistics.hear(&Stroke {
                time: Micros::from_seconds(time),
                station: StationId::from_index(1),
                note: 38,
                velocity: 90,
                source: Source::Midi,
            });
        }
        statistics
    }

    fn rows(folder: &Path, name: &str) -> String {
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        text.strip_prefix(HEADER).unwrap().to_owned()
    }

    #[test]
    fn a_day_adds_up_across_a_restart_and_ends_at_midnight() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        played(folder, &[0.0, 1.0, 2.5, 10.0, 11.0, 60.0])
            .save()
            .unwrap();
        let mut restarted = played(folder, &[0.0, 2.0]);
        restarted.turn_to(DAY.tomorrow().unwrap()).unwrap();
        restarted.save().unwrap();
        assert_eq!(
            rows(folder, "2027-03-01.csv"),
            "2027-03-01,1,0,0.0,0\n2027-03-01,2,3,5.5,8\n"
        );
        assert_eq!(
            rows(folder, "2027-03-02.csv"),
            "2027-03-02,1,0,0.0,0\n2027-03-02,2,0,0.0,0\n"
        );
    }

    #[test]
    fn a_day_that_an_earlier_release_stored_is_added_to() {
        let (folder, name) = (tempfile::tempdir().unwrap(), "2026-12-29.csv");
        let stored = include_str!("../../tests/stored/72a57bd/2026-12-29.csv");
        std::fs::write(folder.path().join(name), stored).unwrap();
        let mut statistics = played(folder.path(), &[0.0, 1.0]);
        (statistics.date, statistics.station_count) = (jiff::civil::date(2026, 12, 29), 4);
        statistics.save().unwrap();
        assert_eq!(
            rows(folder.path(), name),
            "2026-12-29,1,1,10.2,19\n2026-12-29,2,3,25.0,44\n2026-12-29,3,0,0.0,0\n2026-12-29,4,1,0.0,1\n"
        );
    }

    #[test]
    fn a_file_saved_by_a_spreadsheet_is_added_to_and_a_strange_one_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, name) = (folder.path(), "2027-03-01.csv");
        let resaved = format!(
            "\u{feff}{}\r\n01.03.2027;2;4;7,5;30\r\n;;;;\r\n",
            COLUMNS.join(";")
        );
        std::fs::write(folder.join(name), resaved).unwrap();
        played(folder, &[0.0]).save().unwrap();
        assert!(rows(folder, name).ends_with(",2,5,7.5,31\n"));
        let quoted = format!("{HEADER}\"March 1, 2027\",\"2\",\"4\",\"7,5\",\"30\"\r");
        std::fs::write(folder.join(name), quoted).unwrap();
        played(folder, &[0.0]).save().unwrap();
        assert!(rows(folder, name).ends_with(",2,5,7.5,31\n"));
        std::fs::write(folder.join(name), "my notes").unwrap();
        played(folder, &[0.0]).save().unwrap();
        assert_eq!(
            std::fs::read_to_string(folder.join("2027-03-01.1.csv")).unwrap(),
            "my notes"
        );
    }
}
