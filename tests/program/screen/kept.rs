//! What the show keeps for its venue outlasts accidents in the window too.

use crate::rig::{Hall, Trace, VISITOR, free_port, midi_file};

fn with_a_visitor(hall: &Hall, script: &str) -> String {
    let port = free_port();
    hall.on_screen(&["with-x.sh"], &format!("PORT={port}{VISITOR}{script}"))
}

#[test]
fn only_visitors_are_counted_and_their_visit_goes_on_through_an_edit() {
    let hall = Hall::new();
    hall.write("a.mid", midi_file([(0.1, 38, 90)]));
    let script = r#"
        settings 'picture.quality = "lowest"'; open --config hall.toml --play 2=a.mid
        hit 1; settings 'picture.quality = "lowest"' 'stations = [{ at = [0, -6], keys = "A" }, { at = [6, -6] }]'
        await traced '"applied":true'; hit 1
        xdotool key ctrl+alt+shift+s a a Escape; await traced '"source":"key"' 2
        later 1; xdotool key a; await traced '"source":"key"' 3
        finish; counts data/worldtree
    "#;
    assert_eq!(with_a_visitor(&hall, script), "1,1,3\n2,0,0\n");
}

#[test]
fn when_the_display_goes_away_the_show_ends_cleanly_and_is_not_called_a_crash() {
    let hall = Hall::new();
    let script = r#"
        settings; open --config hall.toml --record day.mid; hit 1; hit 1
        kill $X_PID; wait $SHOW && exit 1; SHOW=
        worldtree --no-window --quit-after 0.1; counts data/worldtree | head -1
    "#;
    assert_eq!(with_a_visitor(&hall, script), "1,1,2\n");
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
fn a_first_start_does_without_a_logo_or_track_that_has_moved_and_takes_it_when_it_is_back() {
    let hall = Hall::new();
    hall.write(
        "hall.toml",
        "picture.logo = 'logo.png'\nmusic.track = 'song.wav'\ncrowd.people = 3",
    );
    let script = r#"
        names() { grep -q $1 data/worldtree/state/*-faults.json; }
        open --setup --config hall.toml; await names logo.png; await names song.wav
        sed -i 's/= 3/= 5/' hall.toml; await traced '"people":5'; names logo.png
        worldtree report --config hall.toml --out report.html
        convert -size 8x8 xc:red logo.png; is_back() { ! names logo.png; }; await is_back; names song.wav; finish
        echo 'crowd = = 3' > broken.toml; worldtree --config broken.toml && exit 1
        grep -c 'broken.toml: line 1' data/worldtree/logs/*
    "#;
    assert_eq!(with_a_visitor(&hall, script), "1\n");
    assert!(!hall.read("trace.jsonl").contains("\"applied\":false"));
}
