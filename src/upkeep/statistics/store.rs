//! The two files of each day: the show's own record in `details/`, and the curator's CSV file.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::day::{Day, Days};
use super::lock::lock_folder;
use super::sheet::{self, MAX_FILE_BYTES};
use crate::config::{Config, free_name_beside, move_aside, stage_write, write_atomically};
use crate::upkeep::folders::{details_folder, statistics_folder};

/// A file that is not counted, or not wholly, and why.
pub type Remark = (PathBuf, String);

pub struct Store {
    pub sheets: PathBuf,
    details: PathBuf,
    /// The drums that have a row also when nobody has played them.
    listed_ids: Vec<usize>,
}

impl Store {
    pub fn of(config: &Config) -> Self {
        Self {
            sheets: statistics_folder(config),
            details: details_folder(config),
            listed_ids: config.listed_ids(),
        }
    }

    /// Adds `change` to the day's files, and empties it as soon as it must not be added again.
    /// A `batch` is added only once, however often it is offered.
    pub fn add(&self, date: Date, change: &mut Day, batch: Option<u64>) -> io::Result<()> {
        std::fs::create_dir_all(&self.sheets)?;
        let _alone = lock_folder(&self.sheets)?;
        let (sheet_path, details_path) = self.paths_of(date);
        let sheet = sheet::read(&sheet_path, date)?;
        let mut day = match read_details(&details_path) {
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                move_aside(&details_path, "json").map(|_| Day::default())
            }
            other => other,
        }?;
        let is_behind = day.take_up(&sheet.clone().unwrap_or_default().tallies);
        day.add_once(change, batch);
        // Time out of order alone makes no CSV file, nor brings back one that was deleted.
        let has_sheet = change.seen_at != 0 || !change.stations.is_empty() || sheet_path.exists();
        let text = sheet::text_of(date, &day.stations, &self.listed_ids)?;
        let staged = has_sheet.then(|| stage_write(&sheet_path, &text));
        let staged = staged.transpose()?;
        write_atomically(&details_path, &serde_json::to_vec(&day)?)?;
        *change = Day::default();
        let Some(staged) = staged else { return Ok(()) };
        if is_behind {
            log::warn!(
                "{} held less than was counted, as when a spreadsheet saves an earlier copy, so the counts are put back",
                sheet_path.display()
            );
        }
        keep_aside(&sheet_path, sheet)?;
        staged.commit()
    }

    /// `None` if the day has no file. One whose CSV file the curator has deleted reads as closed.
    pub fn read(&self, date: Date, remarks: &mut Vec<Remark>) -> Option<Day> {
        let (sheet_path, details_path) = self.paths_of(date);
        let mut day = read_details(&details_path).unwrap_or_else(|error| {
            remarks.push((details_path, error.to_string()));
            Day::default()
        });
        let Ok(file) = sheet_path.metadata() else {
            if !day.stations.is_empty() {
                day = Day {
                    seen_at: day.seen_at,
                    last_outage: day.last_outage,
                    batches: day.batches,
                    ..Day::default()
                };
            }
            return day.has_details().then_some(day);
        };
        let mut remark = |cause: String| remarks.push((sheet_path.clone(), cause));
        match sheet::read(&sheet_path, date) {
            Ok(_) if file.len() == 0 => remark("it is empty".to_owned()),
            Ok(Some(sheet)) => {
                if day.take_up(&sheet.tallies) {
                    remark(
                        "it holds less than the show counted, so the show's own counts are used"
                            .to_owned(),
                    );
                }
                if let others @ 1.. = sheet.other_rows.len().saturating_sub(1) {
                    remark(format!(
                        "{others} of its rows hold notes or cells that do not read, or are not one station's counts for that day"
                    ));
                }
                return Some(day);
            }
            Ok(None) => remark(format!("it is {}", sheet::not_a_sheet())),
            Err(error) => remark(error.to_string()),
        }
        day.has_details().then_some(day)
    }

    pub fn read_all(&self, dates: &RangeInclusive<Date>, remarks: &mut Vec<Remark>) -> Days {
        let mut known = dates_in(&self.sheets, "csv", dates, remarks);
        known.extend(dates_in(&self.details, "json", dates, remarks));
        let read = |date| Some((date, self.read(date, remarks)?));
        known.into_iter().filter_map(read).collect()
    }

    fn paths_of(&self, date: Date) -> (PathBuf, PathBuf) {
        let shouted = self.sheets.join(format!("{date}.CSV"));
        let sheet =
            Some(shouted.with_extension("csv")).filter(|it| it.exists() || !shouted.exists());
        (
            sheet.unwrap_or(shouted),
            self.details.join(format!("{date}.json")),
        )
    }
}

/// What a CSV file holds beside the day's counts is kept in another, and never saved over.
fn keep_aside(path: &Path, sheet: Option<sheet::Sheet>) -> io::Result<()> {
    let (aside, why) = match sheet {
        None => (
            move_aside(path, "csv")?,
            format!("was {}", sheet::not_a_sheet()),
        ),
        Some(sheet) if sheet.other_rows.is_empty() => return Ok(()),
        Some(sheet) => {
            let aside = free_name_beside(path, "csv")?;
            write_atomically(&aside, &sheet::csv_of(sheet.other_rows)?)?;
            let why = "held notes, or rows that are not one station's counts for that day";
            (aside, why.to_owned())
        }
    };
    log::warn!(
        "{} {why}; that is kept in {}",
        path.display(),
        aside.display()
    );
    Ok(())
}

/// A missing file is a day with nothing counted.
fn read_details(path: &Path) -> io::Result<Day> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Day::default()),
        Ok(file) if !file.is_file() || file.len() > MAX_FILE_BYTES => {
            Err(ErrorKind::InvalidData.into())
        }
        _ => serde_json::from_slice(&std::fs::read(path)?)
            .map_err(|error| io::Error::new(ErrorKind::InvalidData, error)),
    }
}

/// Those of the days that are asked for. It remarks on any other file that might have held figures.
fn dates_in(
    folder: &Path,
    extension: &str,
    dates: &RangeInclusive<Date>,
    remarks: &mut Vec<Remark>,
) -> BTreeSet<Date> {
    let entries = folder.read_dir().inspect_err(|error| {
        if error.kind() != ErrorKind::NotFound {
            remarks.push((folder.to_owned(), error.to_string()));
        }
    });
    let mut found = BTreeSet::new();
    for entry in entries.into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        match (name.get(..10)).and_then(|it| Date::strptime("%Y-%m-%d", it).ok()) {
            Some(date) if !dates.contains(&date) => {}
            Some(date) if name[10..].eq_ignore_ascii_case(&format!(".{extension}")) => {
                found.insert(date);
            }
            // A spreadsheet's lock, or a save that is under way.
            _ if name.starts_with(['.', '~']) => {}
            _ => remarks.push((
                entry.path(),
                format!("only files named like 2027-03-01.{extension} are counted"),
            )),
        }
    }
    found
}
