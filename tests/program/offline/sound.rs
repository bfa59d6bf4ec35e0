//! What the real program plays in `simulate --sound`.

use crate::rig::{Hall, PROGRAM, Trace, groove, midi_file, succeeded};

const RATE_HZ: f64 = 48_000.0;
pub const NO_MUSIC: &str = "[music]\nsource = 'none'\n";

/// Left and right of an offline run. The plaza is left empty, which is faster.
fn simulate(hall: &Hall, settings: &str, arguments: &[&str]) -> [Vec<f32>; 2] {
    hall.write("show.toml", format!("[crowd]\npeople = 0\n{settings}"));
    let command = ["simulate", "--config", "show.toml", "--sound", "out.wav"];
    hall.run(&[&command, arguments].concat());
    let mut file = hound::WavReader::open(hall.path("out.wav")).unwrap();
    let samples: Vec<i16> = file.samples().map(Result::unwrap).collect();
    sides(&samples)
}

pub fn sides(interleaved: &[i16]) -> [Vec<f32>; 2] {
    [0, 1].map(|side| {
        let frames = interleaved.chunks_exact(2);
        frames
            .map(|frame| f32::from(frame[side]) / 32_768.0)
            .collect()
    })
}

pub fn peak(sound: &[f32]) -> f32 {
    sound.iter().fold(0.0, |peak, it| it.abs().max(peak))
}

pub fn rms_db(sound: &[f32]) -> f64 {
    let energy: f64 = sound.iter().map(|it| f64::from(*it).powi(2)).sum();
    10.0 * (energy / sound.len() as f64).log10()
}

/// The seconds at which the sound passes `level` after a tenth of a second under it.
pub fn onsets(sound: &[f32], level: f32) -> Vec<f64> {
    let loud = (0..sound.len()).filter(|frame| sound[*frame].abs() > level);
    let mut last = f64::MIN;
    loud.map(|frame| frame as f64 / RATE_HZ)
        .filter(|seconds| seconds - std::mem::replace(&mut last, *seconds) > 0.1)
        .collect()
}

/// The seconds at which the sound above 18 kHz leaps out of its surroundings, as at any step.
fn clicks(sound: &[f32]) -> Vec<f64> {
    let mut treble = sound.to_vec();
    for _ in 0..16 {
        treble = treble.windows(2).map(|it| (it[1] - it[0]) / 2.0).collect();
    }
    let peaks: Vec<f32> = treble.chunks(48).map(peak).collect();
    let leaps = |it: &[f32]| it[5] > 1e-4 && it[5] > 5.0 * peak(&it[..4]).max(peak(&it[7..]));
    let found = peaks.windows(11).enumerate().filter(|(_, it)| leaps(it));
    found
        .map(|(millis, _)| (millis + 5) as f64 / 1000.0)
        .collect()
}

#[test]
fn offline_every_stroke_sounds_at_its_time() {
    let hall = Hall::new();
    let times = [0.0, 2.0, 4.0165, 6.0335, 8.5005];
    hall.write("taps.mid", midi_file(times.map(|time| (time, 37, 110))));
    for drum in ["auto", "kit"] {
        let config = format!(
            "{NO_MUSIC}\n[guide]\nenabled = false\n[[stations]]\nat = [0, -6]\ndrum = '{drum}'"
        );
        let [left, _] = simulate(&hall, &config, &["--seconds", "9", "--play", "taps.mid"]);
        let heard = onsets(&left, 0.002);
        assert_eq!(heard.len(), times.len(), "{heard:?}");
        for (heard, time) in heard.iter().zip(times) {
            assert!((0.0..0.0002).contains(&(heard - time)), "{heard}");
        }
    }
}

#[test]
#[ignore = "reads outside data"]
fn real_drummers_and_the_band_make_no_clicks_clipping_or_gaps() {
    let hall = Hall::new();
    let takes = ["funk_80", "punk_140", "jazz-swing", "afrocuban_105"].map(groove);
    let plays: Vec<String> = (1..)
        .zip(&takes)
        .map(|(it, take)| format!("--play={it}={take}"))
        .collect();
    for (players, drums, loudness_db) in [
        (0, true, -46.0..-38.0),
        (1, true, -30.0..-20.0),
        (4, true, -26.0..-18.0),
        (4, false, -35.0..-25.0),
    ] {
        let mut arguments = vec!["--seconds", "30", "--trace", "trace.jsonl"];
        arguments.extend(plays[..players].iter().map(String::as_str));
        // The guides' taps are sharp, and are no strokes.
        let config = format!("[guide]\nenabled = false\n[sound]\ndrums = {drums}");
        let [mut left, _] = simulate(&hall, &config, &arguments);
        let strokes = hall.trace("trace.jsonl").numbers("stroke", "t");
        let is_stroke = |at: &f64| drums && strokes.iter().any(|time| (at - time).abs() < 0.003);
        let strays = |sound: &[f32]| clicks(sound).iter().filter(|at| !is_stroke(at)).count();

        // The band swells in from nothing in its first second.
        let quietest_db = left[48_000..].chunks(960).map(rms_db).fold(0.0, f64::min);
        let (top, level_db) = (peak(&left), rms_db(&left));
        let top_db = 20.0 * top.log10();
        println!(
            "{players} players, drums {drums}: peak {top_db:.1}, RMS {level_db:.1}, \
             quietest 20 ms {quietest_db:.1} dBFS, {} clicks",
            strays(&left)
        );
        assert!(top < 0.85 && quietest_db > -75.0 && loudness_db.contains(&level_db));
        assert_eq!(strays(&left), 0);

        // The search does find clicks: here are thirty, 26 dB under full scale.
        left.iter_mut()
            .skip(24_007)
            .step_by(48_000)
            .for_each(|it| *it += 0.05);
        assert!(strays(&left) >= 10, "{}", strays(&left));
    }
}

#[test]
fn a_track_in_any_format_loops_on_the_beat() {
    let hall = Hall::new();
    for (file, rate_hz, channels) in [
        ("track.wav", "96000", "1"),
        ("track.flac", "22050", "2"),
        ("track.ogg", "48000", "2"),
        ("track.mp3", "44100", "2"),
    ] {
        // Three pips at 120 beats a minute, the first 0.2 s in.
        let pips = "synth 0.03 sine 1000 gain -6 pad 0 0.47 repeat 2 pad 0.2";
        let mut sox = hall.command("sox");
        sox.args(["-n", "-r", rate_hz, "-c", channels, file]);
        succeeded(sox.args(pips.split(' ')).output().unwrap());
        // sox's MP3 does not state its encoder's delay, so that is part of the lead-in.
        let first_beat = if file.ends_with("mp3") { 0.225 } else { 0.2 };
        let music = format!("source = 'track'\ntrack = '{file}'\nbpm = 120");
        let settings = format!("[music]\n{music}\nfirst_beat_seconds = {first_beat}");
        let [left, right] = simulate(&hall, &settings, &["--seconds", "5.9"]);
        assert!((rms_db(&left) - rms_db(&right)).abs() < 0.1, "{file}");
        let heard = onsets(&left, 0.02);
        assert_eq!(heard.len(), 12, "{file}: {heard:?}");
        for (beat, heard) in heard.iter().enumerate() {
            assert!((heard - 0.5 * beat as f64).abs() < 0.002, "{file}: {heard}");
        }
    }
}

#[test]
fn a_missing_or_broken_track_is_a_config_error_that_names_it() {
    let hall = Hall::new();
    hall.write("broken.mp3", "no music in here");
    for file in ["missing.wav", "broken.mp3"] {
        hall.write(
            "show.toml",
            format!("[music]\nsource = 'track'\ntrack = '{file}'"),
        );
        let message = hall.refusal(&["check", "--config", "show.toml"]);
        for part in ["line 3", "music.track", file] {
            assert!(message.contains(part), "{message}");
        }
    }
}

/// The last line of the trace of a show with these settings.
fn last_status(hall: &Hall, settings: &str, arguments: &[&str]) -> serde_json::Value {
    hall.write("show.toml", settings);
    let command = [
        "simulate",
        "--config",
        "show.toml",
        "--seconds",
        "30",
        "--trace",
        "-",
    ];
    let trace = Trace::of(&hall.run(&[&command, arguments].concat()));
    trace
        .0
        .into_iter()
        .rfind(|it| it["event"] == "status")
        .unwrap()
}

#[test]
fn a_tracks_beat_is_found_printed_and_played_to_and_a_wrong_one_is_remarked_on() {
    let hall = Hall::new();
    let pips = "synth 0.05 sine 180 fade l 0 0.05 0.05 gain -6 pad 0 0.526923 repeat 31 pad 0.3";
    hall.script(&[], &format!("sox -n -r 44100 song.flac {pips}; sox -R -n -r 44100 wind.flac synth 20 pinknoise gain -9"));
    let check = |settings: &str| {
        hall.write("show.toml", settings);
        let output = hall
            .command(PROGRAM)
            .args(["check", "--config", "show.toml"])
            .output()
            .unwrap();
        (
            String::from_utf8_lossy(&output.stderr).into_owned(),
            succeeded(output),
        )
    };
    let (said, printed) = check("music.track = 'song.flac'");
    let music = &printed.parse::<toml::Table>().unwrap()["music"];
    assert_eq!(music["bpm"].as_float(), Some(104.0));
    assert!((music["first_beat_seconds"].as_float().unwrap() - 0.3).abs() < 0.02);
    assert!(said.contains("are fine"), "{said}");
    assert!(
        check("music = { track = 'song.flac', bpm = 105 }")
            .0
            .contains("keeps 104.00")
    );
    assert!(
        check("music.track = 'wind.flac'")
            .0
            .contains("no steady beat")
    );

    hall.write(
        "in-time.mid",
        midi_file((0..104).map(|half| {
            (
                f64::from(half) * 30.0 / 104.0,
                38,
                [110, 60][half as usize % 2],
            )
        })),
    );
    let birds = |settings| {
        last_status(&hall, settings, &["--play", "2=in-time.mid"])["birds"]
            .as_f64()
            .unwrap()
    };
    let typed = birds("music = { track = 'song.flac', bpm = 104 }");
    assert_eq!(birds("music.track = 'song.flac'"), typed);
    assert_eq!(
        birds("music.track = 'wind.flac'"),
        birds("music = { source = 'none', follow = false }")
    );
    assert!(birds("music = { track = 'song.flac', bpm = 96 }") < 0.8 * typed);
}
