//! What a stopped run leaves can be used, and what a running one writes is its own.

use crate::offline::outputs::furnished;
use crate::rig::{Hall, Trace, midi_file};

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
fn a_pipe_that_nothing_feeds_or_reads_hangs_no_start_for_good() {
    let script = r#"
        mkfifo pipe; worldtree --no-window --config pipe 2>&1 | grep -c 'pipe: this is a pipe'
        worldtree check --config <(echo 'crowd.people = 7') | grep -c 'people = 7'
        for flag in --config --play --trace; do timeout -k 20 1 worldtree --no-window $flag pipe || echo $?; done
    "#;
    assert_eq!(Hall::new().script(&[], script), "1\n1\n124\n124\n124\n");
}
