use super::*;
use crate::model::{Cue, Occasion, Performer};

/// The band once it has settled on these merits.
fn settled(bpm: f64, merits: &[f32], seconds: f64) -> Vec<f32> {
    let mut studio = Studio::new("");
    studio.rate(bpm, merits);
    studio.left(12.0);
    studio.left(seconds)
}

#[test]
fn layers_enter_as_people_play_well() {
    let [empty, beginner, drummer] = [0.0, 0.1, 0.85].map(|merit| settled(96.0, &[merit], 10.0));
    assert!(
        (-46.0..-40.0).contains(&rms_db(&empty)),
        "{}",
        rms_db(&empty)
    );
    assert!(rms_db(&beginner) > rms_db(&empty) + 3.0);
    assert!(rms_db(&drummer) > rms_db(&beginner) + 6.0);
    for (layer, hz) in [("bass", 50.0..110.0), ("brush", 4000.0..9000.0)] {
        let level = |sound| rms_db(sound) + share_db(sound, hz.clone());
        assert!(level(&drummer) > level(&beginner) + 15.0, "{layer}");
    }
}

#[test]
fn the_band_thins_out_when_people_leave_and_the_crowd_does_not_wake_it() {
    let mut studio = Studio::new("");
    studio.rate(96.0, &[0.9, 0.9]);
    let full = rms_db(during(&studio.left(15.0), 10.0..15.0));
    let mut ratings = Ratings::silent(studio.start, 96.0);
    for rating in &mut ratings.stations {
        (rating.merit, rating.performer) = (0.9, Performer::Crowd);
    }
    studio.mixer.follow(&ratings);
    let after = rms_db(during(&studio.left(35.0), 30.0..35.0));
    assert!(after < full - 12.0, "{full} then {after}");
}

#[test]
fn the_band_has_no_clicks_or_gaps_at_any_tempo() {
    for bpm in [30.0, 96.0, 300.0] {
        // The brush is noise, which would hide a click.
        for merit in [0.0, 0.17] {
            let sound = settled(bpm, &[merit], 10.0);
            assert!(roughness(&sound) < 3e-4, "{bpm}: {}", roughness(&sound));
            let quietest = sound.chunks(2400).map(rms_db).fold(0.0, f32::min);
            assert!(quietest > -80.0, "{bpm}: {quietest}");
        }
    }
}

/// The frames at which the pulse, the only sharp sound of a thin band, knocks.
fn knocks(sound: &[f32]) -> Vec<usize> {
    let edges: Vec<f32> = sound
        .windows(3)
        .map(|it| it[0] - 2.0 * it[1] + it[2])
        .collect();
    let threshold = 0.15 * peak(&edges);
    let mut found: Vec<usize> = Vec::new();
    for frame in (0..edges.len()).filter(|frame| edges[*frame].abs() > threshold) {
        if found.last().is_none_or(|last| frame > last + 9600) {
            found.push(frame);
        }
    }
    found
}

#[test]
fn the_pulse_falls_on_the_beat_as_it_eases_and_after_it_jumps() {
    let mut studio = Studio::new("");
    let mut ratings = Ratings::silent(studio.now(), 90.0);
    ratings.stations[0].merit = 0.1;
    studio.mixer.follow(&ratings);
    studio.left(10.2);
    let (mut sound, mut counts) = (Vec::new(), Vec::new());
    for step in 0..120 {
        let (beat, now) = (&mut ratings.beat, studio.now());
        let jump = if step == 61 { -1000.0 } else { 0.0 };
        (beat.count, beat.at) = (beat.count_at(now) + jump, now);
        beat.bpm += 0.3;
        counts.extend((0..4800).map(|it| beat.count + f64::from(it) / 48e3 * beat.bpm / 60.0));
        studio.mixer.follow(&ratings);
        sound.extend(studio.left(0.1));
    }
    let found = knocks(&sound);
    assert!((21..=22).contains(&found.len()), "{}", found.len());
    for frame in found {
        let off_beats = counts[frame] - counts[frame].round();
        assert!((0.0..0.006).contains(&off_beats), "{off_beats}");
    }
}

#[test]
fn the_band_swings_with_a_shuffle_but_not_with_a_late_straight_player() {
    // The brush plays both halves of the beat, and nothing else is as high.
    let swung_over_straight_db = |off_beat: f64, lag: f64| {
        let mut studio = Studio::new("[sound]\ndrums = false");
        studio.rate(100.0, &[0.9]);
        let (mut swung, mut straight) = (Vec::new(), Vec::new());
        for beat in 0..40 {
            studio.strike(0.6 * lag, 0, 42, 80);
            studio.strike(0.6 * (off_beat + lag), 0, 42, 80);
            let sound = studio.left(0.6);
            let treble: Vec<f32> = sound
                .windows(3)
                .map(|it| it[0] - 2.0 * it[1] + it[2])
                .collect();
            if beat >= 30 {
                straight.extend(during(&treble, 0.3..0.35));
                swung.extend(during(&treble, 0.4..0.45));
            }
        }
        rms_db(&swung) - rms_db(&straight)
    };
    assert!(swung_over_straight_db(2.0 / 3.0, 0.0) > 6.0);
    assert!(swung_over_straight_db(0.5, 0.0) < -6.0);
    assert!(swung_over_straight_db(0.5, 0.11) < -6.0);
}

#[test]
fn in_compound_time_the_band_plays_all_three_notes_of_a_beat() {
    let mut studio = Studio::new("[sound]\ndrums = false");
    let mut ratings = crate::model::Ratings::silent(studio.start, 60.0);
    (ratings.stations[0].merit, ratings.beat.is_compound) = (0.9, true);
    studio.mixer.follow(&ratings);
    let sound = studio.left(20.0);
    let treble = Vec::from_iter(sound.windows(3).map(|it| it[0] - 2.0 * it[1] + it[2]));
    let [second, half, third] = [0.34, 0.5, 0.67].map(|from| {
        let beats = (10..19).map(f64::from);
        rms_db(&Vec::from_iter(
            beats
                .flat_map(|beat| during(&treble, beat + from..beat + from + 0.05))
                .copied(),
        ))
    });
    assert!(second.min(third) > half + 6.0, "{second} {half} {third}");
}

#[test]
fn the_band_plays_softly_for_a_soft_player() {
    let [soft, firm, hard] = [25, 80, 127].map(|velocity| {
        let mut studio = Studio::new("[sound]\ndrums = false");
        studio.rate(96.0, &[0.8]);
        let strike = |_| {
            studio.strike(0.0, 0, 38, velocity);
            studio.left(0.125)
        };
        let sound: Vec<f32> = (0..100).flat_map(strike).collect();
        rms_db(during(&sound, 9.0..12.0))
    });
    assert!(soft < firm - 3.0 && (hard - firm).abs() < 0.5);
}

#[test]
fn music_plays_on_every_stations_speaker_and_on_no_other() {
    let config = "[[stations]]\nat = [0, -6]\nspeaker = 4";
    let mut studio = Studio::with(config, None, RATE_HZ, 5);
    studio.rate(96.0, &[0.9]);
    let sounding: Vec<bool> = studio.record(2.0).iter().map(|it| peak(it) > 0.0).collect();
    assert_eq!(sounding, [true, true, false, true, false]);
}

#[test]
fn no_music_is_true_silence() {
    let mut studio = Studio::new(NO_MUSIC);
    studio.rate(96.0, &[0.9]);
    assert_eq!(peak(&studio.left(2.0)), 0.0);
}

#[test]
fn a_waiting_band_plays_no_pulse_and_comes_in_on_the_next_beat() {
    let mut studio = Studio::new("");
    let mut ratings = Ratings::silent(studio.now(), 96.0);
    ratings.stations[0].merit = 0.1;
    ratings.beat.wait(true);
    studio.mixer.follow(&ratings);
    let mut sound = studio.left(10.1);
    // Just past a beat, which must not be played late.
    ratings.beat.come_in(studio.now(), 0.05, 120.0);
    studio.mixer.follow(&ratings);
    sound.extend(studio.left(2.0));
    let (before, after): (Vec<_>, Vec<_>) =
        knocks(&sound).into_iter().partition(|it| *it < 484_800);
    // The harp muses meanwhile, but falls on a beat only by chance.
    assert!(
        before.iter().filter(|it| *it % 30_000 < 240).count() < 2,
        "{before:?}"
    );
    let on_beats = knocks(&sound[505_000..])
        .into_iter()
        .map(|it| (505_000 + it) / 480);
    assert_eq!(
        on_beats.collect::<Vec<_>>(),
        [1057, 1107, 1157, 1207],
        "{after:?}"
    );
}

#[test]
fn a_child_gets_the_whole_band_with_air_in_it() {
    let [child, drummer] = [0.42, 0.85].map(|merit| settled(96.0, &[merit], 20.0));
    assert!(rms_db(&child) > rms_db(&drummer) - 1.0);
    assert!(
        share_db(&child, 2000.0..2e4) > -20.0,
        "{}",
        share_db(&child, 2000.0..2e4)
    );
}

/// What the band adds to these strokes, which are silent, while it waits for a beat.
fn answer(strokes_s: &[f64], cue: Option<Cue>) -> Vec<f32> {
    let mut studio = Studio::new("sound.drums = false");
    let mut ratings = Ratings::silent(studio.now(), 96.0);
    ratings.beat.wait(true);
    studio.mixer.follow(&ratings);
    studio.left(4.0);
    strokes_s
        .iter()
        .for_each(|it| studio.strike(*it, 0, 38, 90));
    cue.iter().for_each(|it| studio.mixer.take_cue(it));
    studio.left(3.0)
}

#[test]
fn the_band_answers_a_first_stroke_at_once_and_a_phrase_in_the_pause_before_the_guide() {
    let over = |one: &[f32], other: &[f32], seconds: Range<f64>| {
        rms_db(during(one, seconds.clone())) - rms_db(during(other, seconds))
    };
    let (nobody, once, phrase) = (
        answer(&[], None),
        answer(&[0.0], None),
        answer(&[0.0, 0.4, 0.8], None),
    );
    assert!(over(&once, &nobody, 0.0..0.3) > 8.0);
    assert!(over(&phrase, &once, 0.9..1.4) < 1.0 && over(&phrase, &once, 1.5..2.3) > 2.0);
    for occasion in [Occasion::Hatching, Occasion::GameBegins, Occasion::GameWon] {
        assert!(
            over(
                &answer(&[], Some(Cue::Occasion(occasion))),
                &nobody,
                0.0..1.0
            ) > 10.0
        );
    }
}
