//! The crowd, through the real program.

use std::collections::BTreeMap;

use crate::rig::{Hall, Trace, midi_file};

/// Everyone's position in each frame of a `--crowd` file, by id.
fn frames(text: &str) -> Vec<BTreeMap<u64, [f64; 2]>> {
    let mut frames = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let columns: Vec<&str> = line.split_whitespace().collect();
        let [id, frame, x, y] = columns[..] else {
            panic!("{line:?} does not have four columns");
        };
        let frame: usize = frame.parse().unwrap();
        frames.resize(frames.len().max(frame + 1), BTreeMap::new());
        frames[frame].insert(id.parse().unwrap(), [x, y].map(|it| it.parse().unwrap()));
    }
    frames
}

fn apart_m(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn simulate(settings: &str, seconds: &str, more: &[&str], hall: &Hall) -> (Trace, String) {
    hall.write("plaza.toml", format!("version = 1\n{settings}"));
    let arguments = ["simulate", "--config", "plaza.toml", "--seconds", seconds];
    let outputs = ["--trace", "-", "--crowd", "crowd.txt"];
    let trace = Trace::of(&hall.run(&[&arguments[..], &outputs, more].concat()));
    (trace, hall.read("crowd.txt"))
}

/// A rock beat at 100 beats a minute.
fn steady_beat(from_s: f64, seconds: f64) -> Vec<u8> {
    let notes = [36, 42, 38, 42, 36, 36, 38];
    let eighths = (0..(seconds / 0.3) as usize).filter(|eighth| eighth % 8 < notes.len());
    midi_file(eighths.map(|eighth| (from_s + 0.3 * eighth as f64, notes[eighth % 8], 90)))
}

#[test]
fn the_exported_crowd_goes_round_a_wall_and_is_served_in_order() {
    let (trace, text) = simulate(
        "crowd.people = 80
        [plaza]
        obstacles = [[[4, -2], [4.2, -2], [4.2, 10], [4, 10]]]
        props = [{ name = 'seat', kind = 'sit', at = [8, 6], facing_deg = 270, places = 1, seconds = [6, 10] }]",
        "150",
        &[],
        &Hall::new(),
    );
    assert!(text.contains("# framerate: 10\n") && text.contains("# id frame x/m y/m\n"));
    let frames = frames(&text);
    assert_eq!(frames[0].len(), 80);
    let mut crossings = 0;
    for (before, frame) in frames.iter().zip(&frames[1..]) {
        for (id, &at) in frame {
            assert!(
                frame
                    .range(..id)
                    .all(|(_, &other)| apart_m(at, other) >= 0.28)
            );
            let Some(&was) = before.get(id) else { continue };
            assert!(apart_m(was, at) < 0.2, "{id} jumped to {at:?}");
            if (was[0] < 4.1) != (at[0] < 4.1) {
                assert!(at[1] < -2.0, "{id} went through the wall at {at:?}");
                crossings += 1;
            }
        }
    }
    assert!(crossings > 20);

    let (mut line, mut served) = (Vec::new(), 0);
    for visit in trace
        .events("visit")
        .into_iter()
        .filter(|it| it["prop"] == "seat")
    {
        let person = visit["person"].as_u64().unwrap();
        match visit["step"].as_str().unwrap() {
            "queued" => line.push(person),
            "gave_up" => line.retain(|&other| other != person),
            "using" if !line.is_empty() => {
                assert_eq!(line.remove(0), person);
                let frame = (visit["t"].as_f64().unwrap() * 10.0) as usize;
                assert!(apart_m(frames[frame][&person], [8.0, 5.4]) < 0.4);
                served += 1;
            }
            _ => {}
        }
    }
    assert!(served >= 8, "{served}");
}

#[test]
fn a_good_drummer_gathers_a_crowd_that_drifts_off_afterwards() {
    let hall = Hall::new();
    hall.write("beat.mid", steady_beat(0.0, 50.0));
    let (_, text) = simulate(
        "finale.enabled = false",
        "80",
        &["--play", "4=beat.mid"],
        &hall,
    );
    let frames = frames(&text);
    let near = |second: usize, drum| {
        let people = frames[second * 10].values();
        people.filter(|&&at| apart_m(at, drum) < 4.5).count()
    };
    let (played, silent) = ([10.5, -6.0], [-10.5, -6.0]);
    assert!(near(48, played) >= 10 && near(48, silent) <= 4);
    assert!(near(78, played) <= 4);
}

#[test]
fn the_crowd_drums_up_a_few_birds_until_a_visitor_strikes() {
    let settings = "attract.after_seconds = 10";
    let crowd_times = |trace: &Trace| -> Vec<f64> {
        let strokes = trace.events("stroke").into_iter();
        let theirs = strokes.filter(|stroke| stroke["source"] == "crowd");
        theirs.map(|stroke| stroke["t"].as_f64().unwrap()).collect()
    };
    let hall = Hall::new();
    let (alone, _) = simulate(settings, "45", &[], &hall);
    let times = crowd_times(&alone);
    assert!(times[0] > 10.0 && times.len() > 12, "{times:?}");
    assert!(
        alone
            .numbers("status", "birds")
            .iter()
            .any(|&birds| birds >= 2.0)
    );

    let (station, visitor_s) = (&alone.events("stroke")[0]["station"], times[12] + 0.1);
    hall.write("one.mid", midi_file([(visitor_s, 38, 90)]));
    let (joined, _) = simulate(
        settings,
        "45",
        &["--play", &format!("{station}=one.mid")],
        &hall,
    );
    let after: Vec<f64> = crowd_times(&joined).split_off(13);
    assert!(
        after.iter().all(|&time| time > visitor_s + 10.0),
        "{after:?}"
    );
}

#[test]
fn a_bad_plaza_is_refused_with_the_name_of_what_is_wrong() {
    let hall = Hall::new();
    for (plaza, named) in [
        (
            "obstacles = [[[4, 1], [8, 1], [8, 5], [4, 5]]]",
            "\"bench\"",
        ),
        (
            "obstacles = [[[4, 7], [6, 9], [6, 7], [4, 9]]]",
            "plaza.obstacles",
        ),
        (
            "outline = [[-20, -2], [20, -2], [20, 2], [-20, 2]]",
            "props = []",
        ),
        ("gates = []", "plaza.gates"),
        ("props = [{ name = 'x', at = [5, nan] }]", "plaza.props"),
        (
            "props = [{ name = 'x', at = [5, 5], places = 0 }]",
            "places",
        ),
        (
            "props = [{ name = 'x', at = [5, 5], seconds = [9, 3] }]",
            "[3, 9]",
        ),
    ] {
        hall.write("plaza.toml", format!("version = 1\n[plaza]\n{plaza}"));
        let message = hall.refusal(&["check", "--config", "plaza.toml"]);
        assert!(
            message.contains("plaza.toml") && message.contains(named),
            "{message}"
        );
    }
}
