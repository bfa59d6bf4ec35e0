//! The live show with nobody in charge: no devices, signals, edits, the watchdog and OSC.

use std::os::unix::net::UnixDatagram;

use crate::rig::{self, Hall, Trace, VISITOR, free_port, midi_file};

#[test]
fn with_no_sound_card_it_says_so_once_and_the_show_runs() {
    let hall = Hall::new();
    hall.write("one.mid", midi_file([(0.5, 38, 90)]));
    let mut command = hall.command(rig::PROGRAM);
    let output = command
        .args([
            "--no-window",
            "--quit-after",
            "5",
            "--play",
            "one.mid",
            "--trace",
            "-",
        ])
        .output()
        .unwrap();
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    let trace = Trace::of(&rig::succeeded(output));
    assert!(
        trace
            .numbers("status", "birds")
            .iter()
            .any(|&birds| birds > 0.0)
    );
    for subject in ["MIDI", "sound"] {
        let lines = messages
            .lines()
            .filter(|line| line.starts_with("warning") && line.contains(subject));
        assert_eq!(lines.count(), 1, "{messages}");
    }
    assert!(!messages.contains("ALSA lib"), "{messages}");
    assert!(
        hall.read("data/worldtree/logs/worldtree_rCURRENT.log")
            .contains("worldtree ends")
    );
}

#[test]
fn sigterm_finishes_recording_and_statistics_and_a_restart_keeps_both() {
    let hall = Hall::new();
    hall.write("a.mid", midi_file([(0.1, 38, 90), (0.6, 22, 7)]));
    hall.write("b.mid", midi_file([(0.3, 36, 127)]));
    let script = r#"
        for _ in 1 2; do
          settings; show --no-window --config hall.toml --record day.mid --play 4=a.mid --play 1=b.mid
          await traced '"stroke"' 3; hit 2; finish
        done
        counts data/worldtree
    "#;
    let printed = hall.script(&[], &format!("PORT={}{VISITOR}{script}", free_port()));
    assert_eq!(printed, "1,0,0\n2,2,2\n3,0,0\n4,0,0\n");
    for name in ["day.mid", "day.1.mid"] {
        let replay = Trace::of(&hall.run(&[
            "simulate",
            "--seconds",
            "40",
            "--play",
            name,
            "--trace",
            "-",
        ]));
        assert_eq!(
            replay.strokes(),
            [[4, 38, 90], [1, 36, 127], [4, 22, 7], [2, 38, 100]]
        );
        assert_eq!(replay.numbers("stroke", "t")[..3], [0.1, 0.3, 0.6]);
    }
}

#[test]
fn only_the_start_after_a_kill_logs_that_the_last_run_ended_unexpectedly() {
    let script = r#"
        told() { grep -c 'last run ended unexpectedly' data/worldtree/logs/*CURRENT.log || true; }
        brief() { worldtree --no-window --quit-after 0.1 "$@"; }
        brief; brief --record none/day.mid && exit 1
        show --no-window; brief; told
        kill -9 $SHOW; wait $SHOW || true
        show --no-window; finish; told
        brief; told
        show --no-window; first=$SHOW; show --no-window; kill $first; wait $first
        kill -9 $SHOW; wait $SHOW || true; SHOW=; brief; told
    "#;
    assert_eq!(Hall::new().script(&[], script), "0\n1\n1\n2\n");
}

#[test]
fn an_edit_applies_while_running_and_a_bad_one_changes_nothing_even_after_a_restart() {
    let hall = Hall::new();
    let printed = hall.script(
        &[],
        r#"
        last() { later 1; grep status trace.jsonl | tail -1; }
        echo 'crowd.people = 3' > hall.toml; show --no-window --config hall.toml 2> messages; last
        echo 'crowd.people = 0' > hall.toml; await traced '"applied":true'; last
        echo 'crowd.peple = 9' > hall.toml; await traced '"applied":false'; last; finish
        show --no-window --config hall.toml 2>> messages; last
        echo 'crowd.people = 3' > hall.toml; await traced '"applied":true'; last; finish
        "#,
    );
    assert_eq!(
        Trace::of(&printed).numbers("status", "people"),
        [3.0, 0.0, 0.0, 0.0, 3.0]
    );
    assert_eq!(
        hall.read("messages")
            .matches("hall.toml: line 1: crowd.peple")
            .count(),
        2
    );
}

#[test]
fn on_a_full_disk_the_show_goes_on_and_what_was_saved_stays_whole() {
    let hall = Hall::new();
    let script = r#"
        saved() { cat data/worldtree/{statistics/*.csv,last-good/*.toml,earlier-settings/*/*}; }
        settings 'crowd.people = 1'; show --no-window --config hall.toml; hit 1; finish; saved > before
        settings 'crowd.people = 2'; rm trace.jsonl
        (trap '' XFSZ; echo $BASHPID > pid; ulimit -f 0
         exec worldtree --no-window --config hall.toml --trace - 2>&1) | cat > trace.jsonl &
        await traced status; SHOW=$(cat pid); hit 1; kill $SHOW; wait; SHOW=
        saved | cmp before; cat trace.jsonl
    "#;
    let printed = hall.script(&[], &format!("PORT={}{VISITOR}{script}", free_port()));
    assert_eq!(Trace::of(&printed).strokes().len(), 1);
    assert!(printed.contains("cannot save the statistics"), "{printed}");
}

#[test]
fn the_watchdog_hears_that_the_show_is_ready_alive_and_stopping() {
    let hall = Hall::new();
    let systemd = UnixDatagram::bind(hall.path("notify")).unwrap();
    let mut command = hall.command(rig::PROGRAM);
    command
        .args(["--no-window", "--quit-after", "3"])
        .env("NOTIFY_SOCKET", hall.path("notify"));
    rig::succeeded(command.output().unwrap());
    systemd.set_nonblocking(true).unwrap();
    let (mut heard, mut buffer) = (String::new(), [0; 64]);
    while let Ok(length) = systemd.recv(&mut buffer) {
        heard += str::from_utf8(&buffer[..length]).unwrap();
    }
    assert!(
        heard.starts_with("READY=1\nWATCHDOG=1\nWATCHDOG=1\n") && heard.ends_with("STOPPING=1\n"),
        "{heard}"
    );
}

fn hall_with_osc() -> (Hall, String) {
    let (hall, ours, desk) = (Hall::new(), free_port(), free_port());
    let settings = format!(
        "osc = {{ enabled = true, listen = '127.0.0.1:{ours}', send_to = ['localhost:{desk}'] }}"
    );
    hall.write("hall.toml", settings);
    let start = format!(
        "OURS={ours}; DESK={desk}
         listen() {{ show --no-window --config hall.toml 2> messages; await grep -q listening messages; }}\n"
    );
    (hall, start)
}

#[test]
fn liblo_sends_strokes_in_and_hears_strokes_ratings_and_beat() {
    let (hall, start) = hall_with_osc();
    let script = r#"
        timeout 100 oscdump -L $DESK > heard & desk=$!; listen
        oscsend 127.0.0.1 $OURS /worldtree/hit iii 3 45 77; await traced '"stroke"'
        oscsend 127.0.0.1 $OURS /worldtree/hit i 9; oscsend 127.0.0.1 $OURS /worldtree/hit s drum
        printf 'junk' > /dev/udp/127.0.0.1/$OURS
        oscsend 127.0.0.1 $OURS /worldtree/hit f 1; await traced '"stroke"' 2
        await grep -q beat heard; finish; kill $desk
    "#;
    hall.script(&[], &(start + script));
    let (trace, heard) = (hall.trace("trace.jsonl"), hall.read("heard"));
    assert_eq!(trace.strokes(), [[3, 45, 77], [1, 38, 100]]);
    assert_eq!(trace.numbers("dropped", "osc_packets").last(), Some(&3.0));
    for message in [
        "/worldtree/stroke iii 3 45 77",
        "/worldtree/ratings ffff ",
        "/worldtree/beat if ",
    ] {
        assert!(heard.contains(message), "{heard}");
    }
}

#[test]
fn a_flood_from_one_sensor_is_counted_and_starves_no_other() {
    let (hall, start) = hall_with_osc();
    let script = r#"
        listen; exec 3> /dev/udp/127.0.0.1/$OURS
        hit='/worldtree/hit\0\0,i\0\0\0\0\0'; entry='\0\0\0\030'"$hit"'\01'
        bundle='#bundle\0\0\0\0\0\0\0\0\01'; for _ in $(seq 60); do bundle+=$entry; done
        for _ in $(seq 10); do
          for _ in $(seq 30); do printf "$bundle" >&3; done; printf "$hit"'\04' >&3; sleep .3
        done
        await traced '"station":4,"note"' 10; finish
    "#;
    hall.script(&[], &(start + script));
    let trace = hall.trace("trace.jsonl");
    assert_eq!(
        trace
            .strokes()
            .iter()
            .filter(|stroke| stroke[0] == 4)
            .count(),
        10
    );
    assert!(trace.numbers("dropped", "strokes").last() > Some(&1000.0));
}

#[test]
fn the_hours_follow_a_new_time_zone_at_once() {
    let hall = Hall::new();
    hall.script(
        &[],
        r#"
        hour() { date -u -d "$1" +%H:00; }
        echo "hours.open = [{ from = '$(hour '-1 hour')', to = '$(hour '+2 hours')' }]" > hall.toml
        cp /usr/share/zoneinfo/Etc/UTC zone; export TZ=:$PWD/zone
        show --no-window --config hall.toml; later 1; traced '"open":false' && exit 1
        cp /usr/share/zoneinfo/Etc/GMT+9 next; mv next zone; await traced '"open":false'; finish
        "#,
    );
    assert_eq!(hall.trace("trace.jsonl").events("hours").len(), 1);
}
