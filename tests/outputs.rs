//! An output destroys nothing else, and what a stopped run leaves can be used.

mod rig;

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;

use rig::{Hall, Trace, midi_file};

/// A hall with a take, a track, a config and an earlier result.
fn furnished() -> Hall {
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
fn a_run_that_is_stopped_or_killed_leaves_sound_that_plays() {
    let hall = Hall::new();
    let script = r#"
        has_grown() { [ "$(stat -c %s $1.wav 2>/dev/null || echo 0)" -gt 400000 ]; }
        for signal in TERM KILL; do
          worldtree simulate --seconds 9000 --sound $signal.wav --trace $signal.jsonl 2>> messages & SHOW=$!
          await has_grown $signal; kill -$signal $SHOW; wait $SHOW && exit 1
          soxi -D $signal.wav
        done
        SHOW=
    "#;
    let printed = hall.script(&[], script);
    let lengths: Vec<f64> = printed.lines().map(|line| line.parse().unwrap()).collect();
    let last_status = *hall
        .trace("TERM.jsonl")
        .numbers("status", "t")
        .last()
        .unwrap();
    assert!(
        (lengths[0] - last_status).abs() <= 0.25 && lengths[1] > 2.0,
        "{printed}"
    );
    assert!(hall.read("messages").contains("stopped at"));
}

#[test]
fn a_restart_keeps_the_trace_of_the_run_that_crashed_and_whatever_stood_at_its_recording() {
    let hall = furnished();
    hall.write("notes", "an earlier result");
    let script = r#"
        show --no-window --play take.mid --record notes; await traced '"stroke"' 2
        kill -9 $SHOW; wait $SHOW || true; SHOW=
        worldtree --no-window --quit-after 0.1 --trace trace.jsonl
        echo before > appended; worldtree simulate --seconds 0 --trace /dev/stdout >> appended
    "#;
    hall.script(&[], script);
    assert_eq!(hall.read("trace.1.jsonl").matches("\"stroke\"").count(), 2);
    assert!(hall.trace("trace.jsonl").strokes().is_empty());
    assert!(hall.read("appended").starts_with("before\n{"));
    assert_eq!(hall.read("notes.1.mid"), "an earlier result");
}

#[test]
fn a_file_that_a_show_is_recording_is_refused_to_every_other_run() {
    let hall = furnished();
    hall.write("late.mid", midi_file([(0.1, 38, 90), (2.0, 38, 90)]));
    let script = r#"
        show --no-window --play late.mid --record day.mid
        worldtree --no-window --quit-after 1 --record day.mid 2> messages && exit 1
        worldtree simulate --seconds 1 --trace day.mid 2>> messages && exit 1
        await traced '"stroke"' 2; finish
        worldtree simulate --seconds 3 --play day.mid --trace -
    "#;
    assert_eq!(Trace::of(&hall.script(&[], script)).strokes().len(), 2);
    assert_eq!(
        hall.read("messages")
            .matches("another run is writing it")
            .count(),
        2
    );
}

#[test]
fn a_film_replaces_all_frames_of_the_one_before_and_nothing_else() {
    let script = r#"
        film() { worldtree film --size 64x36 --fps 10 --out film "$@"; }
        film --seconds 0.4; touch film/frame-best.png film/notes.txt
        film --seconds 0.1 --trace none/a.jsonl && exit 1; ls film | wc -l
        film --seconds 0.2; ls film
    "#;
    assert_eq!(
        Hall::new().script(&["with-x.sh"], script),
        "6\nframe-000000.png\nframe-000001.png\nframe-best.png\nnotes.txt\n"
    );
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

#[test]
fn on_a_full_disk_every_earlier_output_stays_whole() {
    let script = r#"
        mkdir disk; mount -t tmpfs -o size=1m none disk
        runs=('report --out disk/a.html' 'film --size 64x36 --seconds 0.2 --out disk/a.mp4'
          'film --size 64x36 --seconds 0.1 --out disk/frames' 'simulate --seconds 1 --sound disk/a.wav')
        sums() { find disk -type f ! -name filler | sort | xargs md5sum; }
        for run in "${runs[@]}"; do worldtree $run; done; sums > before
        cat /dev/zero > disk/filler || true
        for run in "${runs[@]}"; do worldtree $run 2>&1 | grep -c 'No space'; done; sums | cmp before
    "#;
    assert_eq!(
        Hall::new().script(&["with-x.sh", "with-mounts.sh"], script),
        "1\n".repeat(4)
    );
}

#[test]
fn a_pipe_that_nothing_feeds_or_reads_hangs_no_start_for_good() {
    let script = r#"
        mkfifo pipe; worldtree --no-window --config pipe 2>&1 | grep -c 'pipe: this is a pipe'
        worldtree check --config <(echo 'crowd.people = 7') | grep -c 'people = 7'
        for flag in --config --play --trace; do timeout -k 20 1 worldtree --no-window $flag pipe || echo $?; done
    "#;
    assert_eq!(Hall::new().script(&[], script), "1\n1\n124\n124\n124\n");
}
