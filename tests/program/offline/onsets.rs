//! The strokes that the real program finds in recordings.

use crate::rig::{Hall, PROGRAM, data, repository, succeeded};
use serde_json::Value;

pub fn labels(recording: &str, until: f64) -> Vec<f64> {
    let text = std::fs::read_to_string(data(&format!("onsets/{recording}.onsets"))).unwrap();
    text.lines()
        .map(|line| line.parse().unwrap())
        .filter(|time| *time < until)
        .collect()
}

fn judge(set: &str, options: &[&str]) -> Value {
    let hall = Hall::new();
    let mut command = hall.command("python3");
    command.args([repository("scripts/judges/judge_onsets.py"), data(set)]);
    command
        .arg(format!("'{PROGRAM}' onsets {{wav}}"))
        .arg("--json")
        .args(options);
    serde_json::from_str(&succeeded(command.output().unwrap())).unwrap()
}

#[test]
#[ignore = "reads outside data"]
fn real_drums_are_heard_quickly_through_babble_and_at_low_gain() {
    let (report, quiet) = (
        judge("onsets", &[]),
        judge("onsets", &["--only", "clean", "--gain", "-20"]),
    );
    let figure = |part: &str, name: &str| report[part][name].as_f64().unwrap();
    assert!(figure("clean", "F50") >= 0.975, "{report:#}");
    assert!(figure("babble", "F50") >= 0.955, "{report:#}");
    assert!(figure("voice", "F50") >= 0.94, "{report:#}");
    assert!(figure("hall", "F50") >= 0.94, "{report:#}");
    assert!(figure("clean", "median_delay_ms") <= 10.0, "{report:#}");
    assert!(
        figure("noise/babble_restaurant", "per_minute") <= 10.0,
        "{report:#}"
    );
    assert!(
        figure("noise/speech_198", "per_minute") <= 60.0,
        "{report:#}"
    );
    assert!(
        quiet["clean"]["F50"].as_f64().unwrap() >= figure("clean", "F50") - 0.02,
        "{quiet:#}"
    );
}

#[test]
#[ignore = "reads outside data"]
fn hand_drums_in_halls_and_a_ride_cymbal_are_heard() {
    let report = judge("rooms", &["--only", "clean,babble", "--per-file"]);
    for (part, least) in [("clean", 0.99), ("babble", 0.96), ("clean/kit-ride", 0.85)] {
        assert!(report[part]["F50"].as_f64().unwrap() >= least, "{report:#}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn a_recording_gives_the_same_strokes_in_any_format() {
    let hall = Hall::new();
    let drums = data("onsets/mdb_rockabilly.flac");
    let expected = labels("mdb_rockabilly", 9.9);
    for (format, file) in [
        ("-r 16000 -c 1", "a.wav"),
        ("-r 48000 -c 6 -b 32 -e float", "b.wav"),
        ("-r 192000 -c 2 -b 24", "c.flac"),
    ] {
        hall.script(&[], &format!("sox -R {drums:?} {format} {file} trim 0 9.9"));
        let printed = hall.run(&["onsets", file]);
        let times: Vec<f64> = printed
            .lines()
            .map(|line| line.split(' ').next().unwrap().parse().unwrap())
            .collect();
        let found = expected
            .iter()
            .filter(|label| times.iter().any(|time| (time - *label).abs() < 0.025))
            .count();
        assert!(
            found + 1 >= expected.len() && times.len() <= found + 1,
            "{format}: {times:?}"
        );
    }
}

#[test]
#[ignore = "reads outside data"]
fn each_fault_of_a_room_or_an_interface_leaves_the_right_count() {
    let hall = Hall::new();
    for (name, count) in [
        ("faults/hall-echo", 4),
        ("faults/quiet-drums-offset", 16),
        ("faults/opposite-phase", 16),
        ("faults/pops", 0),
        ("faults/whine", 0),
        ("reported/whine-2", 0),
        ("faults/first-at-0", 4),
    ] {
        let file = data(&format!("{name}.flac"));
        let printed = hall.run(&["onsets", file.to_str().unwrap()]);
        assert_eq!(printed.lines().count(), count, "{name}: {printed}");
    }
}

#[test]
fn a_file_that_is_no_recording_is_refused_by_name() {
    let hall = Hall::new();
    hall.write("notes.wav", "not sound");
    for (file, remedy) in [
        ("notes.wav", "ffmpeg -i"),
        ("missing.flac", "check the path"),
    ] {
        let message = hall.refusal(&["onsets", file]);
        assert!(
            message.contains(file) && message.contains(remedy),
            "{message}"
        );
    }
}
