//! A CSV for each day: visits, playing time, strokes, echoes and finales by station. Nothing personal.

mod cells;
mod details;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use crate::config::Station;
use crate::model::{Fault, MAX_STATIONS, Micros, StationId, Stroke};
use details::VISIT_GAP;
pub use details::{Details, LENGTHS_S, Ledger};
use sheet::{Binder, MOST_UNSAVED_DAYS, Tallies};
pub use sheet::{Tally, read_day};

/// A longer pause is not playing time.
const PLAYING_GAP: Micros = Micros::from_millis(3000);

/// What a visitor has brought about.
#[derive(Clone, Copy)]
pub enum Feat {
    Echo,
    Finale,
}

pub struct Statistics {
    /// Takes the counts while their own folder does not, so that they outlast a restart.
    waiting_room: PathBuf,
    /// Only what no file holds yet, so a restart or a second show adds to the day.
    unsaved: BTreeMap<Date, Tallies>,
    last_strokes: [Option<Micros>; MAX_STATIONS],
}

impl Statistics {
    pub fn new(waiting_room: PathBuf) -> Self {
        Self {
            waiting_room,
            unsaved: BTreeMap::new(),
            last_strokes: [None; MAX_STATIONS],
        }
    }

    pub fn hear(&mut self, stroke: &Stroke, today: Date) {
        let index = stroke.station.index();
        let gap = self.last_strokes[index]
            .replace(stroke.time)
            .map(|last| stroke.time - last);
        let tally = self.tally(stroke.station, today);
        tally.strokes += 1;
        match gap {
            Some(gap) if gap <= PLAYING_GAP => tally.playing += gap.max(Micros::ZERO),
            Some(gap) if gap < VISIT_GAP => {}
            _ => tally.visits += 1,
        }
    }

    /// By station, those that no file holds yet.
    pub fn unsaved_visits(&self, today: Date) -> [u64; MAX_STATIONS] {
        self.unsaved
            .get(&today)
            .copied()
            .unwrap_or_default()
            .map(|it| it.visits)
    }

    pub fn count(&mut self, station: StationId, feat: Feat, today: Date) {
        let tally = self.tally(station, today);
        match feat {
            Feat::Echo => tally.echoes += 1,
            Feat::Finale => tally.finales += 1,
        }
    }

    fn tally(&mut self, station: StationId, today: Date) -> &mut Tally {
        if self.unsaved.len() > MOST_UNSAVED_DAYS {
            self.unsaved.pop_first();
        }
        &mut self.unsaved.entry(today).or_default()[station.index()]
    }

    /// A visit goes on, whether its pad follows the station to a new number or keeps the old.
    pub fn renumber(&mut self, old: &[Station], new: &[Station]) {
        let before = self.last_strokes;
        for (last, station) in self.last_strokes.iter_mut().zip(new) {
            if let Some(was) = old.iter().position(|it| it.at == station.at) {
                *last = before[was].max(*last);
            }
        }
    }

    /// After a failure nothing is lost: the next save that works has it all.
    pub fn save(&mut self, folder: &Path, today: Date, station_count: usize) -> Result<(), Fault> {
        let saved = self.save_into(folder, today, station_count);
        if saved.is_err() && !self.unsaved.is_empty() {
            let waiting = Binder::open(&self.waiting_room);
            drop(waiting.and_then(|waiting| self.empty_into(&waiting, 0)));
        }
        saved.map_err(|error| {
            let cause = format!("cannot save the statistics: {error}");
            Fault::new(cause, "check free space and permissions").about(folder.display())
        })
    }

    fn save_into(&mut self, folder: &Path, today: Date, station_count: usize) -> io::Result<()> {
        let binder = Binder::open(folder)?;
        // An idle day has its file too.
        if !binder.has(today) {
            binder.add(today, &Tallies::default(), station_count)?;
        }
        let emptied = self.empty_into(&binder, station_count);
        if self.waiting_room.is_dir() {
            Binder::open(&self.waiting_room)?.move_into(&binder, station_count)?;
        }
        emptied
    }

    /// One day's file that cannot be written does not hold up the others.
    fn empty_into(&mut self, binder: &Binder, station_count: usize) -> io::Result<()> {
        let mut outcome = Ok(());
        self.unsaved.retain(|&date, tallies| {
            let added = binder.add(date, tallies, station_count);
            added.map_err(|error| outcome = Err(error)).is_err()
        });
        outcome
    }
}
