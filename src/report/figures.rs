//! The days' figures, and which of the days can be believed.

use std::ops::RangeInclusive;
use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;

use crate::config::{Config, Hours};
use crate::upkeep::health::FIRST_YEAR;
use crate::upkeep::{Day, Days, Remark, Tally, has_waiting, read_days, spool};

/// Days further apart than this belong to different runs of the exhibition.
const BREAK_DAYS: i32 = 31;
/// A run with visitors can only be a wrong clock's if it is this short, and this far from the longest.
const STRAY_DAYS: usize = 7;
const STRAY_DISTANCE_DAYS: i32 = 366;
/// A closed day may have seen the last second of the evening before.
const LEAST_OPEN_S: f64 = 60.0;

pub struct Figures {
    /// The dates that were asked for.
    pub(super) dates: RangeInclusive<Date>,
    today: Date,
    pub(super) hours: Hours,
    /// The ids of the present stations, from left to right.
    pub(super) ids: Vec<usize>,
    /// Their numbers, with their names if they have any.
    pub(super) titles: Vec<String>,
    pub(super) days: Days,
    /// The days that a wrong clock has named. Their counts are real, and their dates are not.
    pub(super) strays: Days,
    /// Some counts are not in `records.folder` yet.
    pub(super) has_waiting: bool,
    /// The files that are not counted, or not wholly, and why.
    pub unread: Vec<Remark>,
}

/// The figures from the first date to the last, where they are given.
pub fn gather(config: &Config, config_path: &Path, [from, to]: [Option<Date>; 2]) -> Figures {
    let dates = from.unwrap_or(Date::MIN)..=to.unwrap_or(Date::MAX);
    let (today, mut unread) = (config.hours.local(Timestamp::now()).date(), Vec::new());
    let mut days = read_days(config, &spool(config_path), dates.clone(), &mut unread);
    let strays = take_strays(&mut days, today);
    unread.sort();
    Figures {
        today,
        hours: config.hours.clone(),
        ids: config.listed_ids(),
        titles: (config.stations.iter().enumerate())
            .map(|(index, it)| it.number_and_name(index))
            .collect(),
        days,
        strays,
        has_waiting: has_waiting(&spool(config_path), &dates),
        unread,
        dates,
    }
}

fn take_strays(days: &mut Days, today: Date) -> Days {
    let dates: Vec<Date> = days.keys().copied().collect();
    let apart = |a: Date, b: Date| (a - b).get_days().abs();
    let runs: Vec<_> = dates.chunk_by(|a, b| apart(*a, *b) <= BREAK_DAYS).collect();
    let visits = |run: &[Date]| run.iter().map(|it| days[it].total().visits).sum::<i64>();
    let is_possible = |run: &[Date]| (FIRST_YEAR - 5..=today.year() + 1).contains(&run[0].year());
    let Some(main) = (runs.iter()).max_by_key(|run| (is_possible(run), run.len(), visits(run)))
    else {
        return Days::new();
    };
    let is_stray = |run: &&&[Date]| {
        let distance = apart(run[0], main[main.len() - 1]).min(apart(run[run.len() - 1], main[0]));
        // A clock with a dead battery begins at a New Year.
        let is_odd =
            visits(run) == 0 || distance > STRAY_DISTANCE_DAYS || run[0].day_of_year() == 1;
        let is_lone = run.len() <= STRAY_DAYS && is_odd;
        *run != main && (is_lone || (is_possible(main) && !is_possible(run)))
    };
    let strays: Vec<_> = runs.iter().filter(is_stray).flat_map(|it| *it).collect();
    (strays.into_iter().filter_map(|it| days.remove_entry(it))).collect()
}

impl Figures {
    /// The sum of all days, including the counts of those that a wrong clock has named.
    pub(super) fn sum(&self) -> Day {
        let mut sum = Day::default();
        self.days.values().for_each(|it| sum.add(it));
        for stray in self.strays.values() {
            let mut counts = Day::default();
            (counts.stations, counts.visits_by_length) =
                (stray.stations.clone(), stray.visits_by_length);
            (counts.staff_finales, counts.staff_games) = (stray.staff_finales, stray.staff_games);
            sum.add(&counts);
        }
        sum
    }

    /// The totals of the days on which visitors could come.
    pub(super) fn open_days(&self) -> impl Iterator<Item = (Date, Tally)> {
        let was_open = |(date, day): &(&Date, &Day)| match day.has_details() {
            _ if day.total() != Tally::default() => true,
            true => day.open_seconds >= LEAST_OPEN_S,
            false => !self.hours.open.is_empty() && self.is_due_on(**date),
        };
        (self.days.iter().filter(was_open)).map(|(date, day)| (*date, day.total()))
    }

    /// How many days, from the first with figures until yesterday, say nothing of time out of order.
    pub(super) fn days_not_known(&self) -> usize {
        let Some((first, _)) = self.days.first_key_value() else {
            return 0;
        };
        let last_known = self.days.last_key_value().map_or(*first, |(date, _)| *date);
        let last = match *self.dates.end() {
            Date::MAX => last_known,
            asked => asked
                .min(self.today.yesterday().unwrap_or(asked))
                .max(last_known),
        };
        let dates = std::iter::successors(Some(*first), |it| it.tomorrow().ok());
        (dates.take_while(|date| *date <= last))
            .filter(|date| {
                self.is_due_on(*date) && !self.days.get(date).is_some_and(Day::has_details)
            })
            .count()
    }

    fn is_due_on(&self, date: Date) -> bool {
        !self.hours.stretches_of(date).is_empty()
    }
}
