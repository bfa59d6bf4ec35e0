//! What the show keeps for its venue outlasts accidents: settings, statistics and the log.

mod rig;

use rig::{Hall, SCREEN, Trace, VISITOR, free_port, midi_file};

/// Root may write anywhere, so the program runs without that right.
const AS_A_USER: &str = r#"
as_a_user=(); [ "$(id -u)" != 0 ] || as_a_user=(setpriv --bounding-set -dac_override,-dac_read_search)
"#;

fn with_a_visitor(hall: &Hall, rigs: &[&str], script: &str) -> String {
    hall.script(
        rigs,
        &format!("PORT={}{VISITOR}{SCREEN}{script}", free_port()),
    )
}

#[test]
fn a_config_that_is_emptied_zeroed_or_deleted_changes_nothing_then_or_at_the_next_start() {
    let hall = Hall::new();
    let script = r#"
        mkdir -p config/worldtree; file=config/worldtree/config.toml
        people() { later 1; grep status trace.jsonl | tail -1; }
        worldtree check > /dev/null; : > $file; worldtree check > /dev/null
        for accident in ': >' 'head -c 99 /dev/zero >' rm; do
          echo 'crowd.people = 3' > $file; show --no-window
          eval "$accident $file"; await traced '"applied":false'; people; finish
          worldtree check 2>> messages && exit 1
          worldtree check --config data/../$file 2>> messages && exit 1
          show --no-window; people; finish
        done
        show --no-window; echo 'version = 1' > $file; await traced '"applied":true'; people; finish
        cp "$(ls data/worldtree/earlier-settings/*/20??-??-??_*.toml | head -1)" $file
        show --no-window; people; finish
    "#;
    let people = Trace::of(&hall.script(&[], script)).numbers("status", "people");
    assert_eq!(people, [3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 60.0, 3.0]);
    let messages = hall.read("messages");
    for part in [
        "is empty",
        "zero bytes",
        "is missing",
        "earlier-settings",
        "version = 1",
    ] {
        assert!(messages.contains(part), "{part}: {messages}");
    }
}

#[test]
fn check_and_the_log_remark_on_settings_that_do_not_do_what_they_say() {
    let hall = Hall::new();
    hall.write(
        "hall.toml",
        "flock.birds = 5000\nhours.open = { from = '9:00', to = '5:00' }",
    );
    let script = "worldtree check --config hall.toml 2>&1; worldtree --no-window --quit-after 0.1 --config hall.toml";
    let checked = hall.script(&[], script);
    for text in [
        checked,
        hall.read("data/worldtree/logs/worldtree_rCURRENT.log"),
    ] {
        assert!(
            text.contains("line 1: flock.birds") && text.contains("runs overnight"),
            "{text}"
        );
    }
}

#[test]
fn only_visitors_are_counted_and_their_visit_goes_on_through_an_edit() {
    let hall = Hall::new();
    hall.write("a.mid", midi_file([(0.1, 38, 90)]));
    let script = r#"
        settings 'picture.quality = "lowest"'; open --kiosk --config hall.toml --play 2=a.mid
        hit 1; settings 'picture.quality = "lowest"' 'stations = [{ at = [0, -6], keys = "A" }, { at = [6, -6] }]'
        await traced '"applied":true'; hit 1
        xdotool key ctrl+alt+shift+s a a Escape; await traced '"source":"key"' 2
        later 1; xdotool key a; await traced '"source":"key"' 3
        finish; counts data/worldtree
    "#;
    assert_eq!(
        with_a_visitor(&hall, &["with-x.sh"], script),
        "1,1,3\n2,0,0\n"
    );
}

#[test]
fn counts_and_the_log_go_to_a_records_folder_that_is_corrected_with_or_without_a_restart() {
    let hall = Hall::new();
    let script = r#"
        begin() { settings 'records.folder = "/dev/null/none"'; show --no-window --config hall.toml; hit 1; hit 1; }
        begin; settings 'records.folder = "running"'; await traced '"applied":true'; hit 1; finish
        begin; finish; settings 'records.folder = "restarted"'; show --no-window --config hall.toml; finish
        counts running | head -1; counts restarted | head -1
    "#;
    assert_eq!(with_a_visitor(&hall, &[], script), "1,1,3\n1,1,2\n");
    assert!(
        hall.read("running/logs/worldtree_rCURRENT.log")
            .contains("worldtree ends")
    );
}

#[test]
fn when_the_display_goes_away_the_show_ends_cleanly_and_is_not_called_a_crash() {
    let hall = Hall::new();
    let script = r#"
        settings; open --config hall.toml --record day.mid; hit 1; hit 1
        kill $X_PID; wait $SHOW && exit 1; SHOW=
        worldtree --no-window --quit-after 0.1; counts data/worldtree | head -1
    "#;
    assert_eq!(with_a_visitor(&hall, &["with-x.sh"], script), "1,1,2\n");
    let log = hall.read("data/worldtree/logs/worldtree_rCURRENT.log");
    assert!(
        log.contains("display has gone away") && !log.contains("unexpectedly"),
        "{log}"
    );
    let replay = hall.run(&[
        "simulate",
        "--seconds",
        "40",
        "--play",
        "day.mid",
        "--trace",
        "-",
    ]);
    assert_eq!(Trace::of(&replay).strokes().len(), 2);
}

#[test]
fn a_log_folder_that_cannot_be_written_or_read_is_named_and_stops_nothing() {
    for mode in ["555", "333", "000"] {
        let script = format!(
            r#"{AS_A_USER}
            mkdir -p data/worldtree/logs; chmod {mode} data/worldtree/logs
            "${{as_a_user[@]}}" worldtree --no-window --quit-after 0.3 2>&1
            "${{as_a_user[@]}}" worldtree doctor || chmod 755 data/worldtree/logs"#
        );
        let printed = Hall::new().script(&[], &script);
        assert_eq!(
            printed.matches("logs: cannot keep a log").count(),
            1,
            "{mode}: {printed}"
        );
        let is_failed = |line: &str| line.starts_with("FAIL  permissions") && line.contains("logs");
        assert!(printed.lines().any(is_failed), "{mode}: {printed}");
    }
}

#[test]
fn a_hang_up_ends_the_show_cleanly_unless_it_runs_under_nohup() {
    let script = r#"
        show --no-window; kill -HUP $SHOW; wait $SHOW; rm trace.jsonl
        nohup worldtree --no-window --trace trace.jsonl & SHOW=$!
        await traced status; kill -HUP $SHOW; later 2; finish
        grep -c 'worldtree ends' data/worldtree/logs/*
    "#;
    assert_eq!(Hall::new().script(&[], script), "2\n");
}
