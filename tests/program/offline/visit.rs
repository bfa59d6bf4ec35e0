//! Whole visits through the real program: guide, blossom, finale and demo.

use crate::rig::{self, Hall, Trace, data, midi_file};

/// These tests look at times, which need neither birds nor people.
const BARE: &str = "crowd.people = 0\nflock = { birds = 1, max_birds = 1 }\nfinale.birds = 0\n";

pub fn simulate(hall: &Hall, config: &str, arguments: &str) -> Trace {
    hall.write("show.toml", config);
    let command = format!("simulate --config show.toml --trace - {arguments}");
    Trace::of(&hall.run(&command.split_whitespace().collect::<Vec<_>>()))
}

fn pad(times: impl IntoIterator<Item = f64>) -> Vec<u8> {
    midi_file(times.into_iter().map(|time| (time, 38, 100)))
}

/// Each status from this time to that, as one of its numbers.
fn status(trace: &Trace, field: &str, seconds: std::ops::Range<f64>) -> Vec<f64> {
    let timed = trace
        .numbers("status", "t")
        .into_iter()
        .zip(trace.numbers("status", field));
    timed
        .filter(|(t, _)| seconds.contains(t))
        .map(|it| it.1)
        .collect()
}

#[test]
#[ignore = "reads outside data"]
fn real_drummers_pairs_and_children_each_earn_the_finale_in_their_time_and_flailers_never() {
    let hall = Hall::new();
    let mut judge = hall.command("python3");
    judge
        .arg("-B")
        .arg(rig::repository("scripts/judges/judge_visit.py"));
    let judged = judge
        .arg(rig::PROGRAM)
        .arg(data(""))
        .args(["--part", "held-out"])
        .output();
    let figures: serde_json::Value =
        serde_json::from_str(&rig::succeeded(judged.unwrap())).unwrap();
    let span = |who: &str| ["least", "most"].map(|end| figures[who][end].as_f64().unwrap());
    let ([soonest, latest], children) = (span("drummers"), span("children"));
    assert!(soonest >= 45.0 && latest <= 75.0, "{figures}");
    assert!(children[0] > latest && children[1] <= 90.0, "{figures}");
    assert!(
        span("pairs")[0] >= 35.0 && span("pairs over one")[1] <= 0.85,
        "{figures}"
    );
    assert!(span("flailers' blossom")[1] < 0.25, "{figures}");
    assert!(span("flailers' blossom, in bursts")[1] < 0.6, "{figures}");
}

#[test]
#[ignore = "reads outside data"]
fn every_kind_of_visitor_gets_a_turn_in_a_quiet_gallery_and_in_a_crowded_one() {
    let hall = Hall::new();
    let mut judge = hall.command("python3");
    judge
        .arg("-B")
        .arg(rig::repository("scripts/judges/judge_gallery.py"));
    judge
        .arg(rig::PROGRAM)
        .arg(data(""))
        .args(["--galleries", "quiet", "crowded"]);
    let lines = rig::succeeded(judge.output().unwrap());
    for (line, is_crowded) in lines.lines().zip([false, true]) {
        let figures: serde_json::Value = serde_json::from_str(line).unwrap();
        let of = |kind: &str, what: &str| figures[kind][what].as_f64().unwrap();
        let whole = |what: &str| figures[what].as_f64().unwrap();
        let hatch = |kind| of(kind, "own_bird") >= if is_crowded { 0.75 } else { 0.9 };
        assert!(
            ["child", "adult", "toddler", "curious", "slow"].map(hatch) == [true; 5],
            "{line}"
        );
        assert!(
            of("flailer", "own_bird") <= 0.15 && whole("most_hatches") <= 3.0,
            "{line}"
        );
        assert!(
            of("curious", "answered").min(of("toddler", "answered")) >= 0.8,
            "{line}"
        );
        assert!(
            of("slow", "flock") >= 0.85 && whole("in_finales") <= 0.2,
            "{line}"
        );
        let games = if is_crowded { 8.0..=20.0 } else { 0.0..=0.0 };
        assert!(games.contains(&whole("games_an_hour")), "{line}");
        assert!(
            is_crowded || of("child", "finale") + of("adult", "finale") >= 0.6,
            "{line}"
        );
    }
    assert_eq!(lines.lines().count(), 2);
}

#[test]
fn neither_a_stuck_pad_nor_the_crowd_grows_blossom() {
    let hall = Hall::new();
    for rate_hz in [1.0, 2.0, 2.6, 5.0] {
        hall.write(
            "stuck.mid",
            pad((0..(200.0 * rate_hz) as u32).map(|it| f64::from(it) / rate_hz)),
        );
        let trace = simulate(&hall, BARE, "--seconds 200 --play stuck.mid");
        assert!(
            trace
                .numbers("status", "blossom")
                .iter()
                .all(|it| *it < 0.02),
            "{rate_hz}"
        );
    }
    let trace = simulate(&hall, "attract.after_seconds = 5", "--seconds 400");
    assert!(trace.events("stroke").len() > 50 && trace.events("call").is_empty());
    assert!(
        trace
            .numbers("status", "blossom")
            .iter()
            .all(|it| *it == 0.0)
    );
}

#[test]
fn the_guide_is_heard_when_the_trace_says_while_birds_wait_and_the_crowd_keeps_off() {
    let hall = Hall::new();
    hall.write("phrase.mid", pad([1.0, 1.4, 1.8, 2.6]));
    let config = "music.source = 'none'\nattract.after_seconds = 5";
    let trace = simulate(
        &hall,
        config,
        "--seconds 26 --start-day 3 --play 3=phrase.mid --sound out.wav",
    );
    let calls = trace.events("call");
    assert!(calls.len() == 4 && calls[0]["copy"] == true && calls[0]["station"] == 3);
    assert_eq!(trace.events("stroke").len(), 4);
    assert!(
        status(&trace, "birds", 4.0..26.0)
            .iter()
            .all(|birds| (4.0..60.0).contains(birds))
    );

    let times = calls
        .iter()
        .flat_map(|call| call["times"].as_array().unwrap());
    let due: Vec<_> = times
        .map(|it| it.as_f64().unwrap())
        .filter(|it| *it < 25.9)
        .collect();
    let circling = trace.events("status");
    let circling = circling.iter().filter(|it| it["t"].as_f64() > Some(11.0));
    assert!({ circling }.all(|it| it["circling"][2].as_u64() >= Some(15)));
    let found = hall.run(&["onsets", "out.wav"]);
    let heard = found
        .lines()
        .skip(4)
        .map(|line| line[..line.find(' ').unwrap()].parse().unwrap());
    let heard: Vec<f64> = heard.collect();
    assert_eq!(heard.len(), due.len(), "{heard:?} {due:?}");
    assert!(
        heard
            .iter()
            .zip(due)
            .all(|(heard, due)| (heard - due).abs() < 0.01)
    );
}

#[test]
fn score_judges_an_echo_from_each_file_s_own_first_stroke() {
    let hall = Hall::new();
    hall.write("call.mid", pad([0.0, 0.8, 1.2, 1.6]));
    hall.write("echo.mid", pad([5.0, 5.8, 6.2, 6.6]));
    hall.write("once.mid", pad([1.0]));
    hall.write("empty.mid", pad([]));
    hall.write("song.mid", pad((0..500).map(f64::from)));
    let judged = |answer| hall.run(&["score", answer, "--call", "call.mid"]);
    assert_eq!(judged("echo.mid"), "match,accepted\n1.00,true\n");
    for answer in ["once.mid", "empty.mid", "song.mid"] {
        assert_eq!(judged(answer), "match,accepted\n0.00,false\n");
    }
    for call in ["empty.mid", "song.mid"] {
        let message = hall.refusal(&["score", "echo.mid", "--call", call]);
        assert!(
            message.contains(call) && message.contains("1 to 64 strokes"),
            "{message}"
        );
    }
}

#[test]
fn the_demo_is_a_whole_visit_within_two_minutes() {
    let hall = Hall::new();
    let one_drum = "[[stations]]\nat = [0, -7]";
    for config in [
        "",
        &rig::film::table(),
        one_drum,
        "music = { follow = false, bpm = 70 }",
    ] {
        let trace = simulate(&hall, config, "--demo");
        let answers = trace.events("answer");
        assert!(answers.len() == 2 && answers.iter().all(|it| it["accepted"] == true));
        let steps: Vec<_> = trace
            .events("finale")
            .iter()
            .map(|it| it["step"].clone())
            .collect();
        assert_eq!(steps, ["begins", "ends"], "{config}");
        let acts: Vec<_> = trace
            .events("act")
            .iter()
            .map(|it| it["name"].clone())
            .collect();
        assert_eq!(acts, ["gathering", "breath", "flight", "settling", "lull"]);
        let hatches = trace.events("hatch");
        assert!(hatches[0]["gaps"].as_array().unwrap().len() >= 2);
        assert_eq!(
            status(&trace, "roost", 109.0..110.0)[0],
            hatches.len() as f64
        );
        let games: Vec<_> = trace
            .events("game")
            .iter()
            .map(|it| it["won"].as_bool())
            .collect();
        let expected: &[_] = if config == one_drum {
            &[]
        } else {
            &[None, Some(true)]
        };
        assert_eq!(games, expected, "{config}");
        let (begins, ends) = (
            trace.numbers("finale", "t")[0],
            trace.numbers("finale", "t")[1],
        );
        assert!(status(&trace, "birds", begins - 5.0..begins)[0] > 250.0);
        assert!(
            status(&trace, "birds", begins..ends)
                .iter()
                .filter(|it| **it >= 4000.0)
                .count()
                > 50
        );
        assert_eq!(status(&trace, "birds", ends..120.0).last(), Some(&0.0));
        assert!(
            trace
                .events("stroke")
                .iter()
                .all(|it| it["source"] == "demo")
        );
    }
}

#[test]
fn the_finale_s_birds_are_a_species_of_their_own_in_the_birds_file() {
    let hall = Hall::new();
    let config = "crowd.people = 0\nflock = { birds = 1, max_birds = 1 }\nfinale.birds = 30";
    let trace = simulate(&hall, config, "--demo --birds birds.csv");
    let at = trace.numbers("finale", "t")[0].ceil() + 16.0;
    let rows = hall.read("birds.csv");
    let rows: Vec<_> = rows
        .lines()
        .filter(|row| row.starts_with(&format!("{at:.5},")))
        .collect();
    assert_eq!(status(&trace, "birds", at..at + 0.1), [rows.len() as f64]);
    assert_eq!(
        rows.iter().filter(|row| row.contains(",blossom,")).count(),
        30
    );
}
