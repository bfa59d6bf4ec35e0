//! What the real program plays on the speakers of the PulseAudio rig.

use crate::offline::sound::{NO_MUSIC, onsets, peak, rms_db, sides};
use crate::rig::{Hall, midi_file};

/// Left and right of what `parec` recorded.
fn recorded(hall: &Hall, name: &str) -> [Vec<f32>; 2] {
    let bytes = std::fs::read(hall.path(name)).unwrap();
    let samples = bytes.as_chunks().0.iter().map(|it| i16::from_le_bytes(*it));
    sides(&samples.collect::<Vec<_>>())
}

#[test]
fn with_no_sound_card_the_show_says_so_once_and_the_beat_runs_on() {
    let hall = Hall::new();
    hall.script(&[], "show --no-window 2>log; later 3; finish");
    let log = hall.read("log");
    let about_sound = |line: &&str| line.contains("speakers") || line.contains("ALSA lib");
    assert_eq!(log.lines().filter(about_sound).count(), 1, "{log}");
    assert_eq!(
        hall.trace("trace.jsonl").numbers("status", "bpm").last(),
        Some(&96.0)
    );
}

/// `listen FILE` records the speakers for two seconds. `losses` and `returns` wait for their count.
const LISTENING: &str = r#"
listen() {
  parec -d spk.monitor --raw --format=s16le --rate=48000 --channels=2 --latency-msec=20 |
    head -c $((48000 * 4 * 2)) > "$1"
}
speakers() { [ "$(grep '"speakers"' trace.jsonl | grep -c "\"connected\":$1")" -ge "$2" ]; }
returns() { await speakers true "$1"; }
losses() { await speakers false "$1"; }
"#;

/// Taps on the leftmost drum for ten minutes, with no music and a buffer that a busy machine holds.
fn tapping_hall() -> Hall {
    let hall = Hall::new();
    let taps = (0..2400).map(|tap| (f64::from(tap) / 4.0, 37, 110));
    hall.write("taps.mid", midi_file(taps));
    hall.write(
        "show.toml",
        format!("stations = [{{ at = [-9, -6], drum = 'kit' }}, {{ at = [9, -6] }}]\n{NO_MUSIC}[sound]\nbuffer_frames = 2048\n"),
    );
    hall
}

fn assert_taps_on_the_left(hall: &Hall, recording: &str) {
    let [left, right] = recorded(hall, recording);
    let heard = onsets(&left, 0.05);
    assert!((6..=9).contains(&heard.len()), "{recording}: {heard:?}");
    assert!(rms_db(&left) > rms_db(&right) + 6.0);
}

#[test]
fn strokes_are_heard_on_the_speakers_and_a_new_volume_needs_no_new_stream() {
    let hall = tapping_hall();
    let script = r#"
        show --no-window --config show.toml --play 1=taps.mid
        returns 1; listen loud.raw
        pactl list short sink-inputs | cut -f1 > before
        echo 'volume = 0.2' >> show.toml
        await traced '"applied":true'; later 2; listen soft.raw
        pactl list short sink-inputs | cut -f1 > after
        finish"#;
    hall.script(&["with-pulse.sh"], &format!("{LISTENING}{script}"));
    assert_taps_on_the_left(&hall, "loud.raw");
    let [loud, soft] = ["loud.raw", "soft.raw"].map(|it| peak(&recorded(&hall, it)[0]));
    assert!((0.17..0.35).contains(&(soft / loud)), "{soft} after {loud}");
    assert_eq!(hall.read("before").lines().count(), 1);
    assert_eq!(hall.read("before"), hall.read("after"));
}

#[test]
fn speakers_that_come_late_vanish_and_return_play_again_and_leak_nothing() {
    let hall = tapping_hall();
    let script = r#"
        mapfile -d '' server < /proc/$PULSE_PID/cmdline
        answers() { pactl info >/dev/null 2>&1; }
        is_down() { ! answers; }
        up() { HOME=$PWD "${server[@]}" >/dev/null 2>&1 & PULSE_PID=$!; await answers; }
        down() { kill -9 $PULSE_PID; await is_down; }
        held() { echo "$(ls /proc/$SHOW/task | wc -l) threads, $(ls /proc/$SHOW/fd | wc -l) files"; }
        trap 'kill -9 $SHOW $PULSE_PID 2>/dev/null || true' EXIT
        down
        show --no-window --config show.toml --play 1=taps.mid 2>log
        later 1; up; returns 1; listen first.raw; held > before
        for round in $(seq 8); do
          down; losses $round; up; returns $((round + 1))
        done
        kill -STOP $PULSE_PID; losses 9; kill -CONT $PULSE_PID; returns 10
        listen last.raw; held > after
        finish"#;
    hall.script(&["with-pulse.sh"], &format!("{LISTENING}{script}"));
    assert_taps_on_the_left(&hall, "first.raw");
    assert_taps_on_the_left(&hall, "last.raw");
    assert_eq!(hall.read("before"), hall.read("after"));
    let log = hall.read("log");
    assert!(log.lines().count() < 50, "{log}");
}

#[test]
fn a_silent_microphone_and_a_speaker_that_the_card_lacks_fail_the_doctor_and_are_logged() {
    let script = r#"
        station() { echo "stations = { at = [0, -6], mic = {}, speaker = $1 }" > hall.toml; }
        examine() { worldtree doctor --config hall.toml | grep -E 'audio out|microphone' | cut -c-16; }
        station 5; examine
        show --no-window --config hall.toml 2> messages
        await grep -q 'is silent' messages; await grep -q 'has 2 channels' messages; finish
        sox -n -r 48000 room.wav synth 60 pinknoise gain -60; paplay -d mic room.wav & room=$!
        station 2; examine; kill $room
    "#;
    assert_eq!(
        Hall::new().script(&["with-pulse.sh"], script),
        "FAIL  audio out \nFAIL  microphone\nok    audio out \nok    microphone\n"
    );
}
