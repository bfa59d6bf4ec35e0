//! The set-up screen, worked with a real mouse as a technician would.

use crate::rig::film::Frame;
use crate::rig::{Hall, free_port, midi_file};

const OPEN: &str = r#"
set_up() { open --kiosk --config hall.toml "$@" 2> messages; await has_size 1024x768; unlock; }
openings() { grep -c 'screen is open' messages || true; }
has_opened() { [ "$(openings)" -gt $1 ]; }
unlock() { local before=$(openings); keys ctrl+alt+shift+s; xdotool type "$(cat data/worldtree/kiosk-pin)"
           xdotool key Return; await has_opened $before; drawn 8; }
page() { click 100 $((100 + 21 * $1)); }
keys() { xdotool key "$@"; drawn 8; }
enter() { xdotool key ctrl+a; xdotool type -- "$1"; keys Return; }
saved() { await grep -q -- "$1" hall.toml; }
is_open() { ! grep -q 'screen is closed' messages; }
STATUS=0 PICTURE=1 STATIONS=2 PADS=3 MICROPHONES=4 SOUND=5 TIMING=6 MUSIC=7 LIFE=8 WORDS=9 HOURS=10 STAFF=11 EARLIER=12
PRESETS=13 ALERTS=14 TOURING=15
"#;
const START: &str = "# Hall 3\n[picture]\nquality = \"lowest\" # an old computer\n";

/// Runs the script, and returns the settings that a restart would find.
fn saved_by(hall: &Hall, script: &str) -> toml::Table {
    hall.write("hall.toml", START);
    hall.on_screen(&["with-x.sh", "with-pulse.sh"], &[OPEN, script].concat());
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
        page $SOUND; drag 245 142 193 142
        page $STATIONS; drag 146 661 76 661
        page $PICTURE; click 174 142; drag 1002 746 900 669; keys shift+Up
        page $HOURS; click 220 176; click 650 164; enter 5:30pm
        saved 17:30; keys Escape; finish
        "#,
    );
    let number = |value: &toml::Value| value.as_float().unwrap();
    assert!(
        (0.15..0.35).contains(&number(&saved["sound"]["volume"])),
        "{saved}"
    );
    assert!(
        (number(&saved["stations"][0]["at"][0]) + 12.5).abs() <= 0.05,
        "{saved}"
    );
    assert_eq!(saved["picture"]["calm"].as_bool(), Some(true));
    assert!(
        (number(&saved["picture"]["keystone"][2][0]) - 0.9).abs() < 0.005,
        "{saved}"
    );
    assert!(
        (number(&saved["picture"]["keystone"][2][1]) - 0.874).abs() < 0.005,
        "{saved}"
    );
    assert_eq!(saved["picture"]["frame_on"][0][0].as_float(), Some(-10.5));
    assert_eq!(saved["hours"]["open"][0]["to"].as_str(), Some("17:30"));
}

#[test]
fn a_text_field_takes_shortcuts_and_dead_keys_and_only_it_keeps_keys_from_the_drums() {
    let hall = Hall::new();
    let saved = saved_by(
        &hall,
        r#"
        setxkbmap de; set_up; page $WORDS; keys Tab a; click 400 163
        xdotool type old; xdotool keydown ctrl key a keyup ctrl; xdotool type drum
        keys ctrl+a ctrl+c End; keys ctrl+v; keys dead_acute e dead_grave A at Tab; xdotool type dash
        saved dash; keys Escape; is_open; keys l; finish
        "#,
    );
    assert_eq!(
        saved["picture"]["caption"].to_string(),
        r#"["drumdruméÀ@", "dash"]"#
    );
    assert_eq!(
        hall.trace("trace.jsonl").strokes(),
        [[1, 36, 100], [4, 48, 100]]
    );
}

#[test]
fn a_pad_is_learned_for_another_station_and_its_latency_is_found_by_tapping() {
    let hall = Hall::new();
    steady_pad(&hall);
    let saved = saved_by(
        &hall,
        r#"
        set_up --play pad.mid; traced '"station":2,"note"'
        page $PADS; click 209 100; later 2; click 184 100; await traced '"station":1,"note"'
        await grep -q pad.mid hall.toml; sed -i '0,/latency_ms = 0.0/s//latency_ms = 0.5/' hall.toml; later 2
        page $TIMING; click 228 147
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
        set_up; page $MICROPHONES; click 172 121; await traced '"connected":true,"kind":"microphone"'
        later 2; click 663 121; later 7; paplay -d mic hit.wav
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
        page $STATIONS; click 205 121; saved -5.0; click 780 210
        page $MICROPHONES; drag 480 100 500 100; saved 'channel = 2'; drag 480 100 440 100
        page $STATIONS; point 780 210; xdotool click --repeat 2 --delay 200 1
        later 1; xdotool key Escape; later 1; finish
        "#,
    );
    let text = hall.read("hall.toml");
    let left =
        THREE_STATIONS.replace("\n# middle\n[[stations]]\nat = [0, -6]\n", "id = 1\n") + "id = 3\n";
    assert_eq!(
        text.replace(' ', ""),
        format!("{START}{left}").replace(' ', "")
    );
}

#[test]
fn neither_a_refused_value_nor_a_missing_file_costs_any_other_setting() {
    let hall = Hall::new();
    let saved = saved_by(
        &hall,
        r#"
        set_up; rm hall.toml; await traced '"applied":false'
        page $STATIONS; drag 146 661 380 661; import -window root png24:refused.png
        page $PICTURE; click 174 142; xdotool key Escape; later 1; finish
        "#,
    );
    assert_eq!(saved["stations"][0]["at"][0].as_float(), Some(-10.5));
    let round_the_drum = Frame::read(&hall.path("refused.png")).part(0.1..0.19, 0.8..0.92);
    assert!(
        round_the_drum
            .iter()
            .filter(|it| **it == [255, 140, 120])
            .count()
            > 100
    );
    assert_eq!(saved["picture"]["calm"].as_bool(), Some(true));
}

#[test]
fn drums_and_a_test_tone_are_heard_and_a_drum_that_cannot_be_played_is_not_saved() {
    let hall = Hall::new();
    let saved = saved_by(
        &hall,
        r#"
        mkdir drums; sox -n drums/gong.wav synth 0.3 sine 3000; echo junk > drums/spoilt.wav
        set_up; page $SOUND; click 298 235; keys Escape; is_open; click 298 256; click 258 323; saved djembe
        click 298 235; click 258 491; later 2; click 298 235; click 258 470; saved gong
        parec -d spk.monitor --raw --format=s16le --rate=48000 --channels=1 --latency-msec=50 > heard.s16 & recorder=$!
        is_heard() { click $1 $2; later 2; sox -r 48000 heard.s16 -n sinc $3 stat 2>&1 | grep -q 'Maximum amp.* 0\.[1-9]'; }
        await is_heard 407 235 2000-4000; await is_heard 240 121 '-t 20 640-680'; kill $recorder; finish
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
        set_up; page $STAFF; click 198 100; await traced '"muted":true'
        click 238 172; xdotool type secret; later 1; grep -q secre hall.toml && exit 1
        xdotool key Return; await grep -q secret hall.toml
        click 248 221; await grep -q out_of_play hall.toml; finish
        "#,
    );
    assert_eq!(saved["stations"][0]["out_of_play"].as_bool(), Some(true));
}

#[test]
fn a_table_is_laid_out_and_undone_and_a_broken_file_gives_way_to_earlier_settings() {
    let hall = Hall::new();
    let saved = saved_by(
        &hall,
        r#"
        set_up; page $LIFE; click 172 261; saved 'enabled = false'
        page $STATIONS; click 221 100; saved '"table"'; cp hall.toml table.toml; later 2
        keys Escape; unlock; keys ctrl+z; saved '"wall"'; later 2; echo 'calm = = true' >> hall.toml; await traced '"applied":false'
        page $EARLIER; click 192 139; await cmp -s hall.toml table.toml; later 1; finish
        "#,
    );
    assert_eq!(saved["guide"]["enabled"].as_bool(), Some(false));
    assert_eq!(saved["stations"][1]["at"].to_string(), "[-10.5, 0.0]");
    assert_eq!(saved["stations"][1]["keys"].to_string(), r#"["D", "F"]"#);
    assert!(hall.read("hall.1.toml").ends_with("calm = = true\n"));
}

#[test]
fn a_track_and_a_logo_are_chosen_and_saved_by_their_near_names() {
    let hall = Hall::new();
    let saved = saved_by(
        &hall,
        r#"
        sox -n tune.wav synth 0.1 sine 200 fade l 0 0.1 0.1 pad 0 0.4 repeat 15; convert -size 30x20 xc:lime crest.png; echo junk > torn.png
        set_up; page $MUSIC; click 300 193; click 260 239; saved tune.wav
        drawn 30; click 378 231; saved 'bpm = 240'; drawn 30; click 325 273; await eval '! grep -q bpm hall.toml'
        page $WORDS; click 550 100; enter torn.png; click 550 100; enter crest.png; saved crest; finish
        "#,
    );
    let text = hall.read("hall.toml");
    assert!(
        text.contains("track = \"tune.wav\"") && text.contains("logo = \"crest.png\""),
        "{text}"
    );
    assert_eq!(saved["music"]["source"].as_str(), Some("track"));
}

#[test]
fn a_kiosk_asks_for_its_pin_slows_guesses_and_tells_it_to_nobody() {
    let hall = Hall::new();
    let printed = hall.on_screen(&["with-x.sh"], &[OPEN, r#"
        echo 'kiosk.pin = "asdf2468"' > hall.toml; open --kiosk --config hall.toml 2> messages
        guess() { xdotool type $1; xdotool key Return; }
        opened() { later 1; openings; }
        keys ctrl+alt+shift+s; for wrong in 1111 2222 3333; do guess $wrong; done; guess asdf2468; opened
        keys Escape; keys l; later 2; keys ctrl+alt+shift+s; guess asdf2468; opened; finish
        worldtree check --config hall.toml >> messages; cat trace.jsonl data/worldtree/logs/* >> messages
        echo 'kiosk.pin = 02468' > slip.toml; worldtree check --config slip.toml 2>> messages || true
    "#].concat());
    assert_eq!(printed, "0\n1\n");
    assert_eq!(hall.trace("trace.jsonl").strokes(), [[4, 48, 100]]);
    assert!(!hall.read("messages").contains("2468\""));
}

#[test]
fn a_date_is_saved_only_once_it_has_been_typed_and_reads() {
    let saved = saved_by(
        &Hall::new(),
        r#"
        set_up; page $HOURS; click 200 222; later 2; enter 1/2/2031; later 2; grep -q exceptions hall.toml && exit 1
        click 300 222; enter '24. Dec'; saved '24 Dec'; finish
        "#,
    );
    assert_eq!(
        saved["hours"]["exceptions"].to_string(),
        r#"[{ date = "24 Dec" }]"#
    );
}

#[test]
fn a_preset_is_made_an_alert_is_tried_and_a_touring_copy_goes_out_and_comes_back() {
    let (hall, web) = (Hall::new(), free_port());
    hall.write("hall.toml", START);
    let script = format!("{OPEN}WEB={web} TO={}", free_port())
        + r#"
        printf '[web]\nenabled = true\nlisten = "127.0.0.1:%s"\n' $WEB >> hall.toml; export HOME=$PWD; mkdir Desktop
        timeout 200 python3 -u -m http.server -b 127.0.0.1 $TO > received 2>&1 & receiver=$!
        set_up; page $STAFF; later 1; shot staff; zbarimg -q --nodbus --raw staff.png > code
        page $PRESETS; click 230 100; click 218 189; saved '"10:00"'
        page $ALERTS; click 480 137; enter http://127.0.0.1:$TO/topic; saved topic
        click 199 219; await grep -q 'POST /topic' received; kill $receiver
        page $TOURING; later 2; click 200 178; await compgen -G 'Desktop/*.zip'
        page $PRESETS; click 400 100; saved Evening
        page $TOURING; later 3; click 200 205; click 260 226; await eval '! grep -q Evening hall.toml'; later 1; finish
        "#;
    hall.on_screen(&["with-x.sh", "with-pulse.sh"], &script);
    assert_eq!(hall.read("code"), format!("http://127.0.0.1:{web}/\n"));
    let saved: toml::Table = hall.read("hall.toml").parse().unwrap();
    let preset = &saved["presets"][0];
    assert_eq!(preset["name"].as_str(), Some("Quiet hour"));
    assert_eq!(preset["when"][0]["to"].as_str(), Some("11:00"));
    assert!(saved["alerts"]["url"].as_str().unwrap().ends_with("/topic"));
}
