//! Live and offline are one show.

use crate::rig::{Hall, Trace, midi_file};
use serde_json::Value;

const SHOW: &str = "attract.after_seconds = 12\nflock.birds = 200\nmusic.bpm = 96\n";
const STROKES: usize = 60;
const PLAYING_S: f64 = 16.0;
/// Long enough for the birds to go, and too short for the crowd to drum again.
const AFTERWARDS_S: f64 = 11.0;

/// A rock beat at 112.
fn performance(from_s: f64) -> Vec<u8> {
    let eighth = |n: usize| {
        (
            from_s + n as f64 * 30.0 / 112.0,
            [36, 42, 38, 42][n % 4],
            [100, 70][n % 2],
        )
    };
    midi_file((0..STROKES).map(eighth))
}

fn value(line: &Value, field: &str) -> f64 {
    line.pointer(field).unwrap().as_f64().unwrap()
}

#[test]
fn one_performance_tells_the_same_story_live_and_offline() {
    let hall = Hall::new();
    hall.write("show.toml", SHOW);
    let run = |mode: &[&str]| {
        let same = ["--config", "show.toml", "--seed", "1", "--trace", "-"];
        Trace::of(&hall.run(&[mode, &same].concat()))
    };
    // The visitor comes while the crowd is drumming.
    let comes_s = run(&["simulate", "--seconds", "90"]).numbers("stroke", "t")[0] + 1.1;
    hall.write("take.mid", performance(comes_s));
    let seconds = (comes_s + PLAYING_S + AFTERWARDS_S).to_string();
    let offline = run(&["simulate", "--play", "take.mid", "--seconds", &seconds]);
    let live = run(&[
        "--no-window",
        "--play",
        "take.mid",
        "--quit-after",
        &seconds,
    ]);

    assert!(offline.events("stroke").len() > STROKES + 1 && offline.strokes().len() == STROKES);
    assert_eq!(live.events("stroke"), offline.events("stroke"));
    let [live_visits, offline_visits] = [&live, &offline].map(|trace| {
        let mut visits = trace.events("visit");
        visits.retain(|line| value(line, "/t") < comes_s + 0.5);
        let told = |line: &&Value| format!("{} {} {}", line["person"], line["prop"], line["step"]);
        visits.iter().map(told).collect::<Vec<_>>()
    });
    assert!(offline_visits.iter().any(|line| line.contains("gave_up")));
    assert_eq!(live_visits, offline_visits);

    // The live judge speaks a moment later, and from there on each bird's luck differs.
    let [live, offline] = [&live, &offline].map(|trace| trace.events("status"));
    assert!(live.len() + 8 > offline.len());
    for (field, allowed, reached) in [
        ("/ratings/1", 0.03, 0.7),
        ("/bpm", 1.0, 110.0),
        ("/birds", 30.0, 150.0),
        ("/circling/1", 30.0, 150.0),
    ] {
        assert!(
            live.iter().any(|line| value(line, field) > reached),
            "{field}"
        );
        for line in &live {
            let is_near = |other: &&&Value| (value(other, "/t") - value(line, "/t")).abs() <= 0.5;
            let near = || {
                offline
                    .iter()
                    .filter(is_near)
                    .map(|other| value(other, field))
            };
            let (least, most) = (near().fold(f64::MAX, f64::min), near().fold(0.0, f64::max));
            assert!(
                (least - allowed..=most + allowed).contains(&value(line, field)),
                "{field} of {line}: offline {least} to {most}"
            );
        }
    }
}
