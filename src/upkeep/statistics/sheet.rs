//! The days' files, which a curator may have opened, changed and saved again.

use std::io;
use std::path::Path;

use jiff::civil::Date;

use super::cells::{DateCell, date_cell, number};
use super::day::{Tallies, Tally};
use crate::config::decode_text;
use crate::model::MAX_STATIONS;

const COLUMNS: [&str; 9] = [
    "date",
    "station",
    "visits",
    "playing_seconds",
    "strokes",
    "echoes",
    "finales",
    "hatchings",
    "games",
];
/// A day's file must have the first so many. The others count as 0 where they are missing or blank.
const REQUIRED: usize = 5;
pub const MAX_FILE_BYTES: u64 = 1 << 16;

type Row = Vec<String>;
/// Where each of our columns stands.
type Columns = [Option<usize>; COLUMNS.len()];

#[derive(Clone, Default)]
pub struct Sheet {
    pub tallies: Tallies,
    /// Notes, totals, and rows with a cell that does not read, under the header. Often none.
    pub other_rows: Vec<Row>,
}

/// One station's row.
struct Counts {
    date: DateCell,
    id: usize,
    /// A cell that does not read counts as 0.
    tally: Tally,
    is_whole: bool,
}

pub fn not_a_sheet() -> String {
    let columns = COLUMNS[..REQUIRED].join(", ");
    format!("no CSV file of up to 64 KiB with the columns {columns}")
}

pub fn row_of(date: Date, id: usize, tally: &Tally) -> Row {
    vec![
        date.to_string(),
        id.to_string(),
        tally.visits.to_string(),
        format!("{:.1}", tally.playing_ms as f64 / 1000.0),
        tally.strokes.to_string(),
        tally.echoes.to_string(),
        tally.finales.to_string(),
        tally.hatchings.to_string(),
        tally.games.to_string(),
    ]
}

/// With a row for each drum that is `listed` or has been played.
pub fn text_of(date: Date, tallies: &Tallies, listed: &[usize]) -> io::Result<Vec<u8>> {
    let rows = (1..=MAX_STATIONS).filter_map(|id| {
        let tally = tallies.get(&id).copied().unwrap_or_default();
        (listed.contains(&id) || tally != Tally::default()).then(|| row_of(date, id, &tally))
    });
    csv_of([COLUMNS.map(String::from).to_vec()].into_iter().chain(rows))
}

pub fn csv_of(rows: impl IntoIterator<Item = Row>) -> io::Result<Vec<u8>> {
    let mut sheet = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| sheet.write_record(row))?;
    sheet.into_inner().map_err(|error| error.into_error())
}

/// `None` if it is not such a file. A missing one is empty.
pub fn read(path: &Path, date: Date) -> io::Result<Option<Sheet>> {
    let file = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(Some(Sheet::default()));
        }
        other => other?,
    };
    if !file.is_file() || file.len() > MAX_FILE_BYTES {
        return Ok(None);
    }
    Ok(parse(&decode_text(&std::fs::read(path)?), date))
}

fn parse(text: &str, date: Date) -> Option<Sheet> {
    if text.trim().is_empty() {
        return Some(Sheet::default());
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
    let mut counted: Vec<_> = (rows[header + 1..].iter_mut())
        .filter_map(|row| Some((counts_in(row, columns, separator, date)?, row)))
        .collect();
    counted.sort_by_key(|(counts, _)| counts.date);
    let mut tallies = Tallies::new();
    for (counts, row) in counted {
        let strokes: i64 = tallies.values().map(|it| it.strokes).sum();
        let is_a_total =
            counts.date == DateCell::Blank && strokes > 0 && counts.tally.strokes == strokes;
        // A station's second row may be a copy, so it is not added.
        if counts.date == DateCell::Foreign || is_a_total || tallies.contains_key(&counts.id) {
            continue;
        }
        tallies.insert(counts.id, counts.tally);
        let has_notes =
            (0..row.len()).any(|at| !columns.contains(&Some(at)) && !row[at].is_empty());
        let taken = if has_notes { &columns[2..] } else { &columns };
        (row.iter_mut().enumerate())
            .filter(|(at, _)| counts.is_whole && taken.contains(&Some(*at)))
            .for_each(|(_, cell)| cell.clear());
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
    Some(Sheet {
        tallies,
        other_rows: rows,
    })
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

/// `None` if the row names no station.
fn counts_in(row: &Row, columns: Columns, separator: u8, date: Date) -> Option<Counts> {
    let [
        day,
        station,
        visits,
        seconds,
        strokes,
        echoes,
        finales,
        hatchings,
        games,
    ] = columns.map(|at| at.and_then(|at| row.get(at)).map_or("", String::as_str));
    let count = |cell: &str| number(cell, true, separator);
    let optional = |cell: &str| {
        if cell.is_empty() {
            Some(0.0)
        } else {
            count(cell)
        }
    };
    let cells = [
        count(visits),
        number(seconds, false, separator).map(|it| it * 1000.0),
        count(strokes),
        optional(echoes),
        optional(finales),
        optional(hatchings),
        optional(games),
    ];
    Some(Counts {
        date: date_cell(day, date),
        id: Some(count(station)? as usize).filter(|id| (1..=MAX_STATIONS).contains(id))?,
        tally: Tally::of(cells.map(|it| it.unwrap_or(0.0).round() as i64)),
        is_whole: cells.iter().all(Option::is_some),
    })
}
