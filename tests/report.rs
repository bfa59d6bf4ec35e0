//! `report`, on statistics as releases and spreadsheets have left them.

mod rig;

use rig::{Hall, repository};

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
