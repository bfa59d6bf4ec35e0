//! What earlier releases stored opens whole. `stored/` has a folder for each, of files that it
//! wrote and of how it read them back. They are never edited. `upkeep::statistics` opens the CSV.

mod rig;

use rig::{Hall, Trace, repository};
use toml::Value;

fn stored(name: &str) -> String {
    let path = repository("tests/stored/72a57bd").join(name);
    path.display().to_string()
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(stored(name)).unwrap()
}

/// Later releases may add keys.
fn assert_holds(now: &Value, then: &Value, key: &str) {
    match then {
        Value::Table(table) => table
            .iter()
            .for_each(|(key, then)| assert_holds(&now[key], then, key)),
        Value::Array(list) => {
            assert_eq!(now.as_array().map(Vec::len), Some(list.len()), "{key}");
            (0..list.len()).for_each(|index| assert_holds(&now[index], &list[index], key));
        }
        _ => assert_eq!(now, then, "{key}"),
    }
}

#[test]
fn a_config_and_calibration_of_version_1_keep_every_setting() {
    // One was saved by the set-up screen, and the other printed by `check`.
    for name in ["config.toml", "config-in-force.toml"] {
        let in_force = Hall::new().run(&["check", "--config", &stored(name)]);
        let [now, then] = [in_force, text_of(name)].map(|text| Value::Table(text.parse().unwrap()));
        assert_holds(&now, &then, name);
        assert_eq!(
            now["stations"][1]["mic"]["gate_dbfs"].as_float(),
            Some(-32.0)
        );
    }
}

#[test]
fn a_recording_of_version_1_keeps_every_stroke_with_its_station_and_time() {
    let recording = stored("recording.mid");
    let played = Hall::new().run(&[
        "simulate",
        "--seconds",
        "60",
        "--trace",
        "-",
        "--play",
        &recording,
    ]);
    let (now, then) = (
        Trace::of(&played),
        Trace::of(&text_of("recording-strokes.jsonl")),
    );
    assert_eq!(then.strokes().len(), 62);
    assert_eq!(now.strokes(), then.strokes());
    assert_eq!(
        now.numbers("stroke", "t")[..62],
        then.numbers("stroke", "t")
    );
}

#[test]
fn waiting_counts_details_a_mute_and_earlier_settings_are_all_found_again() {
    let hall = Hall::new();
    // The files are named after the config's path, and the mute ends with its day.
    let script = format!(
        r#"mount -t tmpfs none /mnt; cp -r {}/. /mnt
        export XDG_DATA_HOME=/mnt/data TZ=UTC; records=/mnt/data/worldtree
        for _ in 1 2; do
          FAKETIME='@2027-01-02 13:30:00' DONT_FAKE_MONOTONIC=1 LD_PRELOAD=$(ls /usr/lib/*/faketime/libfaketimeMT.so.1) \
            show --no-window --config /mnt/hall.toml; await traced '"muted":true'; finish
        done
        head -3 $records/statistics/2027-01-02.csv | tail -2; cp $records/details/2027-01-02.json details.json
        grep -h people $records/earlier-settings/*/*; ls $records/earlier-settings | wc -l"#,
        repository("tests/stored/ec0571f").display()
    );
    assert_eq!(
        hall.script(&["with-mounts.sh"], &script),
        "2027-01-02,1,1,2.0,5,0,0\n2027-01-02,2,1,1.0,3,0,0\ncrowd.people = 3\ncrowd.people = 4\n1\n"
    );
    let details: serde_json::Value = serde_json::from_str(&hall.read("details.json")).unwrap();
    assert_eq!(details["visits_by_hour"][13], 2);
    assert_eq!(details["visits_by_length"][0], 2);
    assert!(details["faulty_seconds"].as_f64() >= Some(8.0), "{details}");
}
