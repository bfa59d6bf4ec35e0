use std::f64::consts::TAU;

use super::*;
use crate::model::TrackBeat;
use crate::music::StereoFrame;

const TRACK: &str = "[music]\nsource = 'track'\nvolume = 1\n";

fn recording(rate_hz: u32, seconds: f64, wave: impl Fn(f64) -> f64) -> Vec<StereoFrame> {
    let frames = 0..(seconds * f64::from(rate_hz)).round() as u32;
    let sample = |frame| (wave(f64::from(frame) / f64::from(rate_hz)) * 16_000.0).round() as i16;
    frames.map(|frame| [sample(frame); 2]).collect()
}

fn playing(frames: Vec<StereoFrame>, rate_hz: u32, bpm: f64, first_beat_s: f64) -> Studio {
    let track = Track::looped(frames, rate_hz, TrackBeat::typed(bpm, first_beat_s)).unwrap();
    let mut studio = Studio::with(TRACK, Some(track), RATE_HZ, 2);
    studio.rate(bpm, &[]);
    studio
}

#[test]
fn a_loop_of_whole_beats_keeps_them_all_wherever_its_first_beat_falls() {
    for first_beat_s in [0.0, 0.2, 0.499, 0.5, 0.97] {
        let track = Track::looped(
            vec![[9; 2]; 64_000],
            8000,
            TrackBeat::typed(120.0, first_beat_s),
        );
        assert_eq!(track.unwrap().beats(), 16.0, "{first_beat_s}");
    }
}

/// A smooth bump, 10 ms after each beat.
fn metronome(rate_hz: u32, seconds: f64, bpm: f64, first_beat_s: f64) -> Studio {
    let bump = |time: f64| {
        let from_bump = (time - first_beat_s).rem_euclid(60.0 / bpm) - 0.01;
        (-(from_bump / 0.001).powi(2)).exp()
    };
    playing(
        recording(rate_hz, seconds, bump),
        rate_hz,
        bpm,
        first_beat_s,
    )
}

fn bump_seconds(sound: &[f32]) -> Vec<f64> {
    let is_top = |it: &[f32]| it[1] > 0.1 && it[1] > it[0] && it[1] >= it[2];
    let tops = sound.windows(3).enumerate().filter(|(_, it)| is_top(it));
    tops.map(|(frame, _)| (frame + 1) as f64 / f64::from(RATE_HZ) - 0.01)
        .collect()
}

#[test]
fn a_track_of_any_rate_length_and_lead_in_loops_on_the_beat() {
    for (rate_hz, seconds, first_beat_s) in [
        (48_000, 2.0, 0.0),
        (44_100, 2.026, 0.0),
        (8000, 2.3, 0.3),
        (96_000, 2.0, 0.3),
        (22_050, 2.9, 1.2),
        (192_000, 1.7, 0.0),
    ] {
        let found = bump_seconds(&metronome(rate_hz, seconds, 120.0, first_beat_s).left(7.9));
        assert_eq!(found.len(), 16, "{rate_hz}: {found:?}");
        for (beat, seconds) in found.iter().enumerate() {
            assert!((seconds - 0.5 * beat as f64).abs() < 2e-4, "{rate_hz}");
        }
    }
}

#[test]
fn a_track_keeps_the_beat_on_a_fast_card_and_finds_it_after_an_outage() {
    let beat_s = 60.0 / 97.3;
    let mut studio = metronome(44_100, 4.0 * beat_s, 97.3, 0.0);
    let first_beat = studio.start;
    let worst_error = |studio: &mut Studio| {
        let since_s = (studio.now() - first_beat).seconds();
        let beats = bump_seconds(&studio.left(1.5))
            .into_iter()
            .map(|it| (since_s + it) / beat_s);
        let errors = beats.map(|beats| (beats - beats.round()).abs() * beat_s);
        errors.reduce(f64::max).unwrap()
    };
    // The card is 500 parts in a million fast: uncorrected, 15 ms by the end.
    for _ in 0..300 {
        studio.left(0.1);
        studio.start += Micros(-50);
    }
    assert!(worst_error(&mut studio) < 0.001);
    studio.start += Micros::from_seconds(9.3 * 3600.0);
    studio.left(0.02);
    assert!(worst_error(&mut studio) < 0.0002);
}

#[test]
fn a_track_cut_to_loop_has_no_seam_and_any_other_has_no_click() {
    let tone = |hz: f64| recording(44_100, 1.0, move |time| (TAU * hz * time).cos());
    let seamless = playing(tone(220.0), 44_100, 120.0, 0.0).left(2.5);
    let levels: Vec<f32> = during(&seamless, 0.1..2.5).chunks(240).map(peak).collect();
    assert!(levels.iter().all(|level| *level > 0.99 * levels[0]));
    assert!(roughness(during(&seamless, 0.1..2.5)) < 3e-4);

    let mut studio = playing(tone(220.5), 44_100, 120.0, 0.0);
    let mut sound = studio.left(2.5);
    studio.start += Micros::from_millis(123);
    sound.extend(studio.left(0.2));
    assert!(roughness(&sound) < 0.005, "{}", roughness(&sound));
}

#[test]
fn another_rate_keeps_the_pitch_and_adds_no_tones() {
    let converted = |rate_hz, hz: f64| {
        let tone = recording(rate_hz, 1.0, |time| (TAU * hz * time).sin());
        during(&playing(tone, rate_hz, 120.0, 0.0).left(0.6), 0.1..0.6).to_vec()
    };
    let reference = rms_db(&converted(48_000, 1000.0));
    for (rate_hz, hz) in [(8000, 2000.0), (44_100, 14_000.0), (192_000, 5000.0)] {
        let sound = converted(rate_hz, f64::from(hz));
        assert!((rms_db(&sound) - reference).abs() < 0.2, "{rate_hz}");
        assert!(share_db(&sound, 0.0..hz - 100.0) < -60.0, "{rate_hz}");
        assert!(share_db(&sound, hz + 100.0..3e4) < -60.0, "{rate_hz}");
    }
    assert!(rms_db(&converted(96_000, 30_000.0)) < reference - 60.0);
}
