//! What the leader of a workshop can bring on, and hold back.

use crate::rig::{Hall, Trace, midi_file};

/// With a drummer who plays for `playing_s`.
fn run(settings: &str, playing_s: u32, seconds: &str, controls: &[&str]) -> Trace {
    let hall = Hall::new();
    hall.write(
        "hall.toml",
        format!("crowd.people = 0\nfinale.birds = 500\n{settings}"),
    );
    let eighths = (0..playing_s * 16 / 5).map(|n| {
        (
            f64::from(n) * 0.3125,
            [36, 42, 38, 42][n as usize % 4],
            90 + n as u8 % 7,
        )
    });
    hall.write("in.mid", midi_file(eighths));
    let mut arguments = vec![
        "simulate",
        "--config",
        "hall.toml",
        "--seconds",
        seconds,
        "--play",
        "in.mid",
        "--trace",
        "-",
    ];
    arguments.extend(controls.iter().flat_map(|it| ["--control", it]));
    Trace::of(&hall.run(&arguments))
}

fn at(trace: &Trace, second: usize, field: &str) -> f64 {
    trace.numbers("status", field)[4 * second]
}

#[test]
fn a_finale_at_will_flowers_a_bare_tree_and_flies_though_finales_are_off_and_held() {
    let trace = run(
        "finale.enabled = false",
        0,
        "50",
        &["1=/hold?on=true", "2=/finale", "2.3=/finale"],
    );
    let acts = Vec::from_iter(
        trace
            .events("act")
            .iter()
            .map(|it| it["name"].as_str().unwrap()),
    );
    assert_eq!(acts, ["gathering", "breath", "flight", "settling", "lull"]);
    assert_eq!(
        [
            at(&trace, 1, "blossom"),
            at(&trace, 6, "blossom"),
            at(&trace, 22, "birds")
        ],
        [0.0, 1.0, 500.0]
    );
    assert_eq!(trace.events("finale").len(), 2);
}

#[test]
fn a_hold_keeps_a_full_crown_waiting_for_as_long_as_it_lasts() {
    let trace = run("", 125, "125", &["0=/hold?on=true&minutes=2"]);
    assert_eq!(at(&trace, 100, "blossom"), 1.0);
    assert!(matches!(trace.numbers("finale", "t")[..], [120.0..120.5]));
}

#[test]
fn starting_again_clears_blossom_and_flocks_and_cuts_a_finale_short() {
    let trace = run("", 40, "65", &["40=/restart"]);
    assert!(at(&trace, 40, "blossom") > 0.4 && at(&trace, 40, "birds") > 200.0);
    assert_eq!(
        [at(&trace, 43, "blossom"), at(&trace, 65, "birds")],
        [0.0; 2]
    );
    assert!(
        trace.events("status")[4 * 41]["ratings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it == 0.0)
    );

    for (restart, ends_by) in [("4=/restart", 4.1), ("16=/restart", 24.1)] {
        let trace = run("", 0, "40", &["1=/finale", restart]);
        assert!(
            matches!(trace.numbers("finale", "t")[..], [_, end] if end < ends_by),
            "{restart}"
        );
        assert_eq!(
            [at(&trace, 40, "blossom"), at(&trace, 40, "birds")],
            [0.0; 2]
        );
    }
}

#[test]
fn each_game_is_led_at_every_drum_in_play_and_gives_way_to_the_next() {
    let controls = [
        "0=/station?number=4&in_play=false",
        "1=/game?name=rumble",
        "20=/game?name=stop",
        "20.3=/game?name=stop",
        "25=/game?name=pulse",
        "50=/game?name=round",
        "55=/finale",
        "56=/game?name=stop",
    ];
    let trace = run("games.enabled = false", 0, "60", &controls);
    let games = trace.events("game");
    let told = Vec::from_iter(
        games
            .iter()
            .map(|it| format!("{} {}", it["name"], it["step"]).replace('"', "")),
    );
    let expected = ["rumble", "stop", "pulse", "round"]
        .map(|it| [format!("{it} begins"), format!("{it} ends")]);
    assert_eq!(told, expected.concat());
    assert!(
        games
            .iter()
            .all(|it| it["stations"].as_array().unwrap().len() == 3)
    );
}
