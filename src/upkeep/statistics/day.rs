//! All that is counted in one day. They are sums, so no one visit can be told from them.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// The lengths that part one class of visit from the next.
pub const LENGTHS_S: [u32; 5] = [10, 30, 60, 120, 300];
/// A spreadsheet may have rounded the playing time to whole seconds.
const ROUNDING: Tally = Tally::of([0, 1000, 0, 0, 0, 0, 0]);
const MOST_BATCHES_REMEMBERED: usize = 64;

pub type Days = BTreeMap<Date, Day>;
/// By the drum's id.
pub type Tallies = BTreeMap<usize, Tally>;

/// One drum's counts. In a change that is yet to be saved they may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub visits: i64,
    pub playing_ms: i64,
    pub strokes: i64,
    pub echoes: i64,
    pub finales: i64,
    pub hatchings: i64,
    pub games: i64,
}

impl Tally {
    pub(super) const fn of(cells: [i64; 7]) -> Self {
        let [
            visits,
            playing_ms,
            strokes,
            echoes,
            finales,
            hatchings,
            games,
        ] = cells;
        Self {
            visits,
            playing_ms,
            strokes,
            echoes,
            finales,
            hatchings,
            games,
        }
    }

    fn cells(self) -> [i64; 7] {
        [
            self.visits,
            self.playing_ms,
            self.strokes,
            self.echoes,
            self.finales,
            self.hatchings,
            self.games,
        ]
    }

    pub(super) fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self::of(self.cells().map(change))
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let (own, other) = (self.cells(), other.cells());
        Self::of(std::array::from_fn(|at| own[at].saturating_add(other[at])))
    }
}

/// A time in which no show ran, in Unix seconds, and how much of it one day was due to be open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outage {
    pub from: i64,
    pub to: i64,
    pub due_seconds: f64,
}

/// What a file in `details/` holds, or a change to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Day {
    pub visits_by_hour: [i64; 24],
    pub visits_by_length: [i64; LENGTHS_S.len() + 1],
    pub open_seconds: f64,
    /// Open, with a fault or a station out of play.
    pub faulty_seconds: f64,
    /// Due to be open, and not running.
    pub down_seconds: f64,
    /// What staff have brought on. No station's tally has them.
    pub staff_finales: i64,
    pub staff_games: i64,
    /// How long each preset was in force while the show was open, by its name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub preset_seconds: BTreeMap<String, f64>,
    /// When the show last ran, in Unix seconds.
    pub(super) seen_at: i64,
    /// The show's own copy of the CSV file, which no spreadsheet saves over.
    pub stations: Tallies,
    /// What stuck sensors had added to those, and an earlier copy of the CSV file may still hold.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) struck_off: Tallies,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) last_outage: Option<Outage>,
    /// The batches from the spool that are in these sums.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) batches: Vec<u64>,
}

impl Day {
    pub fn tally(&self, id: usize) -> Tally {
        self.stations.get(&id).copied().unwrap_or_default()
    }

    pub fn total(&self) -> Tally {
        (self.stations.values()).fold(Tally::default(), |sum, it| sum.plus(*it))
    }

    /// Whether more is known of it than a CSV file tells.
    pub fn has_details(&self) -> bool {
        self.seen_at != 0 || self.open_seconds + self.down_seconds > 0.0
    }

    pub fn add(&mut self, more: &Self) {
        let own = (self.visits_by_hour.iter_mut()).chain(&mut self.visits_by_length);
        for (sum, more) in own.zip(more.visits_by_hour.iter().chain(&more.visits_by_length)) {
            *sum = sum.saturating_add(*more);
        }
        for (sums, more) in [
            (&mut self.stations, &more.stations),
            (&mut self.struck_off, &more.struck_off),
        ] {
            for (id, more) in more {
                let sum = sums.entry(*id).or_default();
                *sum = sum.plus(*more);
            }
        }
        for (name, seconds) in &more.preset_seconds {
            *self.preset_seconds.entry(name.clone()).or_default() += seconds;
        }
        self.staff_finales = self.staff_finales.saturating_add(more.staff_finales);
        self.staff_games = self.staff_games.saturating_add(more.staff_games);
        self.open_seconds += more.open_seconds;
        self.faulty_seconds += more.faulty_seconds;
        self.down_seconds += more.down_seconds;
        self.seen_at = self.seen_at.max(more.seen_at);
        self.last_outage = more.last_outage.or(self.last_outage);
    }

    /// Adds a change to what is stored, unless it is a `batch` that has been added before.
    pub(super) fn add_once(&mut self, change: &Self, batch: Option<u64>) {
        if batch.is_some_and(|id| self.batches.contains(&id)) {
            return;
        }
        self.add(change);
        self.batches.extend(batch);
        (self.batches).drain(..self.batches.len().saturating_sub(MOST_BATCHES_REMEMBERED));
        // What is taken back may have been deleted already.
        for count in (self.visits_by_hour.iter_mut()).chain(&mut self.visits_by_length) {
            *count = 0.max(*count);
        }
        (self.stations.values_mut()).for_each(|it| *it = it.map(|count| count.max(0)));
        self.down_seconds = self.down_seconds.max(0.0);
    }

    /// Takes each count of the CSV file that is higher than the show can have written there. Returns
    /// whether any was lower than the show's own.
    pub(super) fn take_up(&mut self, sheet: &Tallies) -> bool {
        let mut is_behind = false;
        for id in Vec::from_iter(sheet.keys().chain(self.stations.keys()).copied()) {
            let of = |tallies: &Tallies| tallies.get(&id).copied().unwrap_or_default().cells();
            let (own, struck_off, theirs) = (of(&self.stations), of(&self.struck_off), of(sheet));
            let cells = std::array::from_fn(|at| {
                let slack = ROUNDING.cells()[at] * i64::from(own[at] > 0);
                is_behind |= theirs[at] < own[at].saturating_sub(slack);
                match theirs[at] > own[at].saturating_add(struck_off[at]).saturating_add(slack) {
                    true => theirs[at],
                    false => own[at],
                }
            });
            self.stations.insert(id, Tally::of(cells));
        }
        self.stations.retain(|_, it| *it != Tally::default());
        is_behind
    }
}
