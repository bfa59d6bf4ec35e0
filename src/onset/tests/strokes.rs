//! One drum, then two side by side.

use proptest::prelude::*;

use super::*;

#[test]
fn from_the_third_every_stroke_is_announced_within_10_ms_at_any_rate_and_gain() {
    let times = beats(0.3, 0.2137, 12);
    for rate_hz in [8_000, 16_000, 22_050, 44_100, 48_000, 96_000, 192_000] {
        for peak_dbfs in [-3.0, -45.0] {
            let heard = process(&Sound::quiet(rate_hz, 3.0).drum(&times, peak_dbfs));
            assert_heard(&heard, &times);
            for (heard, time) in heard.iter().zip(&times) {
                let delay = (heard.announced - START).seconds() - time;
                // Until a drum is familiar it could be anything, so it is heard out a little longer.
                let most = if *time <= times[1] { 0.025 } else { 0.01 };
                assert!((0.0..most).contains(&delay), "{delay} s at {rate_hz} Hz");
            }
        }
    }
}

#[test]
fn a_roll_of_sixteen_strokes_a_second_is_heard_whole() {
    let times = beats(0.3, 1.0 / 16.0, 40);
    assert_heard(
        &process(&Sound::quiet(RATE_HZ, 3.0).drum(&times, -12.0)),
        &times,
    );
}

#[test]
fn harder_strokes_have_higher_velocities() {
    let sound = [-6.0, -14.0, -22.0, -30.0].iter().zip(beats(0.5, 0.5, 4));
    let sound = sound.fold(Sound::quiet(RATE_HZ, 3.0), |sound, (peak, time)| {
        sound.drum(&[time], *peak)
    });
    let velocities: Vec<u8> = process(&sound)
        .iter()
        .map(|it| it.stroke.velocity)
        .collect();
    assert_eq!(velocities.len(), 4);
    assert!(velocities.is_sorted_by(|a, b| *a > b + 8), "{velocities:?}");
}

#[test]
fn talk_is_no_drumming_and_hides_not_even_a_first_stroke() {
    let times = beats(5.1, 0.6, 8);
    let heard = process(&Sound::quiet(RATE_HZ, 10.0).talk(-24.0).drum(&times, -8.0));
    // Nothing tells the very first consonant after silence from a tap.
    let settled = heard.iter().filter(|it| (0.2..5.2).contains(&seconds(it)));
    assert_heard(settled, &times[..1]);
    let heard: Vec<f64> = heard.iter().map(seconds).collect();
    // Once drums lead, a syllable passes for a ghost note, and merges with a stroke just after it.
    let is_heard = |time: &f64| heard.iter().any(|it| (-0.035..0.01).contains(&(it - time)));
    assert!(times.iter().all(is_heard), "{heard:.3?}");
}

#[test]
fn a_bass_stroke_with_no_click_is_heard_over_a_murmur() {
    let (slaps, booms) = (beats(0.5, 0.6, 12), beats(2.0, 0.6, 9));
    let murmur = Sound::quiet(RATE_HZ, 8.0).louder(40.0);
    let heard = process(&murmur.drum(&slaps, -8.0).boom(&booms, -20.0));
    let is_heard = |time: &f64| heard.iter().any(|it| (seconds(it) - time).abs() < 0.02);
    assert!(booms.iter().all(is_heard), "{} heard", heard.len());
    assert_eq!(heard.len(), slaps.len() + booms.len());
}

#[test]
fn a_bass_drum_that_swells_is_heard_and_does_not_hide_every_faint_stroke() {
    let (loud, soft) = (beats(0.5, 0.6, 12), beats(2.1, 0.6, 9));
    let late: Vec<f64> = loud.iter().map(|time| time + 0.02).collect();
    let kicks = Sound::quiet(RATE_HZ, 8.0)
        .drum(&loud, -16.0)
        .boom(&late, -3.0);
    let heard = process(&kicks.drum(&soft, -36.0));
    let is_heard = |time: &f64| heard.iter().any(|it| (seconds(it) - time).abs() < 0.01);
    // The soft ones are 33 dB under the boom, which is at the edge of what the network believes.
    let found = soft.iter().copied().filter(is_heard).count();
    assert!(
        loud.iter().all(is_heard) && found >= 4,
        "{found} of {}",
        heard.len()
    );
}

#[test]
fn an_offset_a_running_start_and_a_gap_are_no_strokes() {
    let mut sound = Sound::quiet(RATE_HZ, 1.0).louder(50.0);
    sound.samples.iter_mut().for_each(|sample| *sample += 0.3);
    let mut listener = listener(&[Mic::default()]);
    assert_heard(&listen(&mut listener, START, &[&sound], None), &[]);
    listener.skip_a_gap(FIRST);
    let resumed = START + Micros::from_seconds(1.1);
    assert_heard(
        &listen(&mut listener, resumed, &[&sound.louder(9.0)], None),
        &[],
    );
}

#[test]
fn samples_that_are_no_numbers_do_no_lasting_harm() {
    let times = beats(1.0, 0.3, 5);
    let mut sound = Sound::quiet(RATE_HZ, 3.0).drum(&times, -12.0);
    sound.samples[9000..9003].copy_from_slice(&[f32::NAN, f32::INFINITY, -f32::MAX]);
    assert_heard(&process(&sound), &times);
}

proptest! {
    #![proptest_config(crate::seeded(12))]
    #[test]
    fn the_size_of_the_callbacks_changes_nothing(size in prop_oneof![1..40_usize, 40..70_000_usize]) {
        let times = beats(0.3, 0.31, 5);
        let sound = Sound::quiet(RATE_HZ, 2.0).drum(&times, -12.0);
        let (mut listener, mut heard) = (listener(&[Mic::default()]), Vec::new());
        for (index, samples) in sound.samples.chunks(size).enumerate() {
            let at = START + Micros::from_seconds((index * size) as f64 / f64::from(RATE_HZ));
            listener.process(FIRST, RATE_HZ, at, samples, |found| heard.push(found));
        }
        assert_heard(&heard, &process(&sound).iter().map(seconds).collect::<Vec<_>>());
        assert_heard(&heard, &times);
    }
}

/// Two drums, each heard by the other's microphone `loss_db` down. The right one's gain is higher.
fn duet(mics: [Mic; 2], drums: [Sound; 2], loss_db: f32, right_gain_db: f32) -> [Vec<Heard>; 2] {
    let leak = |from: &Sound| from.across_a_room(0.009, 0.4).louder(-loss_db);
    let left = drums[0].clone().and(&leak(&drums[1]));
    let right = drums[1].clone().and(&leak(&drums[0])).louder(right_gain_db);
    let heard = listen(&mut listener(&mics), START, &[&left, &right], None);
    let (left, right) = heard.iter().partition(|it| it.stroke.station == FIRST);
    [left, right]
}

fn drumming(times: &[f64], peak_dbfs: f32) -> Sound {
    Sound::quiet(RATE_HZ, 9.0).drum(times, peak_dbfs)
}

#[test]
fn a_drum_heard_by_its_neighbour_counts_once_for_its_own_player() {
    let times = [beats(0.5, 0.5, 16), beats(0.75, 0.5, 16)];
    for (device, loss_db) in [("default", 10.0), ("default", 25.0), ("another", 10.0)] {
        let right = Mic {
            device: device.to_owned(),
            ..Mic::default()
        };
        let drums = [drumming(&times[0], -10.0), drumming(&times[1], -14.0)];
        let heard = duet([Mic::default(), right], drums, loss_db, 0.0);
        assert_heard(&heard[0], &times[0]);
        assert_heard(&heard[1], &times[1]);
    }
}

#[test]
fn a_soft_player_who_joins_a_loud_one_on_the_beat_is_heard_too() {
    let loud = beats(0.5, 0.4, 20);
    for lateness in [0.0, 0.025] {
        let soft: Vec<f64> = loud[12..].iter().map(|time| time + lateness).collect();
        let heard = duet(
            Default::default(),
            [drumming(&loud, -8.0), drumming(&soft, -17.0)],
            26.0,
            0.0,
        );
        assert_heard(&heard[0], &loud);
        assert_eq!(heard[1].len(), soft.len());
    }
}

#[test]
fn calibration_evens_out_a_microphone_that_is_far_hotter_than_its_neighbour() {
    let times = [beats(0.5, 0.5, 16), beats(0.75, 0.5, 16)];
    let mics = [-26.0, -8.0].map(|dbfs| Mic {
        stroke_dbfs: Some(dbfs),
        ..Mic::default()
    });
    let heard = duet(
        mics,
        [drumming(&times[0], -26.0), drumming(&times[1], -26.0)],
        14.0,
        18.0,
    );
    assert_heard(&heard[0], &times[0]);
    assert_heard(&heard[1], &times[1]);
}

#[test]
fn a_microphone_that_stalls_does_not_hold_up_its_neighbour() {
    let mut listener = listener(&[Mic::default(), Mic::default()]);
    let quiet = Sound::quiet(RATE_HZ, 0.5);
    listen(
        &mut listener,
        START - Micros::from_millis(500),
        &[&quiet, &quiet],
        None,
    );
    assert_heard(
        &listen(&mut listener, START, &[&quiet.drum(&[0.4], -12.0)], None),
        &[0.4],
    );
}
