//! Birds and plaza.

use super::*;
use crate::model::{Act, AmbienceLevels, Caller, Cue, Finale, Staging};

const ALONE: &str = "music.source = 'none'\nsound.ambience = 0.5";

fn heard(config: &str, levels: AmbienceLevels, act: Option<Act>, seconds: f64) -> Vec<Vec<f32>> {
    let mut studio = Studio::new(config);
    let finale = act.map(|act| Finale {
        act,
        since: studio.now(),
        number: 0,
    });
    studio.mixer.take_cue(&Cue::Staging(Staging {
        finale,
        ..Staging::default()
    }));
    studio.mixer.take_cue(&Cue::AmbienceLevels(levels));
    studio.record(3.0);
    studio.record(seconds)
}

fn flock(wings: f32, wings_x_m: f32) -> AmbienceLevels {
    AmbienceLevels {
        wings,
        wings_x_m,
        ..AmbienceLevels::default()
    }
}

#[test]
fn it_comes_with_the_band_and_otherwise_only_when_asked() {
    for (config, sounds) in [
        ("", true),
        ("sound.ambience = 0", false),
        (NO_MUSIC, false),
        ("music.source = 'track'", false),
        ("music.source = 'track'\nsound.ambience = 0.1", true),
    ] {
        assert_eq!(
            peak(&heard(config, flock(300.0, 0.0), None, 0.5)[0]) > 0.0,
            sounds,
            "{config}"
        );
    }
}

#[test]
fn wings_swell_with_the_flock_and_pass_with_it() {
    let levels =
        [0.0, 30.0, 300.0, 1e5].map(|wings| rms_db(&heard(ALONE, flock(wings, 0.0), None, 4.0)[0]));
    assert!(
        levels.is_sorted_by(|a, b| a + 2.5 < *b) && levels[3] < -30.0,
        "{levels:?}"
    );
    for (x_m, near, far) in [(-10.0, 0, 1), (10.0, 1, 0)] {
        let sound = heard(ALONE, flock(300.0, x_m), None, 2.0);
        assert!(rms_db(&sound[near]) > rms_db(&sound[far]) + 6.0);
    }
}

#[test]
fn people_murmur_a_finale_is_applauded_and_its_breath_is_still() {
    let level = |talkers, act| {
        rms_db(
            &heard(
                ALONE,
                AmbienceLevels {
                    talkers,
                    ..AmbienceLevels::default()
                },
                act,
                4.0,
            )[0],
        )
    };
    let empty = level(0.0, None);
    assert!(level(25.0, None) > empty + 1.5 && level(0.0, Some(Act::Settling)) > empty + 10.0);
    assert!(level(25.0, Some(Act::Breath)) < -100.0);
}

#[test]
fn each_species_has_a_call_of_its_own_on_a_note_of_the_bands_chord() {
    let bed = heard(ALONE, AmbienceLevels::default(), None, 12.0).swap_remove(0);
    let chord = Studio::new(ALONE).mixer.chord();
    let mut loudest_notes = Vec::new();
    for species in 0..5 {
        let caller = Some(Caller {
            species,
            x_m: -10.0,
        });
        let sound = heard(
            ALONE,
            AmbienceLevels {
                caller,
                ..AmbienceLevels::default()
            },
            None,
            12.0,
        )
        .swap_remove(0);
        let note = loudest_note(&sound, 55..105);
        let on_the_note =
            |sound| rms_db(sound) + share_db(sound, pitch_hz(note) / 1.03..pitch_hz(note) * 1.03);
        assert!(on_the_note(&sound) > on_the_note(&bed) + 6.0, "{species}");
        // An egret's croak is loudest at an overtone.
        assert!(chord.holds(note) || species == 2, "{species}: {note}");
        loudest_notes.push(note);
    }
    loudest_notes.sort_unstable();
    loudest_notes.dedup();
    assert!(loudest_notes.len() >= 4, "{loudest_notes:?}");
}
