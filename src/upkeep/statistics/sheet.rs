//! The days' files, which a curator may have opened, changed and saved again.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::civil::Date;

use super::cells::{is_date, number};
use crate::config::{decode_text, free_name_beside, move_aside, try_writing_in, write_atomically};
use crate::model::{MAX_STATIONS, Micros};

const COLUMNS: [&str; 7] = [
    "date",
    "station",
    "visits",
    "playing_seconds",
    "strokes",
    "echoes",
    "finales",
];
/// A day's file must have the first so many. The others count as 0 where they are missing or blank.
const REQUIRED: usize = 5;
pub const MAX_FILE_BYTES: u64 = 1 << 16;
/// Held in memory while no disk takes them.
pub const MOST_UNSAVED_DAYS: usize = 1000;
const LOCK_TRIES: u32 = 100;
const LOCK_TRIED_EVERY: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub visits: u64,
    pub playing: Micros,
    pub strokes: u64,
    pub echoes: u64,
    pub finales: u64,
}

pub type Tallies = [Tally; MAX_STATIONS];
type Row = Vec<String>;
/// Where each of our columns stands.
type Columns = [Option<usize>; COLUMNS.len()];

/// A folder of days, which no other show changes meanwhile.
pub struct Binder {
    folder: PathBuf,
    _locked: Option<File>,
}

impl Binder {
    pub fn open(folder: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        // Windows opens no folder.
        let locked = File::open(folder).ok();
        for _ in 0..LOCK_TRIES {
            let Some(Err(TryLockError::WouldBlock)) = locked.as_ref().map(File::try_lock) else {
                return Ok(Self {
                    folder: folder.to_owned(),
                    _locked: locked,
                });
            };
            std::thread::sleep(LOCK_TRIED_EVERY);
        }
        Err(io::Error::other("another show keeps the folder busy"))
    }

    pub fn has(&self, date: Date) -> bool {
        self.path_of(date).exists()
    }

    /// What the file holds beside the day's counts is kept in another, and never saved over.
    pub fn add(&self, date: Date, more: &Tallies, station_count: usize) -> io::Result<()> {
        let path = self.path_of(date);
        let (stored, others) = match read(&path, date)? {
            Some(sheet) => sheet,
            None => {
                let aside = move_aside(&path, "csv")?;
                let (path, aside) = (path.display(), aside.display());
                log::warn!(
                    "{path} has no columns {}, so it is kept as {aside}",
                    COLUMNS[..REQUIRED].join(", ")
                );
                Default::default()
            }
        };
        if !others.is_empty() {
            let aside = free_name_beside(&path, "csv")?;
            write(&aside, others)?;
            log::warn!(
                "{} held notes, or rows that are not one station's counts for that day; they are kept in {}",
                path.display(),
                aside.display()
            );
        }
        let totals = stored.iter().zip(more).enumerate();
        let rows = totals.filter_map(|(index, (old, new))| {
            let is_listed = index < station_count || [*old, *new] != [Tally::default(); 2];
            is_listed.then(|| {
                vec![
                    date.to_string(),
                    (index + 1).to_string(),
                    (old.visits + new.visits).to_string(),
                    format!("{:.1}", (old.playing + new.playing).seconds()),
                    (old.strokes + new.strokes).to_string(),
                    (old.echoes + new.echoes).to_string(),
                    (old.finales + new.finales).to_string(),
                ]
            })
        });
        write(
            &path,
            [COLUMNS.map(String::from).to_vec()].into_iter().chain(rows),
        )
    }

    pub fn move_into(self, other: &Self, station_count: usize) -> io::Result<()> {
        for entry in self.folder.read_dir()? {
            let path = entry?.path();
            let date = path
                .file_stem()
                .and_then(|name| name.to_str()?.parse().ok());
            if let Some(date) = date
                && let Some((tallies, _)) = read(&path, date)?
            {
                // If it could not be removed afterwards, it would be counted again and again.
                try_writing_in(&self.folder)?;
                other.add(date, &tallies, station_count)?;
                std::fs::remove_file(path)?;
            }
        }
        std::fs::remove_dir(&self.folder).ok();
        Ok(())
    }

    fn path_of(&self, date: Date) -> PathBuf {
        self.folder.join(format!("{date}.csv"))
    }
}

fn write(path: &Path, rows: impl IntoIterator<Item = Row>) -> io::Result<()> {
    let mut sheet = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| sheet.write_record(row))?;
    sheet.flush()?;
    write_atomically(path, sheet.get_ref())
}

/// One day's file, as the report reads it.
pub struct Day {
    pub tallies: Tallies,
    /// Notes, totals, or rows that do not read.
    pub other_rows: usize,
}

/// Or why it cannot be read.
pub fn read_day(path: &Path, date: Date) -> Result<Day, String> {
    if path.metadata().map_err(|error| error.to_string())?.len() == 0 {
        return Err("it is empty".to_owned());
    }
    let (tallies, others) = read(path, date)
        .map_err(|error| error.to_string())?
        .ok_or_else(|| {
            format!(
                "it is no CSV file of up to 64 KiB with the columns {}",
                COLUMNS[..REQUIRED].join(", ")
            )
        })?;
    Ok(Day {
        tallies,
        other_rows: others.len().saturating_sub(1),
    })
}

/// The day's counts and all else that the file says, or `None` if it is not such a file.
fn read(path: &Path, date: Date) -> io::Result<Option<(Tallies, Vec<Row>)>> {
    let file = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(Some(Default::default()));
        }
        other => other?,
    };
    if !file.is_file() || file.len() > MAX_FILE_BYTES {
        return Ok(None);
    }
    Ok(parse(&decode_text(&std::fs::read(path)?), date))
}

fn parse(text: &str, date: Date) -> Option<(Tallies, Vec<Row>)> {
    if text.trim().is_empty() {
        return Some(Default::default());
    }
    let (mut rows, header, columns, separator) =
        [b',', b';', b'\t'].into_iter().find_map(|separator| {
            let sheet = csv::ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .trim(csv::Trim::All)
                .flexible(true)
                .from_reader(text.as_bytes());
            let rows: Vec<Row> = sheet.into_deserialize().collect::<Result<_, _>>().ok()?;
            let mut numbered = rows.iter().enumerate();
            let (header, columns) =
                numbered.find_map(|(index, row)| Some((index, columns_in(row)?)))?;
            Some((rows, header, columns, separator))
        })?;
    let mut found = [None; MAX_STATIONS];
    for row in &mut rows[header + 1..] {
        // A station's second row may be a copy, so it is not added.
        if let Some((index, tally)) = counts_in(row, columns, separator, date)
            && found[index].is_none()
        {
            found[index] = Some(tally);
            let has_notes =
                (0..row.len()).any(|at| !columns.contains(&Some(at)) && !row[at].is_empty());
            let taken = if has_notes { &columns[2..] } else { &columns };
            let cells = row.iter_mut().enumerate();
            cells
                .filter(|(at, _)| taken.contains(&Some(*at)))
                .for_each(|(_, cell)| cell.clear());
        }
    }
    let header = rows[header].clone();
    let says_something = |row: &Row| {
        let is_excels_hint = row[0].starts_with("sep=");
        *row != header && !is_excels_hint && row.iter().any(|cell| !cell.is_empty())
    };
    rows.retain(says_something);
    if !rows.is_empty() {
        rows.insert(0, header);
    }
    Some((found.map(Option::unwrap_or_default), rows))
}

/// `None` unless this is the header.
fn columns_in(row: &Row) -> Option<Columns> {
    let is_named = |cell: &String, name: &str| cell.replace(' ', "_").eq_ignore_ascii_case(name);
    let places = COLUMNS.map(|name| row.iter().position(|cell| is_named(cell, name)));
    places[..REQUIRED]
        .iter()
        .all(Option::is_some)
        .then_some(places)
}

/// With the station's index.
fn counts_in(row: &Row, columns: Columns, separator: u8, date: Date) -> Option<(usize, Tally)> {
    let [day, station, visits, seconds, strokes, echoes, finales] = columns.map(|at| row.get(at?));
    let count = |cell: Option<&String>| Some(number(cell?, true, separator)? as u64);
    let optional = |cell: Option<&String>| {
        cell.filter(|it| !it.is_empty())
            .map_or(Some(0), |_| count(cell))
    };
    let index = (count(station)? as usize).checked_sub(1)?;
    let tally = Tally {
        visits: count(visits)?,
        playing: Micros::from_seconds(number(seconds?, false, separator)?),
        strokes: count(strokes)?,
        echoes: optional(echoes)?,
        finales: optional(finales)?,
    };
    (is_date(day?, date) && index < MAX_STATIONS).then_some((index, tally))
}
