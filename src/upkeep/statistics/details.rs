//! What the report needs beside a day's counts. They are sums, so no one visit can be told from them.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::sheet::{Binder, MAX_FILE_BYTES, MOST_UNSAVED_DAYS};
use crate::config::{Hours, move_aside, write_atomically};
use crate::model::{Fault, MAX_STATIONS, Micros, Stroke};

/// A stroke after this much silence begins a new visit.
pub const VISIT_GAP: Micros = Micros::from_millis(20_000);
/// The lengths that part one class of visit from the next.
pub const LENGTHS_S: [u32; 5] = [10, 30, 60, 120, 300];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    pub visits_by_hour: [u32; 24],
    pub visits_by_length: [u32; LENGTHS_S.len() + 1],
    pub open_seconds: f64,
    /// Open, with a fault or a station out of play.
    pub faulty_seconds: f64,
    /// Due to be open, and not running.
    pub down_seconds: f64,
    /// When the show last saved, in Unix seconds.
    seen_at: i64,
}

impl Details {
    /// `None` if there is no such file.
    pub fn read(folder: &Path, date: Date) -> io::Result<Option<Self>> {
        let path = folder.join(format!("{date}.json"));
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(file) if !file.is_file() || file.len() > MAX_FILE_BYTES => {
                Err(io::ErrorKind::InvalidData.into())
            }
            _ => serde_json::from_slice(&std::fs::read(path)?)
                .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error)),
        }
    }

    pub fn add(&mut self, more: &Self) {
        let own = self
            .visits_by_hour
            .iter_mut()
            .chain(&mut self.visits_by_length);
        for (sum, more) in own.zip(more.visits_by_hour.iter().chain(&more.visits_by_length)) {
            *sum = sum.saturating_add(*more);
        }
        self.open_seconds += more.open_seconds;
        self.faulty_seconds += more.faulty_seconds;
        self.down_seconds += more.down_seconds;
        self.seen_at = self.seen_at.max(more.seen_at);
    }
}

#[derive(Clone, Copy)]
struct Visit {
    day: Date,
    first: Micros,
    last: Micros,
}

/// Keeps the details, and adds them to each day's file.
#[derive(Default)]
pub struct Ledger {
    unsaved: BTreeMap<Date, Details>,
    visits: [Option<Visit>; MAX_STATIONS],
}

impl Ledger {
    /// Counts the opening hours that have passed since a show last ran, up to a month of them.
    pub fn beginning(folder: &Path, hours: &Hours, now: Timestamp) -> Self {
        let (mut ledger, zone) = (Self::default(), hours.zone());
        let files = folder.read_dir().into_iter().flatten().flatten();
        let days = files.filter_map(|it| {
            it.file_name()
                .to_str()?
                .strip_suffix(".json")?
                .parse::<Date>()
                .ok()
        });
        let newest = days
            .filter(|day| *day <= zone.to_datetime(now).date())
            .max();
        let last = newest.and_then(|day| Details::read(folder, day).ok()?);
        let seen_at = last.and_then(|it| Timestamp::from_second(it.seen_at).ok());
        // With no hours, a show is due whenever it is switched on.
        let gap = seen_at
            .filter(|_| !hours.open.is_empty())
            .map_or(0, |it| now.duration_since(it).as_mins());
        for moment in
            (1..=gap.min(31 * 24 * 60)).map(|minutes| now - SignedDuration::from_mins(minutes))
        {
            if hours.is_open(moment) {
                ledger.day(zone.to_datetime(moment).date()).down_seconds += 60.0;
            }
        }
        ledger
    }

    pub fn hear(&mut self, stroke: &Stroke, clock: DateTime) {
        self.end_visits(stroke.time);
        let (day, first, index) = (clock.date(), stroke.time, stroke.station.index());
        if self.visits[index].is_none() {
            self.day(day).visits_by_hour[clock.hour() as usize] += 1;
        }
        self.visits[index]
            .get_or_insert(Visit {
                day,
                first,
                last: first,
            })
            .last = stroke.time;
    }

    pub fn end_visits(&mut self, now: Micros) {
        for index in 0..MAX_STATIONS {
            if let Some(visit) = self.visits[index].take_if(|it| now - it.last >= VISIT_GAP) {
                let seconds = (visit.last - visit.first).seconds();
                let class = LENGTHS_S
                    .iter()
                    .filter(|it| seconds >= f64::from(**it))
                    .count();
                self.day(visit.day).visits_by_length[class] += 1;
            }
        }
    }

    pub fn count_open(&mut self, today: Date, span: Micros, is_faulty: bool) {
        let day = self.day(today);
        day.open_seconds += span.seconds();
        day.faulty_seconds += span.seconds() * f64::from(is_faulty);
    }

    /// After a failure the next save that works has it all, unless the show ends first.
    pub fn save(&mut self, folder: &Path, today: Date, now: Timestamp) -> Result<(), Fault> {
        self.day(today).seen_at = now.as_second();
        let mut save = || {
            let _locked = Binder::open(folder)?;
            while let Some(day) = self.unsaved.first_entry() {
                let path = folder.join(format!("{}.json", day.key()));
                let mut total = match Details::read(folder, *day.key()) {
                    Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                        move_aside(&path, "json").map(|_| None)
                    }
                    other => other,
                }?
                .unwrap_or_default();
                total.add(day.get());
                write_atomically(&path, &serde_json::to_vec(&total)?)?;
                day.remove();
            }
            Ok(())
        };
        save().map_err(|error: io::Error| {
            Fault::new(
                format!("cannot save the report's details: {error}"),
                "check free space and permissions",
            )
            .about(folder.display())
        })
    }

    fn day(&mut self, date: Date) -> &mut Details {
        if self.unsaved.len() > MOST_UNSAVED_DAYS {
            self.unsaved.pop_first();
        }
        self.unsaved.entry(date).or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::model::{Source, StationId};

    #[test]
    fn visits_are_counted_by_hour_and_length_and_an_outage_only_in_opening_hours() {
        let hours = Config::with(
            "hours = { time_zone = 'UTC', open = [{ from = '10:00', to = '18:00' }] }",
        )
        .hours;
        let (folder, day) = (tempfile::tempdir().unwrap(), jiff::civil::date(2027, 3, 1));
        let mut ledger = Ledger::default();
        for (seconds, hour) in [(0.0, 11), (15.0, 11), (33.0, 12), (60.0, 12)] {
            let (time, station) = (Micros::from_seconds(seconds), StationId::from_index(0));
            ledger.hear(
                &Stroke {
                    time,
                    station,
                    note: 38,
                    velocity: 90,
                    source: Source::Midi,
                },
                day.at(hour, 0, 0, 0),
            );
        }
        ledger.end_visits(Micros::from_seconds(80.0));
        ledger
            .save(folder.path(), day, "2027-03-01T17:30Z".parse().unwrap())
            .unwrap();
        let (morning, next) = (
            "2027-03-02T10:15Z".parse().unwrap(),
            day.tomorrow().unwrap(),
        );
        Ledger::beginning(folder.path(), &hours, morning)
            .save(folder.path(), next, morning)
            .unwrap();

        let [first, second] =
            [day, next].map(|it| Details::read(folder.path(), it).unwrap().unwrap());
        assert_eq!(first.visits_by_hour[10..14], [0, 1, 1, 0]);
        assert_eq!(first.visits_by_length, [1, 0, 1, 0, 0, 0]);
        assert_eq!([first.down_seconds, second.down_seconds], [1800.0, 900.0]);
    }
}
