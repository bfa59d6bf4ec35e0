use std::fs;

use super::*;
use crate::config::Config;
use crate::model::{Source, StationId};

const DAY: Date = jiff::civil::date(2027, 3, 1);
const TODAY: &str = "2027-03-01.csv";
/// As the first release wrote it, and as it is now.
const HEADER: &str = "date,station,visits,playing_seconds,strokes\n";
const WHOLE_HEADER: &str = "date,station,visits,playing_seconds,strokes,echoes,finales\n";

struct Venue(tempfile::TempDir);

impl Venue {
    fn new() -> Self {
        let venue = Self(tempfile::tempdir().unwrap());
        fs::create_dir(venue.folder()).unwrap();
        venue
    }

    fn folder(&self) -> PathBuf {
        self.0.path().join("statistics")
    }

    /// A show in which station 2 was played at these times.
    fn played(&self, seconds: &[f64]) -> Statistics {
        let mut statistics = Statistics::new(self.0.path().join("waiting"));
        seconds
            .iter()
            .for_each(|&time| statistics.hear(&stroke(time, 2), DAY));
        statistics
    }

    fn save(&self, mut statistics: Statistics) {
        statistics.save(&self.folder(), DAY, 2).unwrap();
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
            .replace("2027-03-01,1,0,0.0,0,0,0\n2027-03-01,2,", "");
        (
            counts.trim_end().to_owned(),
            aside.unwrap_or_default().replace(HEADER, ""),
        )
    }
}

fn stroke(seconds: f64, station: usize) -> Stroke {
    Stroke {
        time: Micros::from_seconds(seconds),
        station: StationId::from_index(station - 1),
        note: 38,
        velocity: 90,
        source: Source::Midi,
    }
}

#[test]
fn a_day_adds_up_across_a_restart_and_ends_at_midnight() {
    let venue = Venue::new();
    venue.save(venue.played(&[0.0, 1.0, 2.5, 10.0, 11.0, 60.0]));
    let mut restarted = venue.played(&[0.0, 2.0]);
    restarted
        .save(&venue.folder(), DAY.tomorrow().unwrap(), 2)
        .unwrap();
    assert_eq!(
        venue.rows(TODAY),
        "2027-03-01,1,0,0.0,0,0,0\n2027-03-01,2,3,5.5,8,0,0\n"
    );
    assert_eq!(
        venue.rows("2027-03-02.csv"),
        "2027-03-02,1,0,0.0,0,0,0\n2027-03-02,2,0,0.0,0,0,0\n"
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
        statistics.hear(&stroke(time, 2), day);
    }
    statistics.save(&venue.folder(), day, 4).unwrap();
    assert_eq!(
        venue.rows(name),
        "2026-12-29,1,1,10.2,19,0,0\n2026-12-29,2,3,25.0,44,0,0\n2026-12-29,3,0,0.0,0,0,0\n2026-12-29,4,1,0.0,1,0,0\n"
    );
}

#[test]
fn echoes_and_finales_add_up_also_where_a_spreadsheet_has_moved_or_blanked_them() {
    let (venue, station) = (Venue::new(), StationId::from_index(1));
    let text =
        "finales,date,station,visits,playing_seconds,strokes,Echoes\n2,2027-03-01,2,4,7.5,30,\n";
    fs::write(venue.folder().join(TODAY), text).unwrap();
    for _ in 0..2 {
        let mut statistics = venue.played(&[]);
        for feat in [Feat::Echo, Feat::Echo, Feat::Finale] {
            statistics.count(station, feat, DAY);
        }
        venue.save(statistics);
    }
    assert!(venue.rows(TODAY).ends_with(",2,4,7.5,30,4,4\n"));
    assert_eq!(venue.folder().read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_that_a_spreadsheet_saved_again_is_added_to() {
    for text in [
        "\u{feff}date;station;visits;playing_seconds;strokes\r\n01.03.2027;2;4;7,5;30\r\n;;;;\r\n",
        "sep=;\nDate;Station;Visits;Playing seconds;Strokes;\n3/1/27;2.0;4.0;7.50;30.0;\n",
        "strokes\tdate\tstation\tvisits\tplaying_seconds\n30\t46447\t2\t4\t7.5",
        &format!("\n{HEADER}\"March 1, 2027\",\"2\",\"4\",\"7,5\",\"30\"\r"),
    ] {
        assert_eq!(
            Venue::after_a_stroke_onto(text),
            ("5,7.5,31,0,0".to_owned(), String::new()),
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
        "2027-03-01,1,4,NaN,30\n",
        "Hall 3\n",
    ] {
        for text in [
            format!("{HEADER}{ours}{foreign}"),
            format!("{HEADER}{foreign}{ours}"),
        ] {
            assert_eq!(
                Venue::after_a_stroke_onto(&text),
                ("5,7.5,31,0,0".to_owned(), foreign.to_owned())
            );
        }
    }
    let twice = Venue::after_a_stroke_onto(&format!("{HEADER}{ours}{ours}"));
    assert_eq!(twice, ("5,7.5,31,0,0".to_owned(), ours.to_owned()));
    let noted = Venue::after_a_stroke_onto(&format!("{HEADER}2027-03-01,2,4,7.5,30,a class\n"));
    assert_eq!(
        noted,
        (
            "5,7.5,31,0,0".to_owned(),
            "2027-03-01,2,,,,a class\n".to_owned()
        )
    );
    assert_eq!(
        Venue::after_a_stroke_onto("my notes"),
        ("1,0.0,1,0,0".to_owned(), "my notes".to_owned())
    );
}

#[test]
fn counts_outlast_a_folder_that_takes_none_over_midnight_and_a_restart() {
    let (tomorrow, broken) = (DAY.tomorrow().unwrap(), Path::new("/dev/null/statistics"));
    for has_waiting_room in [true, false] {
        let venue = Venue::new();
        let mut statistics = venue.played(&[0.0, 1.0]);
        if !has_waiting_room {
            statistics.waiting_room = broken.to_owned();
        }
        statistics.save(broken, DAY, 2).unwrap_err();
        statistics.hear(&stroke(100.0, 2), tomorrow);
        statistics.save(broken, tomorrow, 2).unwrap_err();
        if has_waiting_room {
            statistics = venue.played(&[]);
        }
        for _ in 0..2 {
            statistics.save(&venue.folder(), tomorrow, 2).unwrap();
        }
        assert!(venue.rows(TODAY).ends_with(",2,1,1.0,2,0,0\n"));
        assert!(venue.rows("2027-03-02.csv").ends_with(",2,1,0.0,1,0,0\n"));
    }
}

#[test]
fn two_shows_on_one_folder_lose_none_of_each_others_strokes() {
    let venue = Venue::new();
    let show = || {
        let mut statistics = venue.played(&[]);
        for _ in 0..40 {
            statistics.hear(&stroke(0.0, 2), DAY);
            statistics.save(&venue.folder(), DAY, 2).ok();
        }
    };
    std::thread::scope(|scope| drop([scope.spawn(show), scope.spawn(show)]));
    venue.save(venue.played(&[]));
    assert!(venue.rows(TODAY).ends_with(",2,2,0.0,80,0,0\n"));
}

#[test]
fn a_visit_goes_on_when_its_station_gets_another_number() {
    let (venue, old) = (Venue::new(), Config::default().stations);
    let mut statistics = venue.played(&[0.0]);
    statistics.renumber(&old, &old[1..]);
    statistics.hear(&stroke(1.0, 1), DAY);
    venue.save(statistics);
    assert_eq!(
        venue.rows(TODAY),
        "2027-03-01,1,0,1.0,1,0,0\n2027-03-01,2,1,0.0,1,0,0\n"
    );
}
