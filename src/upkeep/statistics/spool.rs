//! Where counts wait while their own folder takes none, so that they outlast a restart.
//!
//! Its file is made before it is needed and padded with spaces, so a full disk still has room in it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::Date;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::day::{Day, Days};
use super::lock::lock_folder;
use super::sheet;
use super::store::Store;
use crate::config::{move_aside, write_atomically};
use crate::model::rng_for;

const FILE: &str = "waiting.json";
/// About three months of days.
const ROOM_BYTES: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Batch {
    date: String,
    /// Given before it is first offered to the store. From then on nothing is added to it, so a
    /// kill between the store's taking it and its removal from here counts nothing twice.
    id: Option<u64>,
    day: Day,
}

pub struct Spool(pub PathBuf);

impl Spool {
    /// Takes all the `changes`, or none.
    pub fn admit(&self, changes: &Days) -> io::Result<()> {
        std::fs::create_dir_all(&self.0)?;
        let _alone = lock_folder(&self.0)?;
        let mut batches = self.read_or_set_aside()?;
        for (date, change) in changes {
            let date = date.to_string();
            match (batches.iter_mut()).find(|it| it.date == date && it.id.is_none()) {
                Some(batch) => batch.day.add(change),
                None => batches.push(Batch {
                    date,
                    id: None,
                    day: change.clone(),
                }),
            }
        }
        self.write(&batches)
    }

    /// Moves all that waits into the store, and makes room for the next time.
    pub fn empty_into(&self, store: &Store) -> io::Result<()> {
        if !self.0.join(FILE).exists() {
            // Without that file there is no fault yet: the store has just taken the counts.
            drop(self.admit(&Days::new()));
        }
        let _alone = lock_folder(&self.0)?;
        for (path, mut batch) in self.csv_batches() {
            batch.move_into(store)?;
            std::fs::remove_file(path)?;
        }
        let mut batches = self.read_or_set_aside()?;
        if batches.is_empty() {
            return Ok(());
        }
        let seed = Timestamp::now().as_nanosecond() as u64;
        let mut rng = rng_for(&std::process::id().to_string(), seed);
        for batch in &mut batches {
            batch.id.get_or_insert_with(|| rng.random());
        }
        self.write(&batches)?;
        let mut outcome = Ok(());
        batches.retain_mut(|it| {
            it.move_into(store)
                .map_err(|error| outcome = Err(error))
                .is_err()
        });
        self.write(&batches).and(outcome)
    }

    /// The days that `read` gives, with what waits for them and for the other `wanted` days.
    pub fn added_to(&self, read: impl FnOnce() -> Days, wanted: impl Fn(Date) -> bool) -> Days {
        let _alone = lock_folder(&self.0);
        let mut days = read();
        let from_csv = self.csv_batches().into_iter().map(|(_, batch)| batch);
        for batch in self.read().unwrap_or_default().into_iter().chain(from_csv) {
            if let Some(date) = batch.date.parse().ok().filter(|it| wanted(*it)) {
                days.entry(date).or_default().add_once(&batch.day, batch.id);
            }
        }
        days
    }

    fn read(&self) -> io::Result<Vec<Batch>> {
        let path = self.0.join(FILE);
        if !path.is_file() {
            return Ok(Vec::new());
        }
        serde_json::from_slice(&std::fs::read(path)?)
            .map_err(|error| io::Error::new(ErrorKind::InvalidData, error))
    }

    fn read_or_set_aside(&self) -> io::Result<Vec<Batch>> {
        self.read().or_else(|error| {
            if error.kind() != ErrorKind::InvalidData {
                return Err(error);
            }
            let aside = move_aside(&self.0.join(FILE), "json")?;
            log::warn!(
                "counts that waited are damaged, and kept in {}",
                aside.display()
            );
            Ok(Vec::new())
        })
    }

    fn write(&self, batches: &[Batch]) -> io::Result<()> {
        let (path, mut bytes) = (self.0.join(FILE), serde_json::to_vec(batches)?);
        let room = path.metadata().map_or(0, |it| it.len() as usize);
        bytes.resize(bytes.len().max(ROOM_BYTES).max(room), b' ');
        write_atomically(&path, &bytes).or_else(|error| {
            if bytes.len() > room {
                return Err(error);
            }
            let mut file = File::options().write(true).open(&path)?;
            file.write_all(&bytes).and_then(|()| file.sync_all())
        })
    }

    /// The stored format before `waiting.json`: a CSV file for each day.
    fn csv_batches(&self) -> Vec<(PathBuf, Batch)> {
        let batch_in = |path: &Path| {
            let date: Date = path
                .file_name()?
                .to_str()?
                .strip_suffix(".csv")?
                .parse()
                .ok()?;
            let stations = sheet::read(path, date).ok()??.tallies;
            let mark = format!("{:?} {stations:?}", path.metadata().ok()?.modified().ok()?);
            Some(Batch {
                date: date.to_string(),
                id: Some(rng_for(&mark, 0).random()),
                day: Day {
                    stations,
                    ..Day::default()
                },
            })
        };
        let paths = self
            .0
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path());
        paths
            .filter_map(|path| batch_in(&path).map(|it| (path, it)))
            .collect()
    }
}

impl Batch {
    fn move_into(&mut self, store: &Store) -> io::Result<()> {
        let date = self.date.parse().map_err(io::Error::other)?;
        store.add(date, &mut self.day, self.id)
    }
}
