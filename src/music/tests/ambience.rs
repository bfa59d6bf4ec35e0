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
    let levels = [0.0, 30.0, 300.0, 1e5]
        .map(|wings| rms_db(&heard(ALONE, flock(wings, 0.0), None, 40.0)[0]));
    assert!(
        levels.is_sorted_by(|a, b| a + 2.5 < *b) && levels[3] < -30.0,
        "{levels:?}"
    );
    for (x_m, near, far) in [(-10.0, 0, 1), (10.0, 1, 0)] {
        let sound = heard(ALONE, flock(1500.0, x_m), None, 20.0);
        assert!(rms_db(&sound[near]) > rms_db(&sound[far]) + 3.0);
    }
}

#[test]
fn people_are_heard_a_finale_is_applauded_and_its_breath_is_still() {
    let heard = |talkers, act, seconds| {
        let levels = AmbienceLevels {
            talkers,
            ..AmbienceLevels::default()
        };
        heard(ALONE, levels, act, seconds).swap_remove(0)
    };
    let voices_db = |sound: &[f32]| rms_db(sound) + share_db(sound, 100.0..320.0);
    let empty = heard(0.0, None, 60.0);
    assert!(voices_db(&heard(25.0, None, 60.0)) > voices_db(&empty) + 10.0);
    assert!(rms_db(&heard(0.0, Some(Act::Settling), 4.0)) > rms_db(&empty) + 6.0);
    assert!(rms_db(&heard(25.0, Some(Act::Breath), 4.0)) < -100.0);
}

#[test]
fn an_empty_plaza_is_events_with_silence_between() {
    let levels = AmbienceLevels {
        talkers: 15.0,
        ..AmbienceLevels::default()
    };
    let sound = heard(ALONE, levels, None, 120.0).swap_remove(0);
    let mut moments: Vec<_> = sound.chunks(4800).map(rms_db).collect();
    moments.sort_by(f32::total_cmp);
    let [quiet, loud] = [0.2, 0.95].map(|share| moments[(share * moments.len() as f32) as usize]);
    assert!(quiet < loud - 30.0 && loud > -50.0, "{quiet} {loud}");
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
