//! What earlier releases stored opens whole. `tests/stored/` has a folder for each, of files that it
//! wrote and of how it read them back. They are never edited. `upkeep::statistics` opens the CSV.

use crate::rig::{Hall, Trace, repository};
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
