//! `report`, on statistics as releases and spreadsheets have left them.

use crate::rig::{Hall, repository};

const RECORDS: &str = "data/worldtree/statistics";

fn report(hall: &Hall, dates: &[&str]) -> String {
    hall.run(&[&["report", "--out", "report.html"], dates].concat());
    hall.read("report.html")
}

#[test]
fn stored_and_resaved_days_are_summed_and_each_file_that_does_not_read_is_named() {
    let hall = Hall::new();
    assert!(report(&hall, &[]).contains("no figures yet"));
    std::fs::create_dir_all(hall.path(RECORDS)).unwrap();
    let put = |name: &str, bytes: &[u8]| hall.write(&format!("{RECORDS}/{name}"), bytes);
    put(
        "2026-12-29.csv",
        &std::fs::read(repository("tests/stored/72a57bd/2026-12-29.csv")).unwrap(),
    );
    put("2027-01-05.csv", "\u{feff}date;station;visits;playing_seconds;strokes\r\n05.01.2027;2;10;600,5;1.200\r\nTotal;;10;600,5;1.200\r\n".as_bytes());
    put("2027-01-06.csv", b"PK\x03\x04\0\0");
    put("<b>copy.csv", b"");

    let page = report(&hall, &[]);
    for part in [
        "<dt>Visits</dt><dd>14</dd>",
        "<dt>Strokes</dt><dd>1,262</dd>",
        "<title>29 Dec: 4</title>",
        "<title>Tue: 7</title>",
        "<title>2: 12</title>",
        "<b>2027-01-06.csv</b>: it is no CSV",
        "<b>2027-01-05.csv</b>: 1 of its rows",
        "&lt;b&gt;copy.csv",
    ] {
        assert!(page.contains(part), "{part} in {page}");
    }
    assert!(
        !["<script", "src=", "href="]
            .iter()
            .any(|it| page.contains(it))
    );
    assert!(
        report(&hall, &["--from", "2027-01-05", "--to", "2027-01-05"])
            .contains("<dt>Visits</dt><dd>10</dd>")
    );
    assert!(report(&hall, &["--from", "2028-01-01"]).contains("no figures for these dates"));
    assert!(
        hall.refusal(&[
            "report",
            "--out",
            "x.html",
            "--from",
            "2027-02-01",
            "--to",
            "2027-01-01"
        ])
        .contains("swap")
    );
    assert!(
        hall.refusal(&["report", "--out", &format!("{RECORDS}/2026-12-29.csv")])
            .contains("which the show keeps")
    );
}

#[test]
fn closed_days_lower_no_average_a_dead_clock_stretches_nothing_and_a_gap_is_not_called_well() {
    let hall = Hall::new();
    let day = |date: &str, visits: u32, open_seconds: u32| {
        let sheet = format!("date,station,visits,playing_seconds,strokes\n{date},1,{visits},0,0\n");
        let details = format!(r#"{{"open_seconds":{open_seconds},"seen_at":1}}"#);
        for (file, text) in [
            (format!("statistics/{date}.csv"), sheet),
            (format!("details/{date}.json"), details),
        ] {
            let path = hall.path("data/worldtree").join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
    };
    // Mondays: a busy one, two closed ones, and an open one to which nobody came.
    for (date, visits, open_seconds) in [
        ("2026-11-02", 90, 9000),
        ("2026-11-09", 0, 0),
        ("2026-11-16", 0, 0),
        ("2026-11-23", 0, 9000),
        ("1970-01-01", 2, 9000),
        ("2026-01-01", 1, 9000),
    ] {
        day(date, visits, open_seconds);
    }
    let page = report(&hall, &[]);
    for part in [
        "2 November 2026 to 23 November 2026",
        "<dt>Visits</dt><dd>93</dd>",
        "<title>Mon: 45</title>",
        "<title>Thu: 0</title>",
        "<b>1970-01-01.csv</b>: 2 visits",
        "not known for 18 of the days",
    ] {
        assert!(page.contains(part), "{part} in {page}");
    }
}
