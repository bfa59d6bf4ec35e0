//! The browser edition in headless Chromium. `visits.py` has the steps of each test.

use crate::rig::{Hall, midi_file, repository};

fn visit(hall: &Hall, name: &str) {
    let site = std::env::var("WORLDTREE_SITE").expect("scripts/test.sh builds the site");
    let steps = repository("tests/program/browser/visits.py");
    let script = format!("PYTHONPATH=$RIGS /usr/bin/python3 -B {steps:?} {site:?} {name}");
    assert_eq!(hall.script(&[], &script), "done\n");
}

#[test]
fn a_visit_by_keys_ends_in_a_card_whose_recording_plays() {
    let hall = Hall::new();
    visit(&hall, "keys");
    let replay = hall.run(&[
        "simulate",
        "--play",
        "worldtree.mid",
        "--seconds",
        "40",
        "--trace",
        "replay",
    ]);
    let (played, replayed) = (hall.trace("played"), hall.trace("replay"));
    assert_eq!(replayed.strokes(), played.strokes(), "{replay}");
    let gaps = |times: Vec<f64>| Vec::from_iter(times.windows(2).map(|it| it[1] - it[0]));
    let pairs = gaps(played.numbers("stroke", "t"))
        .into_iter()
        .zip(gaps(replayed.numbers("stroke", "t")));
    assert!(
        pairs
            .into_iter()
            .all(|(one, other)| (one - other).abs() < 0.001)
    );
}

#[test]
fn several_fingers_play_on_a_phone_held_either_way() {
    visit(&Hall::new(), "touch");
}

#[test]
fn kits_and_game_drums_play_as_they_are_plugged_in_and_nothing_is_asked_unbidden() {
    visit(&Hall::new(), "kits");
}

#[test]
fn a_drum_at_the_microphone_plays() {
    let hall = Hall::new();
    hall.write(
        "drum.mid",
        midi_file((0..20).map(|count| (0.25 + 0.5 * f64::from(count), 38, 100))),
    );
    hall.write("dry.toml", "music.source = 'none'\nguide.enabled = false\nroost.enabled = false\nstations = [{ at = [0, -6], drum = 'kit' }]");
    hall.run(&[
        "simulate",
        "--config",
        "dry.toml",
        "--play",
        "drum.mid",
        "--seconds",
        "10",
        "--sound",
        "drum.wav",
    ]);
    visit(&hall, "microphone");
}

#[test]
fn the_demo_tells_the_story_of_simulate() {
    let hall = Hall::new();
    hall.run(&[
        "simulate",
        "--demo",
        "--seconds",
        "130",
        "--trace",
        "native",
    ]);
    visit(&hall, "demo");
}

#[test]
fn the_controls_work_by_keyboard_and_a_hidden_page_rests() {
    visit(&Hall::new(), "controls");
}

#[test]
fn a_refusal_or_a_lack_gets_a_sentence_and_the_rest_still_plays() {
    visit(&Hall::new(), "lacks");
}
