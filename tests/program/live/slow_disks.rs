//! The show while a file does not open, and which commands open the track at all.

use super::front_desk::at_the_desk;
use crate::rig::Hall;

/// Whoever opens the file waits until this ends, as at a disk that hangs. It notes that one has tried.
const HOLD: &str = r#"
import fcntl, pathlib, signal, sys, time
signal.signal(signal.SIGIO, lambda *_: pathlib.Path("tried").touch())
while True:
    try:
        file = open(sys.argv[1], "rb")
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        break
    except BlockingIOError:
        time.sleep(0.1)
pathlib.Path("held").touch()
time.sleep(40)
"#;

/// `release` fails if the hold has run out by itself.
const HOLDING: &str = r#"
hold() { rm -f held tried; python3 hold.py "$1" > /dev/null 2>&1 & holder=$!; await test -e held; }
release() { kill $holder; wait $holder || true; }
"#;

#[test]
fn strokes_and_controls_go_on_while_the_log_hangs_and_its_lines_come_later() {
    let hall = Hall::new();
    hall.write("hold.py", HOLD);
    let script = r#"
        desk; log=data/worldtree/logs/worldtree_rCURRENT.log; hold $log
        post /mute; await test -e tried; await grep -q 'Muted until' log
        hit 1; post /unmute; hit 2; await traced '"muted":false'
        release; await grep -q 'as usual again' $log; finish; grep -c 'Muted until\|worldtree ends' $log
        "#;
    let printed = at_the_desk(&hall, &[], &[HOLDING, script].concat());
    assert_eq!(printed, "200 200 2\n");
    assert_eq!(hall.trace("trace.jsonl").strokes().len(), 2);
}

#[test]
fn the_track_is_opened_by_no_save_edit_or_report_and_a_new_one_that_hangs_holds_up_no_control() {
    let hall = Hall::new();
    hall.write("hold.py", HOLD);
    hall.write("one.mid", crate::rig::midi_file([(0.0, 38, 90)]));
    let script = r#"
        sox -n a.wav synth 3 sine 220; cp a.wav b.wav
        desk 'music.track = "a.wav"'; hold a.wav
        post '/volume?to=0.5'; await grep -q 'volume = 0.5' hall.toml
        sed -i 's/people = 0/people = 1/' hall.toml; await traced '"applied":true'
        for command in 'report --out r.html' 'score one.mid' devices; do worldtree $command --config hall.toml > /dev/null 2>&1; done
        [ ! -e tried ]; release

        hold b.wav; sed -i 's/a.wav/b.wav/' hall.toml; await test -e tried
        post '/volume?to=0.25'; await healthy '"volume":0.25'; hit 1
        release; await grep -q 'volume = 0.25' hall.toml; finish; grep -c b.wav hall.toml
        "#;
    let printed = at_the_desk(&hall, &[], &[HOLDING, script].concat());
    assert_eq!(printed, "200 200 1\n");
    // The two saves are not read back as edits.
    assert_eq!(hall.trace("trace.jsonl").events("config").len(), 2);
}
