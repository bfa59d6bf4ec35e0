//! `simulate` obeys the staff's controls as the live show does.

use crate::rig::{Hall, midi_file};

#[test]
fn simulate_is_muted_turned_down_sent_to_sleep_and_loses_a_station_and_saves_nothing() {
    const SETTINGS: &str = "music.source = 'none'\nsound.ambience = 0\nguide.enabled = false\n";
    let hall = Hall::new();
    hall.write("hall.toml", SETTINGS);
    let strokes = (0..6).map(|n| (f64::from(n) * 4.0 + 3.0, 38, 100));
    hall.write("in.mid", midi_file(strokes));
    let mut arguments = vec!["simulate", "--config", "hall.toml", "--seconds", "24"];
    arguments.extend([
        "--play",
        "2=in.mid",
        "--sound",
        "out.wav",
        "--trace",
        "trace.jsonl",
    ]);
    for control in [
        "20=/station?number=2&in_play=false",
        "4=/mute",
        "8=/unmute",
        "8=/sleep",
        "12=/wake",
        "16=/volume?to=0.2",
    ] {
        arguments.extend(["--control", control]);
    }
    hall.run(&arguments);

    let trace = hall.trace("trace.jsonl");
    assert_eq!(trace.numbers("stroke", "t"), [3.0, 7.0, 15.0, 19.0]);
    assert_eq!(trace.numbers("hours", "t"), [8.0, 12.0]);
    let file = hound::WavReader::open(hall.path("out.wav")).unwrap();
    let samples: Vec<i16> = file.into_samples().map(Result::unwrap).collect();
    let peak_in = |second: usize| {
        let second = samples[second * 96_000..][..90_000].iter();
        second.map(|it| it.unsigned_abs()).max().unwrap()
    };
    assert_eq!([7, 11].map(peak_in), [0, 0]);
    assert!(peak_in(19) > 0 && peak_in(19) < peak_in(15) / 2);
    assert_eq!(hall.read("hall.toml"), SETTINGS);
}

#[test]
fn a_control_that_does_not_read_is_refused_with_an_example() {
    for (control, example) in [
        ("/volume?to=0.5", "20=/mute"),
        ("3=mute", "/unmute"),
        ("3=/volume?to=2", "/volume?to=0.5"),
        ("3=/station?number=9&in_play=false", "number=2"),
    ] {
        let message = Hall::new().refusal(&["simulate", "--seconds", "5", "--control", control]);
        assert!(message.contains(example), "{message}");
    }
}
