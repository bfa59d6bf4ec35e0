//! What real rooms and interfaces add, uncalibrated.

use super::*;

#[test]
fn a_halls_echoes_are_no_strokes_even_after_the_first() {
    let times = beats(0.5, 1.13, 4);
    for (rate_hz, delay, first_db) in [
        (16_000, 0.07, -15.0),
        (44_100, 0.11, -10.0),
        (48_000, 0.23, -18.0),
    ] {
        let drum = Sound::quiet(rate_hz, 5.5).drum(&times, -6.0);
        assert_heard(&process(&drum.with_flutter(delay, first_db)), &times);
    }
}

#[test]
fn ghost_notes_and_flams_count_in_a_hall_as_elsewhere() {
    let accents = beats(0.5, 0.81, 8);
    let beside = |gap: f64| accents.iter().map(|time| time + gap).collect::<Vec<_>>();
    for (gap, soft_dbfs) in [(0.125, -22.0), (0.18, -26.0), (-0.045, -18.0)] {
        let drum = Sound::quiet(RATE_HZ, 7.5)
            .drum(&accents, -6.0)
            .drum(&beside(gap), soft_dbfs);
        let mut times = [accents.clone(), beside(gap)].concat();
        times.sort_by(f64::total_cmp);
        assert_heard(&process(&drum), &times);
        assert_heard(&process(&drum.with_flutter(0.29, -20.0)), &times);
    }
}

#[test]
fn a_roll_is_heard_whole_in_a_hall() {
    let times = beats(0.3, 0.083, 30);
    let roll = Sound::quiet(RATE_HZ, 4.0).drum(&times, -12.0);
    let heard = process(&roll.with_flutter(0.07, -15.0)).len();
    // The ring of a roll can hide that its last echo is a copy.
    assert!((30..=31).contains(&heard), "{heard}");
}

#[test]
fn an_offset_hides_no_soft_stroke() {
    let times = beats(0.2, 0.4, 6);
    let mut sound = Sound::quiet(RATE_HZ, 3.0).drum(&times, -48.0);
    sound.samples.iter_mut().for_each(|sample| *sample += 0.3);
    assert_heard(&process(&sound), &times);
}

#[test]
fn pops_are_no_strokes_and_hide_none() {
    let times = beats(1.2, 0.5, 6);
    for (rate_hz, length, height) in [
        (16_000, 1, 0.9),
        (48_000, 1, 0.02),
        (48_000, 3, -0.5),
        (48_000, 12, 0.1),
        (96_000, 1, 0.2),
    ] {
        let mut sound = Sound::quiet(rate_hz, 4.5).drum(&times, -30.0);
        for stretch in sound.samples.chunks_mut(rate_hz as usize / 2) {
            stretch[..length]
                .iter_mut()
                .for_each(|sample| *sample += height);
        }
        assert_heard(&process(&sound), &times);
    }
}

#[test]
fn a_whine_or_a_hum_is_no_stroke_when_it_starts_or_stops() {
    for peak_dbfs in [-45.0, -25.0] {
        let pitches = [100.0, 440.0, 1000.0, 3150.0, 8000.0, 12_000.0];
        let whines = pitches.into_iter().zip(beats(0.5, 1.0, 6));
        let room = Sound::quiet(RATE_HZ, 7.0).louder(10.0);
        let sound = whines.fold(room, |sound, (hz, at)| sound.whine(at, hz, peak_dbfs));
        assert_heard(&process(&sound), &[]);
    }
}

#[test]
fn a_stroke_at_the_very_start_counts_once() {
    for first in [0.0, 0.004, 0.015, 0.03, 0.05] {
        let times = beats(first, 0.5, 3);
        assert_heard(
            &process(&Sound::quiet(RATE_HZ, 2.0).drum(&times, -12.0)),
            &times,
        );
    }
}

#[test]
fn sticks_are_heard_on_a_cymbal_that_rings_on() {
    let times = beats(0.5, 0.17, 40);
    assert_heard(
        &process(&Sound::quiet(RATE_HZ, 8.0).cymbal(&times, -20.0)),
        &times,
    );
}
