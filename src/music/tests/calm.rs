//! `picture.calm`, as it is heard.

use super::*;
use crate::model::{Act, Cue, Finale, Staging};

/// Eight seconds of a beat on one pad, for play and for each loud act of a finale.
fn visit(config: &str, notes: &[u8]) -> [Vec<f32>; 4] {
    let mut studio = Studio::new(config);
    studio.rate(100.0, &[0.5]);
    let mut play = |act: Option<Act>| {
        let finale = act.map(|act| Finale {
            act,
            since: studio.now(),
            number: 0,
        });
        studio.mixer.take_cue(&Cue::Staging(Staging {
            finale,
            ..Staging::default()
        }));
        let beat = |count: usize| {
            studio.strike(0.0, 1, notes[count % notes.len()], [120, 85][count % 2]);
            studio.left(0.6)
        };
        (0..13).flat_map(beat).collect()
    };
    play(None);
    [
        None,
        Some(Act::Gathering),
        Some(Act::Flight),
        Some(Act::Settling),
    ]
    .map(play)
}

#[test]
fn a_calm_finale_is_at_most_two_decibels_over_play_and_nothing_is_shrill_or_sudden() {
    for notes in [&[38][..], &[36, 42, 38, 49]] {
        let (calm, usual) = (visit("picture.calm = true", notes), visit("", notes));
        let levels = calm.each_ref().map(|it| rms_db(it));
        assert!(levels.iter().all(|it| *it < levels[0] + 2.0), "{levels:?}");
        assert!(rms_db(&usual[2]) > rms_db(&usual[0]) + 2.0);
        let treble_db = |sound: &[f32]| rms_db(sound) + share_db(sound, 5000.0..2e4);
        for (calm, usual) in calm.iter().zip(&usual) {
            assert!(treble_db(calm) < treble_db(usual) - 10.0 && peak(calm) < 0.85 * peak(usual));
        }
    }
}
