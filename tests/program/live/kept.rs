//! What the show keeps for its venue outlasts accidents: settings, statistics and the log.

use crate::rig::{Hall, Trace, VISITOR, free_port, repository};

/// Root may write anywhere, so the program runs without that right.
const AS_A_USER: &str = r#"
as_a_user=(); [ "$(id -u)" != 0 ] || as_a_user=(setpriv --bounding-set -dac_override,-dac_read_search)
"#;

fn with_a_visitor(hall: &Hall, rigs: &[&str], script: &str) -> String {
    hall.script(rigs, &format!("PORT={}{VISITOR}{script}", free_port()))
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
fn counts_and_the_log_go_to_a_records_folder_that_is_corrected_with_or_without_a_restart() {
    let hall = Hall::new();
    let script = r#"
        begin() { settings 'records.folder = "/dev/null/none"'; show --no-window --config hall.toml; hit 1; hit 1; }
        begin; settings 'records.folder = "running"'; await test -e running/logs/worldtree_rCURRENT.log
        await traced '"applied":true'; hit 1; finish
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

#[test]
fn a_visit_outlasts_a_cut_of_the_mains_and_a_disk_that_is_full_and_a_loss_is_an_error() {
    let script = r#"
        mkdir data; mount -t tmpfs -o size=1m none data; settings
        strokes() { worldtree report --config hall.toml --out - | grep -oP 'Strokes</dt><dd>\K\d+'; }
        show --no-window --config hall.toml; hit 1; later 4; kill -9 $SHOW; wait $SHOW || true; strokes
        cat /dev/zero > data/filler || true
        for _ in 1 2; do show --no-window --config hall.toml; hit 1; finish; done; strokes
        rm data/filler; show --no-window --config hall.toml; finish; counts data/worldtree | head -1
        rm -r data/worldtree/unsaved-statistics; cat /dev/zero > data/filler || true
        show --no-window --config hall.toml 2> log; hit 1; kill $SHOW; wait $SHOW || echo $?; SHOW=
        grep -c 'which are lost: .*,1,1,0.0,1,0,0' log
    "#;
    assert_eq!(
        with_a_visitor(&Hall::new(), &["with-mounts.sh"], script),
        "1\n3\n1,3,3\n1\n1\n"
    );
}

#[test]
fn a_stale_clock_and_a_freeze_are_time_down_and_a_dead_clock_drops_no_mute() {
    let hall = Hall::new();
    let script = r#"
        settings 'hours = { time_zone = "UTC", open = [{ from = "10:00", to = "18:00" }] }'
        set_clock() { echo "$(($(date -ud "$1" +%s) - $(date +%s)))" | sed 's/^[0-9]/+&/' > next; mv next clock; }
        begin() { set_clock "$1"; FAKETIME_TIMESTAMP_FILE=$PWD/clock FAKETIME_NO_CACHE=1 DONT_FAKE_MONOTONIC=1 \
          LD_PRELOAD=$(ls /usr/lib/*/faketime/libfaketimeMT.so.1) show --no-window --config hall.toml; later 2; }
        down() { cat data/worldtree/details/*.json | grep -oP 'down_seconds":\K\d+' | awk '{ s += $1 } END { print s }'; }
        begin '2026-11-02 18:00:05'; finish; begin '2026-11-02 18:00:20'; set_clock '2026-11-06 09:00'; later 2; finish; down
        begin '2026-11-06 10:00'; oscsend 127.0.0.1 $PORT /worldtree/mute; await traced '"muted":true'
        kill -STOP $SHOW; set_clock '2026-11-06 11:00'; kill -CONT $SHOW; later 2; finish; down
        begin '1970-01-01 12:00'; traced '"muted":true'; grep -q 'clock says 1970' data/worldtree/state/*-faults.json; finish
        begin '2026-11-06 11:00:10'; traced '"muted":true'; finish; down
        worldtree report --config hall.toml --out report.html
    "#;
    let printed = with_a_visitor(&hall, &[], script);
    let minutes = printed
        .lines()
        .map(|it| (it.parse::<f64>().unwrap() / 60.0).round());
    assert_eq!(Vec::from_iter(minutes), [1440.0, 1500.0, 1500.0]);
    let page = hall.read("report.html");
    assert!(
        page.contains("not running for 25 hours") && page.contains("<b>1970-01-01.csv</b>"),
        "{page}"
    );
}

#[test]
fn a_drum_keeps_its_figures_when_its_neighbour_is_taken_out_of_the_file() {
    let hall = Hall::new();
    let script = r#"
        settings 'stations = [{ at = [-7, -6] }, { at = [0, -6] }, { at = [7, -6] }]'
        show --no-window --config hall.toml; hit 2; hit 3; hit 3
        settings 'stations = [{ at = [-7, -6] }, { at = [7, -6] }]'; await traced '"applied":true'
        await grep -q 'id = 3' hall.toml; hit 2; finish
        show --no-window --config hall.toml; hit 2; finish; counts data/worldtree
        worldtree report --config hall.toml --out report.html
    "#;
    assert_eq!(with_a_visitor(&hall, &[], script), "1,0,0\n2,1,1\n3,2,4\n");
    let page = hall.read("report.html");
    assert!(
        page.contains("<title>2: 2</title>") && page.contains("<title>was 2: 1</title>"),
        "{page}"
    );
}

#[test]
fn waiting_counts_details_a_mute_and_earlier_settings_are_all_found_again() {
    let hall = Hall::new();
    // The files are named after the config's path, and the mute ends with its day.
    let script = format!(
        r#"mount -t tmpfs none /mnt; cp -r {}/. /mnt
        export XDG_DATA_HOME=/mnt/data TZ=UTC; records=/mnt/data/worldtree
        for _ in 1 2; do
          FAKETIME='@2027-01-02 13:30:00' DONT_FAKE_MONOTONIC=1 LD_PRELOAD=$(ls /usr/lib/*/faketime/libfaketimeMT.so.1) \
            show --no-window --config /mnt/hall.toml; await traced '"muted":true'; finish
        done
        head -3 $records/statistics/2027-01-02.csv | tail -2; cp $records/details/2027-01-02.json details.json
        grep -h people $records/earlier-settings/*/*; ls $records/earlier-settings | wc -l"#,
        repository("tests/stored/ec0571f").display()
    );
    assert_eq!(
        hall.script(&["with-mounts.sh"], &script),
        "2027-01-02,1,1,2.0,5,0,0,0,0\n2027-01-02,2,1,1.0,3,0,0,0,0\ncrowd.people = 3\ncrowd.people = 4\n1\n"
    );
    let details: serde_json::Value = serde_json::from_str(&hall.read("details.json")).unwrap();
    assert_eq!(details["visits_by_hour"][13], 2);
    assert_eq!(details["visits_by_length"][0], 2);
    assert!(details["faulty_seconds"].as_f64() >= Some(8.0), "{details}");
}
