//! Faults that no device reports, for the show and for `doctor` alike.

use std::path::Path;

use jiff::civil::Date;

use super::folders::{faults_file, records_folder, run_mark_file};
use super::run_mark::RunMark;
use super::statistics::read_day;
use crate::config::{Config, Station, write_atomically};
use crate::model::{DrumTrouble, Fault, StationId};

/// Months of logs and statistics, and the desktop's own needs.
const LEAST_FREE_MB: u64 = 50;
/// A day was busy with this many visits for each of the other stations,
const BUSY_VISITS_EACH: i64 = 6;
/// and this many in all.
const BUSY_VISITS: i64 = 15;
pub const FIRST_YEAR: i16 = 2026;

pub fn full_disk(config: &Config) -> Option<Fault> {
    let folder = records_folder(config);
    let free = folder
        .ancestors()
        .find_map(|it| fs4::available_space(it).ok())?;
    (free < LEAST_FREE_MB << 20).then(|| {
        Fault::new(
            format!("the disk is full, with under {LEAST_FREE_MB} MB left"),
            "free some space",
        )
        .about(folder.display())
    })
}

pub fn no_answer() -> Fault {
    Fault::new("the show does not answer", "switch the computer off and on")
}

pub fn nothing_in_play() -> Fault {
    Fault::new(
        "every station is out of play, so nobody can play",
        "put the drums that work back in play",
    )
}

/// No computer's clock is right before the program was written.
pub fn wrong_clock(today: Date) -> Option<Fault> {
    (today.year() < FIRST_YEAR).then(|| {
        Fault::new(
            format!(
                "the computer's clock says {}, so opening hours and statistics go wrong",
                today.year()
            ),
            "set the clock as install.md says, and replace the computer's battery",
        )
    })
}

/// By the station's place in the list.
fn visits_on(config: &Config, date: Date) -> Vec<i64> {
    let day = read_day(config, date);
    let ids = config.listed_ids().into_iter();
    ids.map(|id| day.tally(id).visits).collect()
}

/// The stations that nobody has played on a busy day: today, or else yesterday and not since.
pub fn unplayed(config: &Config, today: Date) -> Vec<(usize, Fault)> {
    let days = [
        ("today", visits_on(config, today)),
        (
            "since yesterday morning",
            visits_on(config, today.yesterday().unwrap_or(today)),
        ),
    ];
    let in_play = || {
        config
            .stations
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.out_of_play)
    };
    let busy = BUSY_VISITS.max(BUSY_VISITS_EACH * in_play().skip(1).count() as i64);
    let fault_of = |(index, station): (usize, &Station)| {
        let mut idle_days = days.iter().take_while(|(_, visits)| visits[index] == 0);
        let (when, visits) = idle_days.find(|(_, visits)| visits.iter().sum::<i64>() >= busy)?;
        // With one kit among four stations, three have no drum to mend.
        let is_the_only_one = in_play().all(|(other, _)| other == index || visits[other] > 0);
        let mut week =
            std::iter::successors(today.yesterday().ok(), |day| day.yesterday().ok()).take(7);
        if station.midi.is_empty()
            && station.mic.is_none()
            && !is_the_only_one
            && week.all(|day| visits_on(config, day)[index] == 0)
        {
            return None;
        }
        let device = station
            .midi
            .iter()
            .find_map(|rule| rule.port.as_ref())
            .or(station.mic.as_ref().map(|mic| &mic.device));
        let device = device
            .map(|name| format!(" ({name:?})"))
            .unwrap_or_default();
        let cause = format!(
            "{}{device} has not been played {when}, while the others were busy",
            station.in_words(index)
        );
        Some((
            index,
            Fault::new(
                cause,
                "hit it, and if it is dead check its cable or take it out of play",
            )
            .at(DrumTrouble::Unplayed, [StationId::from_index(index)]),
        ))
    };
    in_play().filter_map(fault_of).collect()
}

/// Leaves the show's list where `doctor` finds it. Where it cannot, `doctor` finds the cause.
pub fn publish(config_path: &Path, faults: &[Fault]) {
    drop(write_atomically(
        &faults_file(config_path),
        serde_json::json!(faults).to_string().as_bytes(),
    ));
}

/// The list of the show with this config, if it runs.
pub fn of_the_running_show(config_path: &Path, config: &Config) -> Option<Vec<Fault>> {
    let published = std::fs::read(faults_file(config_path))
        .ok()
        .filter(|_| RunMark::is_held(&run_mark_file(config)));
    serde_json::from_slice(&published?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::upkeep::statistics_folder;

    #[test]
    fn a_station_is_unplayed_only_on_a_busy_day_and_if_it_has_a_drum() {
        let (folder, mut config) = (tempfile::tempdir().unwrap(), Config::default());
        config.records.folder = folder.path().to_owned();
        let blamed_on = |day: i8, visits: [u32; 4]| {
            let date = jiff::civil::date(2027, 3, day);
            let rows = visits
                .iter()
                .zip(1..)
                .map(|(visits, station)| format!("{date},{station},{visits},9,9\n"));
            let text = format!(
                "date,station,visits,playing_seconds,strokes\n{}",
                rows.collect::<String>()
            );
            write_atomically(
                &statistics_folder(&config).join(format!("{date}.csv")),
                text.as_bytes(),
            )
            .unwrap();
            unplayed(&config, date)
                .iter()
                .map(|it| it.0 + 1)
                .collect::<Vec<_>>()
        };
        assert_eq!(blamed_on(1, [0, 90, 0, 0]), [0; 0]);
        assert_eq!(blamed_on(10, [0, 2, 3, 1]), [0; 0]);
        assert_eq!(blamed_on(11, [0, 20, 30, 10]), [1]);
        assert_eq!(blamed_on(12, [0, 0, 0, 0]), [1]);
        assert_eq!(blamed_on(13, [5, 90, 0, 0]), [3, 4]);
    }
}
