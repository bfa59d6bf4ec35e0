//! Microphones, through the real program and a real sound server.

use crate::offline::onsets::labels;
use crate::rig::{Hall, Trace, data, midi_file};

const PULSE: &[&str] = &["with-pulse.sh"];

/// Four stations, of which the third has a microphone. `second` goes into the second's table.
fn hall_with(second: &str, more: &str) -> Hall {
    let hall = Hall::new();
    let config = format!(
        "stations = [{{ at = [-10.5, -6] }}, {{ at = [-3.5, -6]{second} }}, \
         {{ at = [3.5, -6], mic = {{ channel = 1 }} }}, {{ at = [10.5, -6] }}]\n\
         [attract]\nafter_seconds = 0\n[crowd]\npeople = 0\n{more}"
    );
    hall.write("show.toml", config);
    hall
}

/// Shell functions on top of the rig's own.
const SOUND: &str = r#"
drums() { echo "$("$RIGS/../data.sh")/onsets/$1.flac"; }
connected() { [ "$(grep '"device"' trace.jsonl | grep "$1" | grep -c true)" -ge "${2:-1}" ]; }
listening() { show --no-window --config show.toml "$@" 2>log; await connected microphone; await connected speakers; }
loudness() { sox -t f32 -r 48000 -c 1 "$1" -n stats 2>&1 | awk '/Pk lev dB/ { print $4 }'; }
"#;

fn heard_at(trace: &Trace, station: u64) -> Vec<f64> {
    let strokes = trace.events("stroke").into_iter();
    let heard = strokes.filter(|line| line["source"] == "mic" && line["station"] == station);
    heard.map(|line| line["t"].as_f64().unwrap()).collect()
}

/// The most that a list in the status lines ever held for a station.
fn most(trace: &Trace, list: &str, station: usize) -> f64 {
    let values = trace
        .events("status")
        .into_iter()
        .map(|line| line[list][station - 1].as_f64().unwrap());
    values.fold(0.0, f64::max)
}

#[test]
#[ignore = "reads outside data"]
fn a_real_drum_at_a_microphone_brings_birds_to_its_station_and_not_to_its_neighbour() {
    // The band plays, and falls in with the drummer.
    let hall = hall_with(", mic = { channel = 2 }", "");
    // The neighbour's microphone, on the second channel, hears the drum 8 ms later and 12 dB down.
    let script = r#"
        sox $(drums mdb_rockabilly) drum.wav trim 0 20 remix 1 1v0.25 delay 0 0.008
        listening; later 2; paplay -d mic drum.wav; later 1; finish"#;
    hall.script(PULSE, &format!("{SOUND}{script}"));
    let trace = hall.trace("trace.jsonl");
    let (heard, played) = (
        heard_at(&trace, 3).len(),
        labels("mdb_rockabilly", 20.0).len(),
    );
    assert!(
        (played - 3..=played + 3).contains(&heard),
        "{heard} of {played}"
    );
    assert_eq!(heard_at(&trace, 2), [0.0; 0]);
    assert!(most(&trace, "ratings", 3) > 0.5 && most(&trace, "circling", 3) >= 3.0);
    assert_eq!(most(&trace, "circling", 2), 0.0);
}

/// Feeds the speakers into the microphone, late and reverberant, and keeps a copy in `echo.raw`.
const LOOP: &str = r#"
RAW="--raw --format=float32le --rate=48000 --channels=1"
mkfifo speakers
parec -d spk.monitor $RAW --latency-msec=20 >speakers & TAP=$!
sox -q --buffer 1024 -t f32 -r 48000 -c 1 speakers -t f32 - reverb 50 delay 0.03 vol $LOOP_GAIN |
    tee echo.raw | pacat -d mic $RAW --latency-msec=150 &
"#;

#[test]
#[ignore = "reads outside data"]
fn with_the_speakers_fed_into_the_microphone_the_sky_stays_empty() {
    // The worst music there is: the very drumming that brings birds in the test above.
    let track = data("onsets/mdb_rockabilly.flac");
    let hall = hall_with(
        "",
        &format!("[music]\nsource = 'track'\nbpm = 110\ntrack = {track:?}\n"),
    );
    let script = "listening; later 25; finish; kill $TAP; wait; loudness echo.raw";
    let peak_dbfs = hall.script(PULSE, &format!("{SOUND}LOOP_GAIN=2{LOOP}{script}"));
    assert!(
        peak_dbfs.trim().parse::<f32>().unwrap() > -25.0,
        "{peak_dbfs}"
    );
    let trace = hall.trace("trace.jsonl");
    assert_eq!(heard_at(&trace, 3), [0.0; 0]);
    assert!(
        trace
            .numbers("status", "birds")
            .iter()
            .all(|birds| *birds == 0.0)
    );
}

#[test]
fn the_guide_s_taps_are_no_strokes_at_the_microphone_that_it_answers() {
    for music in ["", "[music]\nsource = 'none'\n"] {
        let hall = hall_with("", music);
        let script = r#"
            sox -n -r 48000 tap.wav synth 0.15 pinknoise fade l 0 0.15 0.15 norm -3 pad 0 0.3 repeat 3
            listening; later 4; paplay -d mic tap.wav; await traced '"call"' 4; later 4; finish
            kill $TAP; wait; loudness echo.raw"#;
        let peak_dbfs = hall.script(PULSE, &format!("{SOUND}LOOP_GAIN=2{LOOP}{script}"));
        assert!(
            peak_dbfs.trim().parse::<f32>().unwrap() > -20.0,
            "{peak_dbfs}"
        );
        let trace = hall.trace("trace.jsonl");
        assert_eq!(heard_at(&trace, 3).len(), 4, "{music}");
        assert!(trace.events("answer").is_empty());
    }
}

#[test]
#[ignore = "reads outside data"]
fn a_real_drum_is_heard_over_the_band_and_a_pad_coming_back_from_the_speakers() {
    let hall = hall_with("", "");
    hall.write(
        "pad.mid",
        midi_file((0..400).map(|beat| {
            (
                0.3125 * f64::from(beat),
                [36, 42, 38, 42][beat as usize % 4],
                110,
            )
        })),
    );
    let script = r#"
        sox $(drums mdb_80srock) drum.wav trim 0 10 norm -3
        listening --play 1=pad.mid; later 15; count '"mic"'; paplay -d mic drum.wav; later 1; finish
        kill $TAP; wait; loudness echo.raw"#;
    let printed = hall.script(PULSE, &format!("{SOUND}LOOP_GAIN=0.4{LOOP}{script}"));
    let figures: Vec<f32> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert!(
        figures[0] == 0.0 && figures[1] > -25.0,
        "false strokes and the echo's peak: {figures:?}"
    );
    let (heard, played) = (
        heard_at(&hall.trace("trace.jsonl"), 3).len(),
        labels("mdb_80srock", 10.0).len(),
    );
    assert!(heard.abs_diff(played) <= 2, "{heard} of {played}");
}

#[test]
#[ignore = "reads outside data"]
fn microphone_and_speakers_work_again_after_the_sound_server_restarts_and_nothing_leaks() {
    let hall = hall_with("", "");
    let script = r#"
        mapfile -d '' SERVER </proc/$PULSE_PID/cmdline
        trap 'kill $PULSE_PID; [ -z "$SHOW" ] || kill -9 $SHOW' EXIT
        usual() { for _ in $(seq 9); do ls /proc/$SHOW/$1 | wc -l; sleep .15; done | sort -n | sed -n 5p; }
        sounded() { loudness out.raw | awk '/[0-9]/ && $1 > -50 { ok = 1 } END { exit !ok }'; }
        held() { usual task; usual fd; }
        sox $(drums mdb_80srock) drum.wav trim 0 5
        listening; later 1; held
        for round in 2 3 4; do
            kill -9 $PULSE_PID
            await traced '"connected":false' $((2 * round - 2)); later 1
            HOME=$PWD "${SERVER[@]}" -F defaults.pa >/dev/null 2>&1 & PULSE_PID=$!
            await connected microphone $round; await connected speakers $round
        done
        later 2; held
        parec -d spk.monitor --raw --format=float32le --rate=48000 --channels=1 --latency-msec=50 >out.raw & TAP=$!
        paplay -d mic drum.wav; later 1; await sounded; kill $TAP; finish; loudness out.raw"#;
    hall.write(
        "defaults.pa",
        "set-default-source mic.monitor\nset-default-sink spk\n",
    );
    let printed = hall.script(PULSE, &format!("{SOUND}{script}"));
    let figures: Vec<f32> = printed.lines().map(|line| line.parse().unwrap()).collect();
    let [threads, files, threads_after, files_after, peak_dbfs] = figures[..] else {
        panic!("{printed}")
    };
    // A leak would show once in each of the three rounds.
    assert!(
        threads_after < threads + 3.0 && files_after < files + 3.0,
        "{printed}"
    );
    assert!(peak_dbfs > -50.0, "the speakers' peak: {peak_dbfs}");
    let (heard, played) = (
        heard_at(&hall.trace("trace.jsonl"), 3).len(),
        labels("mdb_80srock", 5.0).len(),
    );
    assert!(heard.abs_diff(played) <= 1, "{heard} of {played}");
    assert!(
        hall.read("log").lines().count() < 40,
        "{}",
        hall.read("log")
    );
}

#[test]
fn a_missing_a_silent_and_a_clipping_microphone_each_get_one_plain_message() {
    let hall = hall_with(", mic = { device = 'Nonesuch' }", "");
    let script = r#"
        sox -R -V1 -n -r 48000 -b 16 loud.wav synth 0.2 whitenoise gain 20 pad 0 0.3 repeat 7
        listening; await grep -q 'is silent' log; paplay -d mic loud.wav; later 1; finish"#;
    hall.script(PULSE, &format!("{SOUND}{script}"));
    let log = hall.read("log");
    for message in [
        "\"Nonesuch\": no device has that name",
        "3's microphone \"default\" is silent",
        "is clipping",
    ] {
        assert_eq!(log.matches(message).count(), 1, "{message} in {log}");
    }
}

#[test]
fn the_show_s_own_drums_are_no_strokes_through_the_sound_server_s_loop() {
    let hall = hall_with("", "[sound]\nvolume = 0.3\nbuffer_frames = 512\n");
    let groove = |eighth: u32| {
        (
            3.0 + f64::from(eighth) * 0.3,
            [36, 42, 38, 42][eighth as usize % 4],
            100,
        )
    };
    hall.write("pad.mid", midi_file((0..30).map(groove)));
    let script = r#"
        pactl load-module module-loopback source=spk.monitor sink=mic latency_msec=40 adjust_time=0 >/dev/null
        parec -d mic.monitor --raw --format=float32le --rate=48000 --channels=1 >echo.raw & TAP=$!
        listening --play 1=pad.mid; later 13; finish; kill $TAP; wait; loudness echo.raw"#;
    let peak_dbfs = hall.script(PULSE, &format!("{SOUND}{script}"));
    assert!(
        peak_dbfs.trim().parse::<f32>().unwrap() > -30.0,
        "{peak_dbfs}"
    );
    assert_eq!(heard_at(&hall.trace("trace.jsonl"), 3), [0.0; 0]);
}
