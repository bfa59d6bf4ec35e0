//! An output destroys nothing else.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;

use crate::rig::{Hall, midi_file};

/// A hall with a take, a track, a config and an earlier result.
pub fn furnished() -> Hall {
    let hall = Hall::new();
    hall.write("take.mid", midi_file([(0.1, 38, 90), (0.6, 38, 90)]));
    hall.write("hall.toml", "crowd.people = 0\nmusic.track = 'song.wav'");
    hall.write("earlier", "{\"t\":0.0}");
    hall.run(&["simulate", "--seconds", "2", "--sound", "song.wav"]);
    hall
}

fn files_of(hall: &Hall) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = std::fs::read_dir(hall.path("")).unwrap().flatten();
    let files = entries.filter(|entry| !entry.path().is_dir());
    files
        .map(|file| {
            (
                file.file_name().into_string().unwrap(),
                std::fs::read(file.path()).ok(),
            )
        })
        .collect()
}

fn refusal(hall: &Hall, command: &str) -> String {
    let command = format!("{command} --config hall.toml --play take.mid");
    hall.refusal(&command.split(' ').collect::<Vec<_>>())
}

const SIMULATE: &str = "simulate --seconds 1";
const LIVE: &str = "--no-window --quit-after 0.2";

#[test]
fn an_output_onto_an_input_or_another_output_is_refused_before_anything_is_written() {
    let hall = furnished();
    symlink("take.mid", hall.path("link")).unwrap();
    symlink("new", hall.path("dangling")).unwrap();
    symlink(".", hall.path("here")).unwrap();
    std::fs::hard_link(hall.path("hall.toml"), hall.path("twin")).unwrap();
    let before = files_of(&hall);
    for (command, flag, other) in [
        (SIMULATE, "--trace", "--birds"),
        (SIMULATE, "--birds", "--crowd"),
        (SIMULATE, "--crowd", "--sound"),
        (SIMULATE, "--sound", "--trace"),
        (LIVE, "--record", "--trace"),
        (LIVE, "--trace", "--record"),
        ("film --seconds 1", "--trace", "--out"),
    ] {
        for (path, others_path) in [
            ("take.mid", "earlier"),
            ("link", "earlier"),
            ("twin", "earlier"),
            ("here/song.wav", "earlier"),
            ("earlier", "./earlier"),
            ("dangling", "here/new"),
        ] {
            let others_path = if other == "--out" && others_path == "earlier" {
                "frames"
            } else {
                others_path
            };
            let message = refusal(
                &hall,
                &format!("{command} {flag} {path} {other} {others_path}"),
            );
            assert!(
                message.contains("would overwrite"),
                "{flag} {path}: {message}"
            );
        }
    }
    let message = refusal(
        &hall,
        &format!("{SIMULATE} --birds data/worldtree/statistics/a.csv"),
    );
    assert!(message.contains("which the show keeps"), "{message}");
    assert!(files_of(&hall) == before);
    hall.run(&[
        "simulate",
        "--seconds",
        "1",
        "--birds",
        "/dev/null",
        "--crowd",
        "/dev/null",
    ]);
}

#[test]
fn a_refused_run_leaves_earlier_outputs_as_they_were_and_makes_no_new_one() {
    let hall = furnished();
    let before = files_of(&hall);
    for command in [
        format!("{SIMULATE} --trace earlier --birds new --sound none/a.wav"),
        format!("{SIMULATE} --trace earlier --sound /dev/full"),
        format!("{SIMULATE} --sound earlier --play absent.mid"),
        format!("{LIVE} --trace earlier --record none/a.mid"),
        format!("{LIVE} --record earlier --trace none/a.jsonl"),
        "film --seconds 1 --out frames --trace earlier".to_owned(),
    ] {
        refusal(&hall, &command);
        assert!(files_of(&hall) == before, "{command}");
    }
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_kind_and_no_other_file() {
    let hall = furnished();
    hall.write("visitors.csv", "date,visits\n");
    hall.write("disk.iso", [&[0; 32_768][..], b"CD001"].concat());
    let outputs = "--trace a --birds b --crowd c --sound d";
    hall.script(
        &[],
        &format!("for _ in 1 2; do worldtree {SIMULATE} {outputs}; worldtree report --out e; done"),
    );
    let before = files_of(&hall);
    for command in [
        format!("{SIMULATE} --trace take.mid"),
        format!("{SIMULATE} --trace disk.iso"),
        format!("{SIMULATE} --birds visitors.csv"),
        format!("{SIMULATE} --crowd b"),
        format!("{SIMULATE} --sound e"),
        format!("{LIVE} --trace take.mid"),
        format!("{LIVE} --record song.wav"),
        "report --out hall.toml".to_owned(),
    ] {
        let message = hall.refusal(&command.split(' ').collect::<Vec<_>>());
        assert!(
            message.contains("another name") && files_of(&hall) == before,
            "{command}: {message}"
        );
    }
}
