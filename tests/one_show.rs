//! Live and offline are one show, and the live one never waits for its picture.

mod rig;

use rig::{Hall, SCREEN, Trace, free_port, midi_file};
use serde_json::Value;

const SHOW: &str = "attract.after_seconds = 1\nflock.birds = 200\nmusic.bpm = 96\n";
/// By then the crowd is drumming.
const VISIT_BEGINS_S: f64 = 20.0;

/// A rock beat at 112, for 16 s.
fn performance() -> Vec<u8> {
    let eighth = |n: u8| {
        let note = [36, 42, 38, 42][usize::from(n % 4)];
        (
            VISIT_BEGINS_S + 0.005 + f64::from(n) * 30.0 / 112.0,
            note,
            100 - 30 * (n % 2),
        )
    };
    midi_file((0..60).map(eighth))
}

/// Every stroke, the crowd's too, and every step of a visit to a prop, until the visitor comes.
fn before_the_visit(trace: &Trace) -> Vec<String> {
    let told = trace.0.iter().filter(|line| {
        line["t"].as_f64() < Some(VISIT_BEGINS_S)
            && (line["event"] == "stroke" || line["event"] == "visit")
    });
    let fields = [
        "event", "station", "note", "velocity", "source", "person", "prop", "step",
    ];
    told.map(|line| {
        format!(
            "{:.2} {:?}",
            line["t"].as_f64().unwrap(),
            fields.map(|field| &line[field])
        )
    })
    .collect()
}

#[test]
fn one_performance_tells_the_same_story_live_and_offline() {
    let hall = Hall::new();
    hall.write("show.toml", SHOW);
    hall.write("take.mid", performance());
    let run = |mode: &[&str]| {
        let same = [
            "--config",
            "show.toml",
            "--seed",
            "1",
            "--play",
            "take.mid",
            "--trace",
            "-",
        ];
        Trace::of(&hall.run(&[mode, &same].concat()))
    };
    let offline = run(&["simulate", "--seconds", "46"]);
    let live = run(&["--no-window", "--quit-after", "46.1"]);

    let prelude = before_the_visit(&offline);
    assert!(
        prelude.iter().any(|line| line.contains("crowd")),
        "{prelude:?}"
    );
    assert_eq!(before_the_visit(&live), prelude);

    let [live_strokes, offline_strokes] = [&live, &offline].map(|trace| {
        let mut strokes = trace.events("stroke");
        strokes.retain(|line| (VISIT_BEGINS_S..36.0).contains(&line["t"].as_f64().unwrap()));
        strokes
    });
    assert!(offline_strokes.iter().all(|line| line["source"] == "file"));
    assert_eq!((offline_strokes.len(), live_strokes), (60, offline_strokes));

    // The live judge speaks a moment later, and from there on each bird's luck differs.
    let [live, offline] = [&live, &offline].map(|trace| trace.events("status"));
    assert_eq!(live.len(), offline.len());
    for (live, offline) in live.iter().zip(&offline) {
        assert_eq!(live["t"], offline["t"]);
        for (field, allowed) in [
            ("/ratings/1", 0.12),
            ("/bpm", 3.0),
            ("/birds", 30.0),
            ("/circling/1", 30.0),
        ] {
            let value = |line: &Value| line.pointer(field).unwrap().as_f64().unwrap();
            assert!(
                (value(live) - value(offline)).abs() <= allowed,
                "{field}: {live} against {offline}"
            );
        }
    }
    let at_its_height = offline[4 * 36];
    assert!(
        at_its_height["birds"].as_u64() > Some(150) && at_its_height["bpm"].as_f64() > Some(108.0),
        "{at_its_height}"
    );
}

#[test]
fn while_the_display_gives_no_frame_strokes_osc_edits_and_hours_go_on() {
    let (hall, ours, desk) = (Hall::new(), free_port(), free_port());
    hall.write(
        "hall.toml",
        format!("osc = {{ enabled = true, listen = '{ours}', send_to = ['{desk}'] }}\n"),
    );
    let script = format!(
        r#"
        timeout 200 oscdump -L {desk} > heard & desk=$!
        trap 'kill -CONT $X_PID; kill -9 $SHOW $desk 2>/dev/null || true' EXIT
        heard() {{ [ "$(grep -c "$1" heard)" -ge $2 ]; }}
        open --config hall.toml; kill -STOP $X_PID; later 2

        oscsend 127.0.0.1 {ours} /worldtree/hit i 3; await heard 'stroke iii 3' 1
        await heard ratings $(($(grep -c ratings heard) + 10)); await heard beat $(($(grep -c beat heard) + 2))
        echo 'crowd.people = 0' >> hall.toml; await traced '"people":0'
        day=$(LC_ALL=C date -d '3 days' +%a | tr A-Z a-z)
        echo "hours.open = [{{ days = ['$day'], from = '10:00', to = '11:00' }}]" >> hall.toml
        await traced '"open":false'

        count ripple; kill -CONT $X_PID; await traced ripple; finish
        "#
    );
    let ripples_meanwhile = hall.script(&["with-x.sh"], &[SCREEN, &script].concat());
    assert_eq!(ripples_meanwhile, "0\n");
    assert_eq!(hall.trace("trace.jsonl").strokes(), [[3, 38, 100]]);
}
