//! The judge and the band's following, through the real program and on real drummers.

use std::path::PathBuf;

use crate::rig::{self, Hall, Trace, data, midi_file, repository, succeeded};
use serde_json::Value;

/// Copies the performances into `copies/`, with each onset moved by a Gaussian and the whole
/// sped up. Arguments: their folder, a pattern of names, seconds to keep, the Gaussian in ms, the speed, and
/// optionally a false tempo tag.
const COPY: &str = r#"
import os, pathlib, random, sys
import takes
seconds, loose_ms, speed, *tag = map(float, sys.argv[3:])
os.mkdir("copies")
for path in pathlib.Path(sys.argv[1]).glob(sys.argv[2]):
    take, chance, strokes, onset, shift = takes.read(path), random.Random(path.name), [], -1, 0
    for stroke in take.strokes:
        if stroke.t - onset > 0.03:
            onset, shift = stroke.t, chance.gauss(0, loose_ms / 1000)
        if stroke.t < seconds:
            strokes.append(stroke._replace(t=abs(stroke.t / speed + shift)))
    bpm = tag[0] if tag else take.bpm * speed
    takes.write(pathlib.Path("copies", path.name), takes.Take(strokes, bpm, take.metre))
"#;

const FREE: &str = "worldtree score {mid}";
const WITH_MUSIC: &str = "worldtree score {mid} --bpm {bpm}";
/// A show with little else to compute.
const BARE_SHOW: &str = "crowd.people = 0\nflock.birds = 10\nfinale.birds = 0\nmusic.bpm = 96\n";

fn python(hall: &Hall, arguments: &[&str]) -> String {
    let mut command = hall.command("/usr/bin/python3");
    succeeded(command.arg("-B").args(arguments).output().unwrap())
}

/// The report of `judge_scoring.py`.
fn judged(hall: &Hall, folder: &str, command: &str) -> Value {
    let tool = repository("scripts/judges/judge_scoring.py")
        .display()
        .to_string();
    let report: Value = serde_json::from_str(&python(hall, &[&tool, folder, command])).unwrap();
    println!("{report}");
    report
}

fn assert_outrates(report: &Value, better: &str, targets: &[(&str, f64)]) {
    for &(worse, target) in targets {
        let auc = report[format!("{better} over")][worse].as_f64().unwrap();
        assert!(auc >= target, "{better} over {worse}: {auc} < {target}");
    }
}

fn assert_free_play_targets(report: &Value, over_novice: f64) {
    let bad = ["poisson", "jitter", "mash", "buzz"].map(|kind| (kind, 0.99));
    assert_outrates(report, "real", &bad);
    assert_outrates(report, "real", &[("drift", 0.94), ("novice", over_novice)]);
    assert_outrates(report, "beginner", &[("poisson", 0.95)]);
}

fn grooves() -> String {
    data("grooves").display().to_string()
}

/// The band's tempo, four times a second, with `file` played at the first station.
fn tempos(hall: &Hall, settings: &str, file: &str, seconds: &str) -> Vec<f64> {
    hall.write("show.toml", format!("{BARE_SHOW}{settings}"));
    let fixed = ["simulate", "--config", "show.toml", "--trace", "-"];
    let trace = hall.run(&[&fixed[..], &["--play", file, "--seconds", seconds]].concat());
    Trace::of(&trace).numbers("status", "bpm")
}

#[test]
#[ignore = "reads outside data"]
fn in_free_play_real_drummers_outrate_bad_playing() {
    let report = judged(&Hall::new(), &grooves(), FREE);
    assert_free_play_targets(&report, 0.85);
    let median = |kind: &str| report["median"][kind].as_f64().unwrap();
    assert!(median("real") > 0.8 && (0.35..0.5).contains(&median("beginner")));
    assert!(
        ["poisson", "jitter", "mash", "buzz"]
            .map(median)
            .iter()
            .all(|&merit| merit < 0.12)
    );
}

#[test]
#[ignore = "reads outside data"]
fn with_music_real_drummers_outrate_bad_playing() {
    let bad = ["poisson", "jitter", "drift", "mash", "buzz"].map(|kind| (kind, 0.98));
    assert_outrates(&judged(&Hall::new(), &grooves(), WITH_MUSIC), "real", &bad);
}

#[test]
#[ignore = "reads outside data"]
fn so_do_drummers_who_play_more_densely_and_more_loosely() {
    let hall = Hall::new();
    python(&hall, &["-c", COPY, &grooves(), "*.mid", "60", "10", "1.2"]);
    assert_free_play_targets(&judged(&hall, "copies", FREE), 0.7);
}

#[test]
#[ignore = "reads outside data"]
fn the_band_finds_real_drummers_tempos_from_their_strokes_alone() {
    let hall = Hall::new();
    python(
        &hall,
        &["-c", COPY, &grooves(), "*.mid", "26", "0", "1", "53"],
    );
    let index = std::fs::read_to_string(data("grooves/index.csv")).unwrap();
    let rows: Vec<Vec<_>> = (index.lines().skip(1).map(|row| row.split(',').collect())).collect();
    let missed = rows.iter().filter_map(|row| {
        let bpm = *tempos(&hall, "", &format!("copies/{}", row[0]), "25")
            .last()
            .unwrap();
        let ratio = bpm / row[3].parse::<f64>().unwrap();
        let near = |multiple: &f64| (ratio / multiple - 1.0).abs() <= 0.04;
        (![1.0, 0.5, 2.0, 1.0 / 3.0, 3.0].iter().any(near)).then_some((row[0], bpm))
    });
    let missed: Vec<_> = missed.collect();
    println!("missed {} of {}: {missed:?}", missed.len(), rows.len());
    assert!(missed.len() * 5 <= rows.len());
}

/// The lines of JSON that a judge of real people prints for the held-out third.
fn held_out(judge: &str) -> Vec<Value> {
    let [tool, folder] = [repository(judge), data("")].map(|path| path.display().to_string());
    let printed = python(&Hall::new(), &[&tool, "worldtree", &folder]);
    println!("{printed}");
    Trace::of(&printed).0
}

#[test]
#[ignore = "reads outside data"]
fn the_band_is_in_time_with_people_whom_it_was_not_tuned_on() {
    let floors = [
        ("own-tempo", [0.8, 0.85], 6.0),
        ("children", [0.85, 0.9], 8.0),
        ("pairs", [0.7, 0.8], 6.0),
        ("grooves", [0.7, 0.85], 2.0),
        ("hands", [0.4, 0.4], 3.0),
    ];
    let rows = held_out("scripts/judges/judge_band.py");
    for (kind, [early, late], lurch) in floors {
        let row = rows.iter().find(|row| row["kind"] == kind).unwrap();
        let figure = |name: &str| row[name].as_f64().unwrap();
        assert!(
            figure("early") >= early && figure("late") >= late && figure("lurch") <= lurch,
            "{row}"
        );
    }
}

#[test]
#[ignore = "reads outside data"]
fn hand_percussionists_outrate_children_who_still_rate_well() {
    let report = &held_out("scripts/judges/judge_people.py")[0];
    assert!(report["hands over children"].as_f64().unwrap() >= 0.85);
    assert!(report["median"]["children"].as_f64().unwrap() >= 0.4);
}

#[test]
#[ignore = "reads outside data"]
fn no_real_drummer_is_muted() {
    let hall = Hall::new();
    hall.write("show.toml", BARE_SHOW);
    let script = format!(
        r#"for file in {:?}/*.mid; do worldtree simulate --config show.toml --seconds 260 --play "$file" 2>&1; done"#,
        grooves()
    );
    let printed = hall.script(&[], &script);
    assert!(!printed.contains("muted"), "{printed}");
}

#[test]
#[ignore = "reads outside data"]
fn twelve_real_drummers_at_once_lose_no_stroke() {
    let hall = Hall::new();
    let stations = (0..12).map(|it| format!("{{ at = [{}, -6] }}", 2 * it - 11));
    hall.write(
        "show.toml",
        format!(
            "stations = [{}]\n{BARE_SHOW}",
            Vec::from_iter(stations).join(",")
        ),
    );
    let mut files: Vec<_> = (data("grooves")
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().path()))
    .filter(|it| it.extension().is_some_and(|it| it == "mid"))
    .collect();
    files.sort();
    let heard = |files: &[PathBuf]| {
        let plays = files
            .iter()
            .zip(1..)
            .map(|(file, station)| format!("--play={station}={}", file.display()));
        let mut simulate = hall.command(rig::PROGRAM);
        simulate
            .args([
                "simulate",
                "--config=show.toml",
                "--seconds=30",
                "--trace=-",
            ])
            .args(plays);
        Trace::of(&rig::succeeded(simulate.output().unwrap()))
            .strokes()
            .len()
    };
    let alone: Vec<_> = files.chunks(1).map(heard).collect();
    for first in (0..=files.len() - 12).step_by(5) {
        assert_eq!(
            heard(&files[first..first + 12]),
            alone[first..first + 12].iter().sum::<usize>(),
            "from {first}"
        );
    }
}

#[test]
#[ignore = "reads outside data"]
fn flailing_does_not_move_the_band() {
    let hall = Hall::new();
    let tool = repository("scripts/judges/spoil.py").display().to_string();
    let take = rig::groove("rock_135");
    python(&hall, &[&tool, &take, ".", "--fit", "--keep-chords"]);
    let stem = std::path::Path::new(&take).file_stem().unwrap().display();
    for kind in ["poisson", "jitter", "mash", "buzz"] {
        let tempos = tempos(&hall, "", &format!("{stem}.{kind}.mid"), "40");
        assert!(
            tempos.len() > 150 && tempos.iter().all(|&bpm| bpm == 96.0),
            "{kind}"
        );
    }
}

#[test]
fn following_can_be_switched_off() {
    let hall = Hall::new();
    let quarters = (0..50).map(|beat| (f64::from(beat) * 0.5, 38, 90));
    hall.write("120.mid", midi_file(quarters));
    for (follow, wanted) in [(true, 120.0), (false, 96.0)] {
        let tempos = tempos(&hall, &format!("music.follow = {follow}"), "120.mid", "24");
        let bpm = tempos.last().unwrap();
        assert!((bpm / wanted - 1.0).abs() < 0.01, "{bpm}");
    }
}

#[test]
fn the_heuristic_is_chosen_by_name() {
    let hall = Hall::new();
    let buzz = (0..200).map(|stroke| (f64::from(stroke) / 25.0, 38, 90));
    hall.write("buzz.mid", midi_file(buzz));
    let at_five_seconds = |name: &str| -> f64 {
        let rows = hall.run(&["score", "buzz.mid", "--heuristic", name]);
        let (_, rating) = rows.lines().nth(51).unwrap().split_once(',').unwrap();
        rating.parse().unwrap()
    };
    assert!(at_five_seconds("activity") > 0.9 && at_five_seconds("groove") < 0.01);
    let refusal = hall.refusal(&["score", "buzz.mid", "--heuristic", "grove"]);
    assert!(refusal.contains("did you mean `groove`"), "{refusal}");
}
