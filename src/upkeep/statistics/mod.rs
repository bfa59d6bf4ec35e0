//! The visitor figures: visits, playing time, strokes and achievements by drum and day, and the
//! time out of order. Nothing personal.

mod cells;
mod day;
mod lock;
mod outages;
mod sheet;
mod spool;
mod store;
#[cfg(test)]
mod tests;
mod visits;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};

use crate::config::Config;
use crate::model::{Fault, Micros, Stroke, StuckRun};
pub use day::{Day, Days, LENGTHS_S, Tally};
pub use sheet::csv_of;
use spool::Spool;
pub use store::Remark;
use store::Store;
use visits::{PLAYING_GAP, Visits};

/// Held in memory while no disk takes them.
const MOST_UNSAVED_DAYS: usize = 1000;
const SAVE_EVERY: Micros = Micros::from_millis(30_000);
/// Ticks come once a second. Further apart, the show stood still or the clock was set.
const LONGEST_TICK_S: i64 = 5;

/// What a visitor has brought about.
#[derive(Clone, Copy)]
pub enum Achievement {
    Echo,
    Finale,
    Hatching,
    Game,
}

/// How the show has been for the last second.
#[derive(Clone, Copy, PartialEq)]
pub enum Condition {
    /// The show is outside its hours, or at the set-up screen.
    Closed,
    Well,
    OutOfOrder,
}

/// The stored days among `dates`, with what waits for them in `spool`.
pub fn read_days(
    config: &Config,
    spool: &Path,
    dates: RangeInclusive<Date>,
    remarks: &mut Vec<Remark>,
) -> Days {
    let read = || Store::of(config).read_all(&dates, remarks);
    Spool(spool.to_owned()).added_to(read, |date| dates.contains(&date))
}

pub fn has_waiting(spool: &Path, dates: &RangeInclusive<Date>) -> bool {
    let waiting = Spool(spool.to_owned()).added_to(Days::new, |date| dates.contains(&date));
    !waiting.is_empty()
}

/// One day as `records.folder` has it.
pub fn read_day(config: &Config, date: Date) -> Day {
    (Store::of(config).read(date, &mut Vec::new())).unwrap_or_default()
}

pub struct Statistics {
    spool: Spool,
    /// Only what no file holds yet, so a restart or a second show adds to the day.
    unsaved: Days,
    /// The day of the last save, as it then stood in the files.
    saved: Days,
    saved_at: Micros,
    visits: Visits,
    last_tick: Option<(Micros, i64)>,
    ticks: i64,
}

impl Statistics {
    pub fn new(spool: PathBuf) -> Self {
        Self {
            spool: Spool(spool),
            unsaved: Days::new(),
            saved: Days::new(),
            saved_at: Micros(i64::MIN),
            visits: Visits::default(),
            last_tick: None,
            ticks: 0,
        }
    }

    /// `id` is that of the stroke's drum.
    pub fn on_stroke(&mut self, stroke: &Stroke, id: usize, clock: DateTime) {
        self.visits.count(stroke, id, clock, &mut self.unsaved);
    }

    pub fn strike_off(&mut self, run: &StuckRun, id: usize) {
        self.visits.strike_off(run, id, &mut self.unsaved);
    }

    pub fn count(&mut self, id: usize, achievement: Achievement, today: Date) {
        let day = self.unsaved.entry(today).or_default();
        let tally = day.stations.entry(id).or_default();
        match achievement {
            Achievement::Echo => tally.echoes += 1,
            Achievement::Finale => tally.finales += 1,
            Achievement::Hatching => tally.hatchings += 1,
            Achievement::Game => tally.games += 1,
        }
    }

    /// The day's counts that are yet to be saved, for those that belong to no drum.
    pub fn unsaved_on(&mut self, today: Date) -> &mut Day {
        self.unsaved.entry(today).or_default()
    }

    /// The show runs at this moment of both clocks. Call it at the start, and then once a second.
    pub fn tick(&mut self, config: &Config, now: Micros, moment: Timestamp, condition: Condition) {
        let (today, second) = (config.hours.local(moment).date(), moment.as_second());
        let last = self.last_tick.replace((now, second));
        if last.is_none_or(|(_, then)| (second - then).abs() > LONGEST_TICK_S) {
            let stood_still = last.map_or(Micros::ZERO, |(then, _)| now - then);
            self.count_outage(config, today, second, stood_still);
        }
        self.ticks += 1;
        let day = self.unsaved.entry(today).or_default();
        day.seen_at = second;
        day.open_seconds += f64::from(condition != Condition::Closed);
        day.faulty_seconds += f64::from(condition == Condition::OutOfOrder);
        if let Some(name) = config
            .preset_name()
            .filter(|_| condition != Condition::Closed)
        {
            *day.preset_seconds.entry(name.to_owned()).or_default() += 1.0;
        }
    }

    fn count_outage(&mut self, config: &Config, today: Date, now: i64, stood_still: Micros) {
        let dates = outages::dates_around(today);
        let mut known = read_days(config, &self.spool.0, dates.clone(), &mut Vec::new());
        for (date, change) in self.unsaved.range(dates) {
            known.entry(*date).or_default().add(change);
        }
        let taken_back = outages::take_back_those_around(now, &known, &mut self.unsaved);
        let (from, to) = if config.hours.open.is_empty() {
            // With no hours, a show is due only while it is switched on.
            let from = now - stood_still.seconds() as i64;
            ((now - from > LONGEST_TICK_S).then_some(from), now)
        } else {
            // What is left of such an outage ended when this run began.
            let run_s = if taken_back.is_some() {
                self.ticks - 1
            } else {
                0
            };
            (
                outages::last_seen(&known, today, now).or(taken_back),
                now - run_s.max(0),
            )
        };
        if let Some(from) = from {
            outages::count(from, to, &config.hours, &mut self.unsaved);
        }
    }

    pub fn visits_on(&self, date: Date, id: usize) -> i64 {
        let days = [&self.saved, &self.unsaved].map(|days| days.get(&date));
        days.iter().flatten().map(|day| day.tally(id).visits).sum()
    }

    /// Venues cut the mains, so a visit is saved at its first pause and not only once it has ended.
    pub fn is_save_due(&self, now: Micros) -> bool {
        let mut last_strokes = self.visits.last_strokes_since(self.saved_at);
        now - self.saved_at >= SAVE_EVERY || last_strokes.any(|time| now - time >= PLAYING_GAP)
    }

    /// After a failure nothing is lost: the next save that works has it all.
    pub fn save(&mut self, config: &Config, now: Micros, today: Date) -> Result<(), Fault> {
        let (store, mut outcome) = (Store::of(config), Ok(()));
        // One day's file that cannot be written does not hold up the others.
        self.unsaved.retain(|date, change| {
            let added = store.add(*date, change, None);
            added.map_err(|error| outcome = Err(error)).is_err()
        });
        if outcome.is_ok() {
            outcome = self.spool.empty_into(&store);
        } else if self.spool.admit(&self.unsaved).is_ok() {
            self.unsaved.clear();
        }
        while self.unsaved.len() > MOST_UNSAVED_DAYS {
            self.unsaved.pop_first();
        }
        let read = || Days::from([(today, read_day(config, today))]);
        self.saved = self.spool.added_to(read, |date| date == today);
        self.saved_at = now;
        outcome.map_err(|error| {
            let cause = format!("cannot save the statistics: {error}");
            Fault::new(cause, "check free space and permissions").about(store.sheets.display())
        })
    }

    /// Fails with the counts that no file has taken, so that they can be typed in.
    pub fn close(self, config: &Config) -> Result<(), Fault> {
        let rows = self.unsaved.iter().flat_map(|(date, day)| {
            let counted = day.stations.iter().filter(|(_, it)| it.strokes > 0);
            counted.map(|(id, tally)| sheet::row_of(*date, *id, tally).join(","))
        });
        let rows: Vec<_> = rows.collect();
        if rows.is_empty() {
            return Ok(());
        }
        let cause = format!(
            "no disk took these counts, which are lost: {}",
            rows.join(" ")
        );
        let remedy = "free some space, and add them to the day's file";
        Err(Fault::new(cause, remedy).about(Store::of(config).sheets.display()))
    }
}
