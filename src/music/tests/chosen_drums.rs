//! A station's `drum`: built in, or the venue's own.

use std::collections::BTreeSet;

use super::*;
use crate::config::BuiltInDrum;
use crate::music::{OwnDrum, Take};

fn config(drum: &str, more: &str) -> String {
    format!("{more}\n[[stations]]\nat = [0, -6]\nspeaker = 3\ndrum = '{drum}'")
}

fn stroke(studio: &mut Studio, note: u8, velocity: u8) -> Vec<f32> {
    studio.strike(0.0, 0, note, velocity);
    studio.left(0.5)
}

#[test]
fn each_built_in_drum_ignores_the_note_speaks_at_once_and_is_like_no_other() {
    let mut colours: Vec<[f32; 5]> = Vec::new();
    for name in BuiltInDrum::ALL.into_iter().skip(2).map(BuiltInDrum::name) {
        let once =
            |note, velocity| stroke(&mut Studio::new(&config(name, NO_MUSIC)), note, velocity);
        let (soft, hard) = (once(38, 30), once(38, 120));
        assert!(hard == once(49, 120), "{name}");
        assert!(peak(&hard[..48]) > 0.1 * peak(&hard), "{name}");
        assert!(
            rms_db(&hard) > rms_db(&soft) + 9.0 && (-32.0..-20.0).contains(&rms_db(&hard)),
            "{name}: {}",
            rms_db(&hard)
        );
        assert!(
            share_db(&hard, 150.0..2e4) > -4.5,
            "{name} on small speakers"
        );
        let colour = [
            0.0..120.0,
            120.0..250.0,
            250.0..600.0,
            600.0..2500.0,
            2500.0..2e4,
        ]
        .map(|hz| share_db(&hard, hz));
        let differs = |other: &[f32; 5]| other.iter().zip(colour).any(|(a, b)| (a - b).abs() > 4.0);
        assert!(colours.iter().all(differs), "{name}");
        colours.push(colour);
    }
}

#[test]
fn a_marimba_plays_a_tune_that_fits_whatever_chord_the_band_is_on() {
    let mut studio = Studio::new(&config("marimba", "music.volume = 0.001"));
    studio.rate(120.0, &[0.9]);
    studio.left(0.1);
    let mut notes = BTreeSet::new();
    for _ in 0..150 {
        let chord = studio.mixer.chord();
        let note = loudest_note(&stroke(&mut studio, 38, 90), 48..90);
        assert!(chord.allows(note), "{note}");
        notes.insert(note);
    }
    assert!(notes.len() >= 10, "{notes:?}");
}

/// A drum of one note, after a tenth of a second of a recorder's offset.
fn take(note: i32, level: f32, rate_hz: u32) -> Take {
    let sample = |frame: u32| {
        let seconds = (frame as f32 / rate_hz as f32 - 0.1).max(0.0);
        0.01 + level
            * (std::f32::consts::TAU * pitch_hz(note) * seconds).sin()
            * (-25.0 * seconds).exp()
    };
    Take::of(&(0..rate_hz / 2).map(sample).collect::<Vec<_>>(), rate_hz).unwrap()
}

fn studio_of(takes: &[(&str, i32, f32)], (file_hz, card_hz): (u32, u32)) -> Studio {
    let takes = takes
        .iter()
        .map(|(name, note, level)| (name.to_string(), take(*note, *level, file_hz)));
    let mut recordings = Recordings::default();
    recordings.drums[0] = OwnDrum::of(takes.collect()).map(Arc::new);
    Studio::playing(&config("own.wav", NO_MUSIC), &recordings, card_hz, 2)
}

#[test]
fn a_recording_begins_at_once_at_its_own_pitch_and_the_usual_loudness_at_any_rates() {
    let usual_db = rms_db(&stroke(
        &mut Studio::new(&config("conga", NO_MUSIC)),
        38,
        100,
    ));
    for (file_hz, level) in [(8000, 0.9), (22_050, 0.003), (44_100, 0.3), (192_000, 0.5)] {
        for card_hz in [44_100, 48_000, 96_000] {
            let mut sound = stroke(
                &mut studio_of(&[("one", 69, level)], (file_hz, card_hz)),
                38,
                100,
            );
            assert!(
                peak(&sound[..card_hz as usize / 1000]) > 0.3 * peak(&sound),
                "{file_hz} {card_hz}"
            );
            assert!(
                (rms_db(&sound) - usual_db).abs() < 4.0,
                "{file_hz} {card_hz}"
            );
            sound = crate::music::resampled(&sound, 1, card_hz, RATE_HZ).unwrap();
            assert_eq!(loudest_note(&sound, 50..90), 69);
        }
    }
}

#[test]
fn layers_go_from_soft_to_hard_by_their_words_their_loudness_or_their_numbers() {
    for takes in [
        [("Hard", 84, 0.5), ("medium", 72, 0.5), ("soft", 60, 0.5)],
        [("a", 84, 0.8), ("b", 60, 0.1), ("c", 72, 0.3)],
        [("v10", 84, 0.5), ("v2", 60, 0.6), ("v9", 72, 0.5)],
        [
            ("Tom_rr1_vl3", 84, 0.5),
            ("Tom_rr2_vl1", 60, 0.5),
            ("Tom_rr3_vl2", 72, 0.5),
        ],
    ] {
        let mut studio = studio_of(&takes, (48_000, 48_000));
        let sounds = [15, 64, 120].map(|velocity| stroke(&mut studio, 38, velocity));
        assert_eq!(
            sounds.each_ref().map(|it| loudest_note(it, 50..90)),
            [60, 72, 84],
            "{takes:?}"
        );
        assert!(
            sounds
                .map(|it| rms_db(&it))
                .is_sorted_by(|a, b| a + 4.0 < *b)
        );
    }
}

#[test]
fn round_robins_all_take_turns_and_a_folder_with_a_whole_kit_plays_as_one() {
    let takes = [
        ("Snare_rr1", 60, 0.3),
        ("Snare_rr2", 66, 0.6),
        ("Snare_rr3", 72, 0.5),
    ];
    let mut studio = studio_of(&takes, (48_000, 48_000));
    let notes = [(); 12].map(|()| loudest_note(&stroke(&mut studio, 38, 120), 50..90));
    assert!(
        [60, 66, 72].iter().all(|it| notes.contains(it)),
        "{notes:?}"
    );
    let takes = [
        ("Kick", 55, 0.9),
        ("Snare", 60, 0.5),
        ("HatClosed", 84, 0.1),
        ("Tom2", 66, 0.5),
        ("Tom1", 72, 0.5),
    ];
    let mut studio = studio_of(&takes, (48_000, 48_000));
    for velocity in [40, 120] {
        let notes = [36, 38, 46, 48, 43, 99]
            .map(|it| loudest_note(&stroke(&mut studio, it, velocity), 50..90));
        assert_eq!(notes, [55, 60, 84, 72, 66, 60]);
    }
}

#[test]
fn takes_of_one_layer_take_turns_and_a_lone_one_is_never_twice_the_same() {
    let takes = [("soft", 60, 0.1), ("hard 1", 72, 0.5), ("hard 2", 76, 0.5)];
    let mut studio = studio_of(&takes, (48_000, 48_000));
    let notes = [(); 4].map(|()| loudest_note(&stroke(&mut studio, 38, 120), 50..90));
    assert_eq!(notes, [76, 72, 76, 72]);
    let mut studio = studio_of(&takes[..1], (48_000, 48_000));
    let [first, second] = [(); 2].map(|()| stroke(&mut studio, 38, 100));
    let difference: Vec<f32> = first.iter().zip(&second).map(|(a, b)| a - b).collect();
    assert!(
        rms_db(&difference) > rms_db(&first) - 30.0
            && (rms_db(&first) - rms_db(&second)).abs() < 1.5
    );
}
