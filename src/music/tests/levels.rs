use rand::RngExt;

use super::*;
use crate::model::rng_for;
use crate::music::Mix;

#[test]
fn whatever_is_played_stays_under_the_cap_with_no_flat_tops() {
    for cap in [0.0, 0.1, 0.9, 1.0] {
        let mut studio = Studio::new(&format!("[sound]\nvolume = 1\nmax_volume = {cap}"));
        studio.rate(120.0, &[1.0; 4]);
        let mut rng = rng_for("flood", 1);
        let mut sound = Vec::new();
        for _ in 0..100 {
            for _ in 0..rng.random_range(0..400) {
                let (station, note) = (rng.random_range(0..4), rng.random_range(0..128));
                studio.strike(rng.random_range(0.0..0.002), station, note, 127);
            }
            sound.extend(studio.left(0.01));
        }
        let top = peak(&sound);
        assert!((0.8 * cap..=cap).contains(&top), "{top} under {cap}");
        let is_flat = |run: &[f32]| run[0].abs() > 0.9 * top && run.iter().all(|it| *it == run[0]);
        assert!(!sound.windows(3).any(is_flat));
    }
}

#[test]
fn the_limiter_lets_go_after_a_blast() {
    let after = |blast: u8| {
        // The crowd's, since a visitor's would move the automatic gain too.
        let mut studio = Studio::new(&format!("attract.volume = 1\n{KITS}"));
        for (station, note) in (0..4).flat_map(|it| (36..41).map(move |note| (it, note))) {
            let (stroke, source) = (studio.stroke(0.0, station, note, blast), Source::Crowd);
            studio.mixer.strike(&Stroke { source, ..stroke });
        }
        studio.left(1.5);
        studio.strike(0.0, 0, 45, 100);
        rms_db(&studio.left(0.1))
    };
    assert!((after(127) - after(1)).abs() < 0.1);
}

/// A low tom, once its stick noise is gone, is smooth enough to show any click laid on it.
fn ringing_tom() -> Studio {
    let mut studio = Studio::new(&format!(
        "{NO_MUSIC}[[stations]]\nat = [0, -6]\nspeaker = 1"
    ));
    studio.strike(0.0, 0, 41, 127);
    studio.left(0.25);
    studio
}

#[test]
fn a_new_volume_slides_in_without_a_click() {
    let mut studio = ringing_tom();
    let mut sound = studio.left(0.01);
    assert!(peak(&sound) > 0.03);
    let silent = Config::with(&format!("{NO_MUSIC}[sound]\nvolume = 0"));
    studio.mixer.remix(Mix::of(&silent));
    sound.extend(studio.left(0.15));
    assert!(roughness(&sound) < 1e-4, "{}", roughness(&sound));
    assert_eq!(peak(during(&sound, 0.1..0.15)), 0.0);
}

#[test]
fn closing_fades_to_true_silence_and_opening_brings_the_sound_back() {
    let mut studio = Studio::new("");
    studio.rate(96.0, &[0.9]);
    studio.strike(0.0, 0, 38, 127);
    let before = rms_db(during(&studio.left(8.0), 6.0..8.0));
    studio.mixer.set_open(false);
    studio.strike(2.5, 0, 38, 127);
    let closing = studio.left(3.0);
    assert!(rms_db(during(&closing, 0.0..0.5)) > before - 10.0);
    assert_eq!(peak(during(&closing, 2.1..3.0)), 0.0);
    studio.mixer.set_open(true);
    assert!(rms_db(during(&studio.left(4.0), 2.0..4.0)) > before - 5.0);
}

#[test]
fn the_same_seed_gives_the_same_sound_on_day_one_and_day_180() {
    let take = |start| {
        let mut studio = Studio::new("");
        studio.start = start;
        studio.rate(96.0, &[0.9]);
        studio.strike(0.3, 0, 49, 90);
        studio.record(5.0)
    };
    assert!(take(Micros::ZERO) == take(DAY_180));
}
