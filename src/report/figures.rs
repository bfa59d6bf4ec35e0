//! The days' files, read and summed.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use crate::config::Config;
use crate::model::MAX_STATIONS;
use crate::upkeep::{Details, Tally, details_folder, read_day, statistics_folder};

pub struct Figures {
    pub(super) dates: RangeInclusive<Date>,
    pub(super) station_count: usize,
    pub(super) days: BTreeMap<Date, [Tally; MAX_STATIONS]>,
    pub(super) details: BTreeMap<Date, Details>,
    /// The files that are not counted, or not wholly, and why.
    pub unread: Vec<(PathBuf, String)>,
}

impl Figures {
    pub(super) fn read(config: &Config, dates: RangeInclusive<Date>) -> Self {
        let (station_count, days, details, unread) = (
            config.stations.len(),
            BTreeMap::new(),
            BTreeMap::new(),
            Vec::new(),
        );
        let mut figures = Self {
            dates,
            station_count,
            days,
            details,
            unread,
        };
        for (path, date) in figures.files_in(&statistics_folder(config), "csv") {
            match read_day(&path, date) {
                Ok(day) => {
                    figures.days.insert(date, day.tallies);
                    if day.other_rows > 0 {
                        let cause = format!(
                            "{} of its rows hold notes, or are not one station's counts for that day",
                            day.other_rows
                        );
                        figures.unread.push((path, cause));
                    }
                }
                Err(cause) => figures.unread.push((path, cause)),
            }
        }
        let folder = details_folder(config);
        for (path, date) in figures.files_in(&folder, "json") {
            match Details::read(&folder, date) {
                Ok(details) => figures.details.extend(details.map(|it| (date, it))),
                Err(error) => figures.unread.push((path, error.to_string())),
            }
        }
        figures.unread.sort();
        figures
    }

    /// Those of the days that are asked for. It notes any other that might have held figures.
    fn files_in(&mut self, folder: &Path, extension: &str) -> Vec<(PathBuf, Date)> {
        let entries = match folder.read_dir() {
            Ok(entries) => entries.flatten(),
            Err(error) => {
                self.unread.extend(
                    (error.kind() != ErrorKind::NotFound)
                        .then(|| (folder.to_owned(), error.to_string())),
                );
                return Vec::new();
            }
        };
        let mut files = Vec::new();
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            let date = name
                .get(..10)
                .and_then(|it| Date::strptime("%Y-%m-%d", it).ok());
            match date {
                Some(date) if !self.dates.contains(&date) => {}
                Some(date) if name[10..].eq_ignore_ascii_case(&format!(".{extension}")) => {
                    files.push((entry.path(), date))
                }
                // A spreadsheet's lock, or a save that is under way.
                _ if name.starts_with(['.', '~']) => {}
                _ => self.unread.push((
                    entry.path(),
                    format!("only files named like 2027-03-01.{extension} are counted"),
                )),
            }
        }
        files
    }

    pub(super) fn total(&self, measure: impl Fn(&Tally) -> f64) -> f64 {
        self.days
            .values()
            .flatten()
            .map(measure)
            .fold(0.0, |sum, it| sum + it)
    }

    pub(super) fn all_details(&self) -> Details {
        let mut sum = Details::default();
        self.details.values().for_each(|it| sum.add(it));
        sum
    }
}
