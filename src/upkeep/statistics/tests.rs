use std::fs;

use super::*;
use crate::model::{Source, StationId};

const DAY: Date = jiff::civil::date(2027, 3, 1);
const TODAY: &str = "2027-03-01.csv";
/// The header as the first release wrote it, and as it is now.
const HEADER: &str = "date,station,visits,playing_seconds,strokes\n";
const WHOLE_HEADER: &str =
    "date,station,visits,playing_seconds,strokes,echoes,finales,hatchings,games\n";

struct Venue {
    config: Config,
    home: tempfile::TempDir,
}

impl Venue {
    /// With two stations, open from 10:00 to 18:00.
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut config = Config::with(
            "hours = { time_zone = 'UTC', open = [{ from = '10:00', to = '18:00' }] }",
        );
        config.stations.truncate(2);
        config.records.folder = home.path().to_owned();
        let venue = Self { config, home };
        fs::create_dir(venue.folder()).unwrap();
        venue
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("statistics")
    }

    fn spool(&self) -> PathBuf {
        self.home.path().join("waiting")
    }

    /// A config with a folder that takes nothing.
    fn broken(&self) -> Config {
        let mut config = self.config.clone();
        config.records.folder = "/dev/null/records".into();
        config
    }

    /// A show in which station 2 was played at these times.
    fn played(&self, seconds: &[f64]) -> Statistics {
        let mut statistics = Statistics::new(self.spool());
        (seconds.iter()).for_each(|&time| statistics.on_stroke(&stroke(time, 38), 2, noon(DAY)));
        statistics
    }

    fn save(&self, mut statistics: Statistics) {
        statistics.save(&self.config, Micros::ZERO, DAY).unwrap();
    }

    /// A run of the show that ticks at each of these times of the wall clock, a second apart.
    fn run(&self, moments: &[&str]) {
        let mut statistics = self.played(&[]);
        for (second, moment) in moments.iter().enumerate() {
            let (now, moment) = (Micros::from_seconds(second as f64), format!("{moment}Z"));
            statistics.tick(
                &self.config,
                now,
                moment.parse().unwrap(),
                Condition::Closed,
            );
        }
        self.save(statistics);
    }

    /// All days together, as the report reads them.
    fn sum(&self) -> Day {
        let mut sum = Day::default();
        let days = read_days(
            &self.config,
            &self.spool(),
            Date::MIN..=Date::MAX,
            &mut Vec::new(),
        );
        days.values().for_each(|day| sum.add(day));
        sum
    }

    fn rows(&self, name: &str) -> String {
        let text = fs::read_to_string(self.folder().join(name)).unwrap();
        text.strip_prefix(WHOLE_HEADER).unwrap_or(&text).to_owned()
    }

    /// Station 2's counts after one more stroke, and what was put aside.
    fn after_a_stroke_onto(text: &str) -> (String, String) {
        let venue = Self::new();
        fs::write(venue.folder().join(TODAY), text).unwrap();
        venue.save(venue.played(&[0.0]));
        let aside = fs::read_to_string(venue.folder().join("2027-03-01.1.csv"));
        let counts = venue
            .rows(TODAY)
            .replace("2027-03-01,1,0,0.0,0,0,0,0,0\n2027-03-01,2,", "");
        (
            counts.trim_end().to_owned(),
            aside.unwrap_or_default().replace(HEADER, ""),
        )
    }
}

fn noon(day: Date) -> DateTime {
    day.at(12, 0, 0, 0)
}

fn stroke(seconds: f64, note: u8) -> Stroke {
    Stroke {
        time: Micros::from_seconds(seconds),
        station: StationId::from_index(1),
        note,
        velocity: 90,
        source: Source::Midi,
    }
}

#[test]
fn a_day_adds_up_across_a_restart_and_ends_at_midnight() {
    let venue = Venue::new();
    venue.save(venue.played(&[0.0, 1.0, 2.5, 10.0, 11.0, 60.0]));
    venue.save(venue.played(&[0.0, 2.0]));
    venue.run(&["2027-03-02T00:00"]);
    assert_eq!(
        venue.rows(TODAY),
        "2027-03-01,1,0,0.0,0,0,0,0,0\n2027-03-01,2,3,5.5,8,0,0,0,0\n"
    );
    assert_eq!(
        venue.rows("2027-03-02.csv"),
        "2027-03-02,1,0,0.0,0,0,0,0,0\n2027-03-02,2,0,0.0,0,0,0,0,0\n"
    );
}

#[test]
fn a_day_that_an_earlier_release_stored_is_added_to() {
    let (venue, name, day) = (
        Venue::new(),
        "2026-12-29.csv",
        jiff::civil::date(2026, 12, 29),
    );
    let stored = include_str!("../../../tests/stored/72a57bd/2026-12-29.csv");
    fs::write(venue.folder().join(name), stored).unwrap();
    let mut statistics = venue.played(&[]);
    for time in [0.0, 1.0] {
        statistics.on_stroke(&stroke(time, 38), 2, noon(day));
    }
    venue.save(statistics);
    assert_eq!(
        venue.rows(name),
        "2026-12-29,1,1,10.2,19,0,0,0,0\n2026-12-29,2,3,25.0,44,0,0,0,0\n2026-12-29,4,1,0.0,1,0,0,0,0\n"
    );
}

#[test]
fn echoes_and_finales_add_up_also_where_a_spreadsheet_has_moved_or_blanked_them() {
    let venue = Venue::new();
    let text =
        "finales,date,station,visits,playing_seconds,strokes,Echoes\n2,2027-03-01,2,4,7.5,30,\n";
    fs::write(venue.folder().join(TODAY), text).unwrap();
    for _ in 0..2 {
        let mut statistics = venue.played(&[]);
        for achievement in [Achievement::Echo, Achievement::Echo, Achievement::Finale] {
            statistics.count(2, achievement, DAY);
        }
        venue.save(statistics);
    }
    assert!(venue.rows(TODAY).ends_with(",2,4,7.5,30,4,4,0,0\n"));
    assert_eq!(venue.folder().read_dir().unwrap().count(), 1);
}

#[test]
fn a_spreadsheet_that_saves_what_it_opened_an_hour_ago_erases_nothing() {
    let venue = Venue::new();
    venue.save(venue.played(&[0.0; 10]));
    let (path, opened) = (
        venue.folder().join(TODAY),
        fs::read(venue.folder().join(TODAY)).unwrap(),
    );
    venue.save(venue.played(&[0.0; 100]));
    fs::write(&path, &opened).unwrap();
    assert_eq!(venue.sum().tally(2).strokes, 110);
    venue.save(venue.played(&[0.0; 5]));
    assert!(venue.rows(TODAY).ends_with(",2,3,0.0,115,0,0,0,0\n"));
    fs::remove_file(path).unwrap();
    assert_eq!(
        venue.sum(),
        Day::default(),
        "a day that the curator deletes is gone"
    );
}

#[test]
fn a_file_that_a_spreadsheet_saved_again_is_added_to() {
    for text in [
        "\u{feff}date;station;visits;playing_seconds;strokes\r\n01.03.2027;2;4;7,5;30\r\n;;;;\r\n",
        "sep=;\nDate;Station;Visits;Playing seconds;Strokes;\n3/1/27;2.0;4.0;7.50;30.0;\n",
        "strokes\tdate\tstation\tvisits\tplaying_seconds\n30\t46447\t2\t4\t7.5",
        "date;station;visits;playing_seconds;strokes\n01. Mrz 27;2;4;7,5;30\n",
        &format!("{HEADER}########,2,4,7.5,30"),
        &format!("\n{HEADER}\"March 1, 2027\",\"2\",\"4\",\"7,5\",\"30\"\r"),
    ] {
        assert_eq!(
            Venue::after_a_stroke_onto(text),
            ("5,7.5,31,0,0,0,0".to_owned(), String::new()),
            "{text}"
        );
    }
}

#[test]
fn rows_that_are_not_the_days_counts_replace_nothing_and_are_kept_aside() {
    let ours = "2027-03-01,2,4,7.5,30\n";
    for foreign in [
        "2027-02-28,2,9,99.0,999\n",
        "Total,10,4,7.5,30\n",
        "Hall 3\n",
    ] {
        for text in [
            format!("{HEADER}{ours}{foreign}"),
            format!("{HEADER}{foreign}{ours}"),
        ] {
            assert_eq!(
                Venue::after_a_stroke_onto(&text),
                ("5,7.5,31,0,0,0,0".to_owned(), foreign.to_owned())
            );
        }
    }
    let sum = Venue::after_a_stroke_onto(&format!("{HEADER}{ours},3,4,7.5,30\n"));
    assert_eq!(
        sum,
        ("5,7.5,31,0,0,0,0".to_owned(), ",3,4,7.5,30\n".to_owned())
    );
    let twice = Venue::after_a_stroke_onto(&format!("{HEADER}{ours}{ours}"));
    assert_eq!(twice, ("5,7.5,31,0,0,0,0".to_owned(), ours.to_owned()));
    let noted = Venue::after_a_stroke_onto(&format!("{HEADER}2027-03-01,2,4,7.5,30,a class\n"));
    assert_eq!(
        noted,
        (
            "5,7.5,31,0,0,0,0".to_owned(),
            "2027-03-01,2,,,,a class\n".to_owned()
        )
    );
    assert_eq!(
        Venue::after_a_stroke_onto("my notes"),
        ("1,0.0,1,0,0,0,0".to_owned(), "my notes".to_owned())
    );
}

#[test]
fn one_bad_cell_costs_only_itself() {
    let row = "2027-03-01,2,4,#VALUE!,30\n";
    assert_eq!(
        Venue::after_a_stroke_onto(&format!("{HEADER}{row}")),
        ("5,0.0,31,0,0,0,0".to_owned(), row.to_owned())
    );
}

#[test]
fn counts_outlast_a_folder_that_takes_none_over_midnight_and_a_restart() {
    let tomorrow = DAY.tomorrow().unwrap();
    for has_spool in [true, false] {
        let venue = Venue::new();
        let mut statistics = venue.played(&[0.0, 1.0]);
        if !has_spool {
            statistics.spool.0 = "/dev/null/waiting".into();
        }
        statistics
            .save(&venue.broken(), Micros::ZERO, DAY)
            .unwrap_err();
        statistics.on_stroke(&stroke(100.0, 38), 2, noon(tomorrow));
        statistics
            .save(&venue.broken(), Micros::ZERO, tomorrow)
            .unwrap_err();
        assert_eq!(statistics.visits_on(tomorrow, 2), 1);
        if has_spool {
            assert_eq!(venue.sum().tally(2).strokes, 3, "the report has what waits");
            assert_eq!(statistics.close(&venue.config), Ok(()));
            statistics = venue.played(&[]);
        }
        for _ in 0..2 {
            statistics
                .save(&venue.config, Micros::ZERO, tomorrow)
                .unwrap();
        }
        assert!(venue.rows(TODAY).ends_with(",2,1,1.0,2,0,0,0,0\n"));
        assert!(
            venue
                .rows("2027-03-02.csv")
                .ends_with(",2,1,0.0,1,0,0,0,0\n")
        );
        assert_eq!(venue.sum().visits_by_hour[12], 2);
    }
}

#[test]
fn counts_that_waited_are_counted_once_wherever_a_kill_falls() {
    let venue = Venue::new();
    let mut statistics = venue.played(&[0.0, 1.0]);
    statistics
        .save(&venue.broken(), Micros::ZERO, DAY)
        .unwrap_err();
    let csv = venue.spool().join(TODAY);
    fs::write(
        &csv,
        format!("{WHOLE_HEADER}2027-03-01,2,1,5.0,40,0,0,0,0\n"),
    )
    .unwrap();
    let kept = venue.home.path().join("kept");
    fs::hard_link(&csv, &kept).unwrap();
    // A store that refuses leaves the batch as it is offered.
    let (room, file) = (Spool(venue.spool()), venue.spool().join("waiting.json"));
    fs::remove_file(&csv).unwrap();
    room.empty_into(&Store::of(&venue.broken())).unwrap_err();
    let offered = fs::read(&file).unwrap();
    for _ in 0..2 {
        fs::write(&file, &offered).unwrap();
        fs::hard_link(&kept, &csv).unwrap();
        assert_eq!(venue.sum().tally(2).strokes, 42);
        venue.save(venue.played(&[]));
        assert!(venue.rows(TODAY).ends_with(",2,2,6.0,42,0,0,0,0\n"));
    }
}

#[test]
fn two_shows_on_one_folder_lose_none_of_each_others_strokes() {
    let venue = Venue::new();
    let show = || {
        let mut statistics = venue.played(&[]);
        for _ in 0..40 {
            statistics.on_stroke(&stroke(0.0, 38), 2, noon(DAY));
            statistics.save(&venue.config, Micros::ZERO, DAY).ok();
        }
    };
    std::thread::scope(|scope| drop([scope.spawn(show), scope.spawn(show)]));
    venue.save(venue.played(&[]));
    assert!(venue.rows(TODAY).ends_with(",2,2,0.0,80,0,0,0,0\n"));
}

#[test]
fn a_visit_is_saved_at_its_first_pause_with_its_hour_and_length() {
    let venue = Venue::new();
    let mut statistics = venue.played(&[]);
    statistics.save(&venue.config, Micros::ZERO, DAY).unwrap();
    for (seconds, hour) in [(1.0, 11), (16.0, 11), (34.0, 12), (61.0, 12)] {
        statistics.on_stroke(&stroke(seconds, 38), 2, DAY.at(hour, 0, 0, 0));
        let [playing, paused] = [1.0, 3.0].map(|it| Micros::from_seconds(seconds + it));
        assert!(!statistics.is_save_due(playing) && statistics.is_save_due(paused));
        statistics.save(&venue.config, paused, DAY).unwrap();
    }
    assert_eq!(venue.sum().visits_by_hour[10..14], [0, 1, 1, 0]);
    assert_eq!(venue.sum().visits_by_length, [1, 0, 1, 0, 0, 0]);
}

#[test]
fn a_stuck_sensor_leaves_the_figures_and_the_visitors_at_its_station_stay() {
    let (venue, clean) = (Venue::new(), Venue::new());
    let (mut statistics, mut visitors) = (venue.played(&[]), clean.played(&[]));
    for second in 0..7200 {
        let time = f64::from(second);
        let is_played = second % 600 < 15;
        for stroke in [
            Some(stroke(time + 0.3, 50)),
            is_played.then(|| stroke(time + 0.5, 38)),
        ]
        .iter()
        .flatten()
        {
            statistics.on_stroke(stroke, 2, noon(DAY));
            if stroke.note == 38 {
                visitors.on_stroke(stroke, 2, noon(DAY));
            }
        }
    }
    statistics.save(&venue.config, Micros::ZERO, DAY).unwrap();
    let opened = fs::read(venue.folder().join(TODAY)).unwrap();
    let (since, last) = (Micros::ZERO, stroke(7200.0, 50));
    statistics.strike_off(&StuckRun { since, last }, 2);
    venue.save(statistics);
    clean.save(visitors);
    assert!(venue.rows(TODAY).ends_with(",2,12,168.0,180,0,0,0,0\n"));
    fs::write(venue.folder().join(TODAY), opened).unwrap();
    let (got, right) = (venue.sum(), clean.sum());
    assert_eq!(
        (got.stations, got.visits_by_hour, got.visits_by_length),
        (right.stations, right.visits_by_hour, right.visits_by_length)
    );
}

#[test]
fn opening_hours_with_no_show_are_time_down_and_a_wrong_clock_invents_none() {
    let hours_down = |runs: &[&[&str]]| {
        let venue = Venue::new();
        runs.iter().for_each(|run| venue.run(run));
        venue.sum().down_seconds / 3600.0
    };
    let (evening, morning): (&[&str], &[&str]) = (&["2027-03-01T17:30"], &["2027-03-02T10:15"]);
    assert_eq!(hours_down(&[evening, morning]), 0.75);
    for wrong in [
        "1970-01-01T12:00",
        "2027-02-20T12:00",
        "2027-03-12T12:00",
        "2099-01-01T12:00",
    ] {
        assert_eq!(hours_down(&[evening, &[wrong], morning]), 0.75, "{wrong}");
        assert_eq!(
            hours_down(&[evening, &[wrong, morning[0]]]),
            0.75,
            "{wrong}"
        );
    }
    let two_minutes_fast = ["2027-03-05T09:02", "2027-03-05T09:00"];
    assert_eq!(hours_down(&[evening, &two_minutes_fast]), 24.5);
    let stale = ["2027-03-01T18:00:20", "2027-03-05T09:00"];
    assert_eq!(hours_down(&[&["2027-03-01T18:00:05"], &stale]), 24.0);
    let frozen = [
        "2027-03-01T11:00:00",
        "2027-03-01T11:00:01",
        "2027-03-01T11:30:01",
    ];
    assert_eq!(hours_down(&[&frozen]), 0.5);
}

#[test]
fn a_day_whose_file_is_deleted_stays_dropped_and_is_no_time_down() {
    let venue = Venue::new();
    venue.run(&["2027-02-28T18:00"]);
    venue.save(venue.played(&[0.0, 1.0]));
    venue.run(&["2027-03-01T10:00"]);
    venue.run(&["2027-03-01T17:00"]);
    fs::remove_file(venue.folder().join(TODAY)).unwrap();
    venue.run(&["2027-03-02T10:30"]);
    assert!(!venue.folder().join(TODAY).exists());
    assert_eq!(
        (venue.sum().total().strokes, venue.sum().down_seconds),
        (0, 1800.0)
    );
}
