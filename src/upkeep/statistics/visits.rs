//! Turning strokes into visits and playing time, and taking back those of a stuck sensor.

use std::collections::VecDeque;

use jiff::civil::{Date, DateTime};

use super::day::{Days, LENGTHS_S};
use crate::model::{MAX_STATIONS, Micros, Source, Stroke, StuckRun};

/// A stroke after this much silence begins a new visit.
const VISIT_GAP: Micros = Micros::from_millis(20_000);
/// A longer pause is not playing time.
pub const PLAYING_GAP: Micros = Micros::from_millis(3000);
/// Longer than a stuck sensor takes to be found out.
const REMEMBERED_FOR: Micros = Micros::from_seconds(13.0 * 3600.0);
const MOST_REMEMBERED: usize = 1 << 20;

/// A stroke as it was counted.
#[derive(Clone, Copy)]
struct Counted {
    time: Micros,
    date: Date,
    hour: u8,
    id: u8,
    note: u8,
    source: Source,
}

#[derive(Clone, Copy)]
struct OpenVisit {
    date: Date,
    first: Micros,
    last: Micros,
}

impl OpenVisit {
    fn length_class(&self) -> usize {
        let seconds = (self.last - self.first).seconds();
        LENGTHS_S.partition_point(|it| seconds >= f64::from(*it))
    }
}

#[derive(Default)]
pub struct Visits {
    /// The last at each drum, by its id less one.
    latest: [Option<OpenVisit>; MAX_STATIONS],
    recent: VecDeque<Counted>,
}

impl Visits {
    pub fn count(&mut self, stroke: &Stroke, id: usize, clock: DateTime, changes: &mut Days) {
        let counted = Counted {
            time: stroke.time,
            date: clock.date(),
            hour: clock.hour() as u8,
            id: id as u8,
            note: stroke.note,
            source: stroke.source,
        };
        count(&counted, &mut self.latest[id - 1], 1, changes);
        let is_old = |it: &Counted| stroke.time - it.time > REMEMBERED_FOR;
        while self.recent.len() >= MOST_REMEMBERED || self.recent.front().is_some_and(is_old) {
            self.recent.pop_front();
        }
        self.recent.push_back(counted);
    }

    /// Counts the drum's last hours again without the sensor, so that the visits which its firing
    /// ran together come apart.
    pub fn strike_off(&mut self, run: &StuckRun, id: usize, changes: &mut Days) {
        let is_here = |it: &&Counted| usize::from(it.id) == id;
        let is_stuck = |it: &Counted| {
            is_here(&it)
                && (it.note, it.source) == (run.last.note, run.last.source)
                && it.time >= run.since
        };
        let (mut difference, mut visit) = (Days::new(), None);
        for counted in self.recent.iter().filter(is_here) {
            count(counted, &mut visit, -1, &mut difference);
        }
        self.recent.retain(|it| !is_stuck(it));
        self.latest[id - 1] = None;
        for counted in self.recent.iter().filter(is_here) {
            count(counted, &mut self.latest[id - 1], 1, &mut difference);
        }
        for (date, mut day) in difference {
            (day.struck_off).insert(id, day.tally(id).map(|count| (-count).max(0)));
            changes.entry(date).or_default().add(&day);
        }
    }

    /// When each drum that has been played since `then` was last struck.
    pub fn last_strokes_since(&self, then: Micros) -> impl Iterator<Item = Micros> {
        let times = self.latest.iter().flatten().map(|visit| visit.last);
        times.filter(move |time| *time > then)
    }
}

/// A `sign` of -1 takes it back. A visit's length is counted as it grows, so that no save lacks it.
fn count(stroke: &Counted, visit: &mut Option<OpenVisit>, sign: i64, changes: &mut Days) {
    let going_on = visit.filter(|it| stroke.time - it.last < VISIT_GAP);
    let day = changes.entry(stroke.date).or_default();
    let tally = day.stations.entry(stroke.id.into()).or_default();
    tally.strokes += sign;
    let mut now = going_on.unwrap_or(OpenVisit {
        date: stroke.date,
        first: stroke.time,
        last: stroke.time,
    });
    let (before, last) = (now.length_class(), now.last);
    now.last = last.max(stroke.time);
    if now.last - last <= PLAYING_GAP {
        tally.playing_ms += sign * (now.last.0 / 1000 - last.0 / 1000);
    }
    if going_on.is_none() {
        tally.visits += sign;
        day.visits_by_hour[usize::from(stroke.hour)] += sign;
        day.visits_by_length[before] += sign;
    } else if now.length_class() != before {
        let lengths = &mut changes.entry(now.date).or_default().visits_by_length;
        lengths[before] -= sign;
        lengths[now.length_class()] += sign;
    }
    *visit = Some(now);
}
