//! The set-up screen, worked with a real mouse as a technician would.

mod rig;

use rig::{Hall, SCREEN, midi_file};

const OPEN: &str = r#"
set_up() { open --kiosk --config hall.toml "$@"; xdotool key ctrl+alt+shift+s; later 2; }
page() { click $1 100; }
STATUS=88 PADS=133 MICROPHONES=198 TIMING=271 SOUND=321 STATIONS=377 PICTURE=435 HOURS=488 STAFF=532
"#;
const START: &str = "# Hall 3\n[picture]\nquality = \"lowest\" # an old computer\n";

/// Runs the script, and returns the settings that a restart would find.
fn saved_by(hall: &Hall, script: &str) -> toml::Table {
    hall.write("hall.toml", START);
    hall.script(
        &["with-x.sh", "with-pulse.sh"],
        &[SCREEN, OPEN, script].concat(),
    );
    let text = hall.read("hall.toml");
    assert!(
        text.contains("# Hall 3\n") && text.contains(" # an old computer\n"),
        "{text}"
    );
    hall.run(&["check", "--config", "hall.toml"])
        .parse()
        .unwrap()
}

fn steady_pad(hall: &Hall) {
    hall.write(
        "pad.mid",
        midi_file((0..400).map(|n| (f64::from(n) * 0.6, 38, 90))),
    );
}

#[test]
fn volume_stations_keystone_and_hours_are_set_with_the_mouse_and_saved() {
    let saved = saved_by(
        &Hall::new(),
        r#"
        set_up
        page $SOUND; drag 147 151 95 151
        page $STATIONS; drag 229 407 172 407
        page $PICTURE; click 76 172; drag 1002 746 900 669
        page $HOURS; click 120 164
        await grep -q 09:00 hall.toml; xdotool key Escape; later 1; finish
        "#,
    );
    let number = |value: &toml::Value| value.as_float().unwrap();
    assert!(
        (0.15..0.35).contains(&number(&saved["sound"]["volume"])),
        "{saved}"
    );
    assert!(
        (number(&saved["stations"][0]["at"][0]) + 14.5).abs() <= 0.25,
        "{saved}"
    );
    assert_eq!(saved["picture"]["calm"].as_bool(), Some(true));
    assert!(
        (number(&saved["picture"]["keystone"][2][0]) - 0.9).abs() < 0.005,
        "{saved}"
    );
    assert_eq!(saved["hours"]["open"][0]["to"].as_str(), Some("18:00"));
}

#[test]
fn shortcuts_in_a_text_field_lose_no_letter_and_add_none() {
    let saved = saved_by(
        &Hall::new(),
        r#"
        set_up; page $PICTURE; click 400 193
        xdotool type old; xdotool keydown ctrl key a keyup ctrl; xdotool type drum
        xdotool key ctrl+a ctrl+c End; later 1; xdotool key ctrl+v; later 1; xdotool type .
        await grep -q 'caption = .*[.]' hall.toml; finish
        "#,
    );
    assert_eq!(saved["picture"]["caption"].as_str(), Some("drumdrum."));
}

#[test]
fn a_pad_is_learned_for_another_station_and_its_latency_is_found_by_tapping() {
    let hall = Hall::new();
    steady_pad(&hall);
    let saved = saved_by(
        &hall,
        r#"
        set_up --play pad.mid; traced '"station":2,"note"'
        page $PADS; click 111 130; later 2; click 86 130; await traced '"station":1,"note"'
        await grep -q pad.mid hall.toml; sed -i '0,/latency_ms = 0.0/s//latency_ms = 0.5/' hall.toml; later 2
        page $TIMING; click 130 177
        is_measured() { ! grep -q 'latency_ms = 0.5' hall.toml; }; await is_measured; finish
        "#,
    );
    let station = &saved["stations"][0];
    assert_eq!(station["midi"][0]["port"].as_str(), Some("pad.mid"));
    assert_eq!(station["midi"][0]["notes"][0].as_integer(), Some(38));
    assert_eq!(station["latency_ms"].as_float().map(f64::fract), Some(0.0));
    assert_eq!(
        saved["music"]["volume"].as_float(),
        Some(0.6),
        "the band is back after the clicks"
    );
}

#[test]
fn a_microphone_is_switched_on_and_calibrated() {
    let saved = saved_by(
        &Hall::new(),
        r#"
        sox -n -r 48000 hit.wav synth 0.2 whitenoise fade l 0 0.2 0.2 gain -6 pad 0 0.4 repeat 19
        set_up; page $MICROPHONES; click 74 151; await traced '"connected":true,"kind":"microphone"'
        later 2; click 565 151; later 10; paplay -d mic hit.wav
        await grep -q gate_dbfs hall.toml; finish
        "#,
    );
    let level = |key: &str| saved["stations"][1]["mic"][key].as_float().unwrap();
    assert!(level("gate_dbfs") < level("stroke_dbfs"), "{saved}");
}

const THREE_STATIONS: &str = "
# door
[[stations]]
at = [-10, -6]
mic = { channel = 1, gate_dbfs = -30.0, stroke_dbfs = -10.0 }

# middle
[[stations]]
at = [0, -6]

# window
[[stations]]
at = [9, -6]
";

#[test]
fn only_the_chosen_station_goes_and_a_nudged_microphone_keeps_its_calibration() {
    let hall = Hall::new();
    hall.write("stations", THREE_STATIONS);
    saved_by(
        &hall,
        r#"
        cat stations >> hall.toml; set_up
        page $STATIONS; click 110 130; await grep -q -- '-5.0' hall.toml; click 231 514
        page $MICROPHONES; drag 382 130 402 130; await grep -q 'channel = 2' hall.toml; drag 382 130 342 130
        page $STATIONS; xdotool mousemove 231 514; later 1; xdotool click --repeat 2 --delay 200 1
        later 1; xdotool key Escape; later 1; finish
        "#,
    );
    let text = hall.read("hall.toml");
    let left = THREE_STATIONS.replace("# middle\n[[stations]]\nat = [0, -6]\n\n", "");
    assert_eq!(
        text.replace(' ', ""),
        format!("{START}{left}").replace(' ', "")
    );
}

#[test]
fn neither_a_refused_value_nor_a_missing_file_costs_any_other_setting() {
    let saved = saved_by(
        &Hall::new(),
        r#"
        set_up; rm hall.toml; await traced '"applied":false'
        page $STATIONS; drag 229 407 327 407
        page $PICTURE; click 76 172; xdotool key Escape; later 1; finish
        "#,
    );
    assert_eq!(saved["stations"][0]["at"][0].as_float(), Some(-10.5));
    assert_eq!(saved["picture"]["calm"].as_bool(), Some(true));
}

#[test]
fn drums_are_chosen_and_heard_and_one_that_cannot_be_played_is_not_saved() {
    let hall = Hall::new();
    let saved = saved_by(
        &hall,
        r#"
        mkdir drums; sox -n drums/gong.wav synth 0.3 sine 3000; echo junk > drums/spoilt.wav
        set_up; page $SOUND; click 200 349; click 160 395; await grep -q djembe hall.toml
        click 200 328; click 160 563; later 2; click 200 328; click 160 542; await grep -q gong hall.toml
        parec -d spk.monitor --raw --format=s16le --rate=48000 --channels=1 --latency-msec=50 > heard.s16 & recorder=$!
        is_heard() { click 309 328; later 2; sox -r 48000 heard.s16 -n sinc 2000-4000 stat 2>&1 | grep -q 'Maximum amp.* 0\.[1-9]'; }
        await is_heard; kill $recorder; finish
        "#,
    );
    assert_eq!(saved["stations"][1]["drum"].as_str(), Some("djembe"));
    assert!(hall.read("hall.toml").contains("drum = \"drums/gong.wav\""));
    let trace = hall.trace("trace.jsonl");
    assert!(trace.strokes().is_empty());
    assert!(
        trace
            .events("config")
            .iter()
            .all(|it| it["applied"] == true)
    );
}

#[test]
fn the_show_is_muted_and_given_a_password_from_the_screen() {
    let hall = Hall::new();
    let saved = saved_by(
        &hall,
        r#"
        set_up; page $STAFF; click 100 130; await traced '"muted":true'
        click 140 202; xdotool type secret; later 1; grep -q secre hall.toml && exit 1
        xdotool key Return; await grep -q secret hall.toml
        click 150 251; await grep -q out_of_play hall.toml; finish
        "#,
    );
    assert_eq!(saved["stations"][0]["out_of_play"].as_bool(), Some(true));
}
