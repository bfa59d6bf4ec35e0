//! The beat of whole recordings.

use super::*;
use crate::model::TrackBeat;
use crate::onset::{Hints, track_beat};

/// A boom on every second beat, a drum between, and a cymbal on the half beats.
fn groove(times: &[f64], seconds: f64) -> Sound {
    let every_other = |from: usize| Vec::from_iter(times.iter().copied().skip(from).step_by(2));
    let halves = Vec::from_iter(times.array_windows().map(|[a, b]| a.midpoint(*b)));
    let sound = Sound::quiet(RATE_HZ, seconds).boom(&every_other(0), -8.0);
    sound
        .drum(times, -24.0)
        .drum(&every_other(1), -12.0)
        .cymbal(&halves, -28.0)
}

fn steady(bpm: f64, first_s: f64) -> Sound {
    groove(&beats(first_s, 60.0 / bpm, (bpm / 3.0) as usize), 21.0)
}

fn beat_of(sound: &Sound, hints: Hints) -> TrackBeat {
    track_beat(sound.samples.iter().copied(), sound.rate_hz, hints)
}

#[test]
fn a_steady_tempo_is_found_to_a_thousandth_and_its_first_beat_to_20_ms() {
    for (bpm, first_s) in [
        (80.0, 0.0),
        (88.3, 0.35),
        (104.0, 1.9),
        (127.77, 0.04),
        (150.0, 0.5),
    ] {
        let beat = beat_of(&steady(bpm, first_s), Hints::default());
        assert!((beat.bpm / bpm - 1.0).abs() < 0.001, "{bpm}: {beat:?}");
        assert!(
            (beat.first_beat_s - first_s).abs() < 0.02,
            "{first_s}: {beat:?}"
        );
    }
}

#[test]
fn a_tag_chooses_among_the_tempos_that_are_there_and_brings_no_other() {
    let sound = steady(84.0, 0.0);
    for (tagged, bpm) in [(168.0, 168.0), (85.0, 84.0), (120.0, 84.0), (0.0, 84.0)] {
        let hints = Hints {
            tagged_bpm: Some(tagged),
            ..Hints::default()
        };
        assert_eq!(beat_of(&sound, hints).bpm, bpm, "{tagged}");
    }
}

#[test]
fn a_typed_tempo_rules_and_only_a_wrong_one_disagrees() {
    let sound = steady(104.0, 0.3);
    for (typed, disagrees) in [
        (104.0, false),
        (52.0, false),
        (208.0, false),
        (105.0, true),
        (96.0, true),
    ] {
        let beat = beat_of(
            &sound,
            Hints {
                typed_bpm: Some(typed),
                ..Hints::default()
            },
        );
        assert_eq!((beat.bpm, beat.disagrees), (typed, disagrees));
        assert!((beat.first_beat_s - 0.3).abs() < 0.02, "{typed}: {beat:?}");
    }
}

#[test]
fn noise_silence_and_a_changing_tempo_have_no_steady_beat() {
    let quiet = || Sound::quiet(RATE_HZ, 30.0);
    let hurrying =
        Vec::from_iter((0..50).map(|beat| f64::from(beat) * (0.62 - 0.0012 * f64::from(beat))));
    let two_songs = [beats(0.0, 0.6, 25), beats(15.0, 0.47, 31)].concat();
    let sounds = [
        quiet().louder(50.0),
        quiet().louder(-1000.0),
        Sound::quiet(RATE_HZ, 0.001),
        groove(&hurrying, 30.0),
        groove(&two_songs, 30.0),
    ];
    for (index, sound) in sounds.iter().enumerate() {
        let beat = beat_of(sound, Hints::default());
        assert!(!beat.is_known(), "{index}: {beat:?}");
    }
}
