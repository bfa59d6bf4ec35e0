//! A heuristic from outside the project, through the program in `examples/`.

use std::process::Command;

use crate::rig::{Hall, Trace, midi_file, repository, succeeded};
use serde_json::Value;

/// A hall in which the example can be run as `./mine`, with strokes on and off a beat of 120.
fn hall() -> Hall {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository(""));
    cargo.args(["build", "--example=on_the_beat", "--message-format=json"]);
    let messages = Trace::of(&succeeded(cargo.output().unwrap())).0;
    let is_it = |line: &&Value| line["target"]["name"] == "on_the_beat";
    let program = messages.iter().rfind(is_it).unwrap()["executable"].as_str();

    let hall = Hall::new();
    std::os::unix::fs::symlink(program.unwrap(), hall.path("mine")).unwrap();
    for (name, late) in [("on.mid", 0.0), ("off.mid", 0.25)] {
        hall.write(
            name,
            midi_file((0..40).map(|n| (f64::from(n) * 0.5 + late, 38, 90))),
        );
    }
    hall.write(
        "hall.toml",
        "scoring.heuristic = 'on-the-beat'\nmusic = { bpm = 120, follow = false }\n",
    );
    hall
}

#[test]
fn its_name_works_in_score_check_and_error_messages() {
    let printed = hall().script(
        &[],
        r#"
        for take in on off; do ./mine score $take.mid --heuristic on-the-beat --bpm 120 | grep '^10.0,'; done
        ./mine check --config hall.toml | grep heuristic
        echo "scoring.heuristic = 'on-the-bet'" > typo.toml
        ./mine check --config typo.toml 2>&1 && exit 1
        ./mine score on.mid --heuristic beat 2>&1 && exit 1
        worldtree check --config hall.toml 2>&1 && exit 1
        true"#,
    );
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(
        lines[..3],
        [
            "10.0,0.88889",
            "10.0,0.00000",
            "heuristic = \"on-the-beat\""
        ]
    );
    assert!(lines[3].contains("line 1") && lines[3].contains("did you mean `on-the-beat`"));
    assert!(lines[4].ends_with("use one of activity, groove, on-the-beat"));
    assert!(lines[5].ends_with("use one of activity, groove"));
}

#[test]
fn it_brings_birds_offline_and_in_a_live_show_that_is_edited_to_use_it() {
    let hall = hall();
    hall.script(
        &[],
        r#"
        ./mine simulate --config hall.toml --seconds 15 --play 1=on.mid --play 4=off.mid --trace offline.jsonl
        sed 's/on-the-beat/activity/' hall.toml > live.toml
        ./mine --no-window --config live.toml --play 1=on.mid --play 4=off.mid --trace trace.jsonl & SHOW=$!
        await traced status; cp hall.toml live.toml; await traced '"applied":true'; later 12; finish
        "#,
    );
    for name in ["offline.jsonl", "trace.jsonl"] {
        let trace = hall.trace(name);
        let last = *trace.events("status").last().unwrap();
        assert!(last["circling"][0].as_u64() > Some(100), "{last}");
        assert_eq!(last["ratings"][3], 0.0);
    }
}
