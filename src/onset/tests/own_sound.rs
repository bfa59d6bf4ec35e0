//! The show's real band and drum voices, fed back through made-up rooms.

use rand::RngExt;

use super::*;
use crate::config::Config;
use crate::model::{Ratings, Source, Stroke, rng_for};
use crate::music::Mixer;

const SECONDS: f64 = 40.0;
const BPM: f64 = 96.0;
const STROKE_DBFS: f32 = -6.0;
/// The echo's peak, 15 dB under a stroke's.
const ECHO_DBFS: f32 = STROKE_DBFS - 15.0;

/// The band grows to its fullest while four pads are played. Gives its mono mix and its left speaker.
fn show() -> (Sound, Sound) {
    let mut mixer = Mixer::new(&Config::default(), &Default::default(), RATE_HZ, 2, 1);
    let mut rng = rng_for("pads", 0);
    let mut stereo = vec![0.0; 2 * (SECONDS * f64::from(RATE_HZ)) as usize];
    let step_seconds = 15.0 / BPM;
    let step_samples = 2 * (step_seconds * f64::from(RATE_HZ)) as usize;
    for (step, block) in stereo.chunks_mut(step_samples).enumerate() {
        let time = Micros::from_seconds(step as f64 * step_seconds);
        let mut ratings = Ratings {
            time,
            ..Ratings::silent(Micros::ZERO, BPM)
        };
        ratings.stations[..4]
            .iter_mut()
            .for_each(|rating| rating.merit = (step as f32 / 100.0).min(0.9));
        mixer.follow(&ratings);
        if rng.random_bool(0.4) {
            mixer.strike(&Stroke {
                time,
                station: StationId::from_index(rng.random_range(0..4)),
                note: [36, 38, 42, 45, 49][rng.random_range(0..5)],
                velocity: rng.random_range(50..=127),
                source: Source::Midi,
            });
        }
        mixer.render(block, time);
    }
    let mix = |left_share: f32| Sound {
        rate_hz: RATE_HZ,
        samples: stereo
            .chunks(2)
            .map(|pair| pair[0] * left_share + pair[1] * (1.0 - left_share))
            .collect(),
    };
    (mix(0.5), mix(0.8))
}

fn hear_beside(played: &Sound, sound: &Sound) -> Vec<Heard> {
    let sound = Sound::quiet(RATE_HZ, SECONDS).and(sound);
    listen(
        &mut listener(&[Mic::default()]),
        START,
        &[&sound],
        Some(played),
    )
}

#[test]
fn the_show_does_not_play_itself_and_strokes_on_its_beat_are_heard() {
    let (played, speaker) = show();
    for (delay, reverberation) in [(0.004, 0.3), (0.04, 0.8), (0.25, 1.8), (0.6, 0.5)] {
        let echo = speaker
            .across_a_room(delay, reverberation)
            .peaking_at(ECHO_DBFS);
        let unaware = process(&echo).len();
        let false_strokes = hear_beside(&played, &echo).len();

        let times = beats(f64::from(delay), 60.0 / BPM, 62);
        let heard = hear_beside(&played, &echo.drum(&times, STROKE_DBFS));
        let is_heard = |time: &&f64| heard.iter().any(|it| (seconds(it) - **time).abs() < 0.01);
        let found = times.iter().filter(is_heard).count();
        let extra = heard.len() - found;
        let report = format!(
            "{delay} s late: {unaware} false if unaware, else {false_strokes}; {found} of 62 heard, and {extra} more"
        );
        println!("{report}");
        assert!(
            unaware >= 5 && false_strokes == 0 && found >= 61 && extra <= 1,
            "{report}"
        );
    }
}

#[test]
fn an_amplifier_that_is_switched_on_or_turned_up_late_plays_one_stroke_at_most() {
    let (played, speaker) = show();
    for (delay, reverberation, before) in [(0.03, 0.6, 0.0), (0.25, 1.5, 0.0), (0.01, 0.4, 0.1)] {
        let mut speaker = speaker.clone();
        speaker.samples[..15 * RATE_HZ as usize]
            .iter_mut()
            .for_each(|sample| *sample *= before);
        let echo = speaker
            .across_a_room(delay, reverberation)
            .peaking_at(ECHO_DBFS);
        let times = beats(20.0, 60.0 / BPM, 30);
        let heard = hear_beside(&played, &echo.drum(&times, STROKE_DBFS));
        let (real, false_times): (Vec<f64>, Vec<f64>) = (heard.iter().map(seconds))
            .partition(|it| times.iter().any(|time| (it - time).abs() < 0.01));
        println!(
            "{} of 30 heard, and false strokes at {false_times:.1?}",
            real.len()
        );
        assert!(
            real.len() >= 29 && false_times.len() <= 1,
            "{real:.1?} {false_times:.1?}"
        );
    }
}

#[test]
fn a_band_that_has_only_just_come_in_hides_few_strokes_that_are_hardly_louder() {
    let (played, speaker) = show();
    let found = [(0.02, 0.4), (0.1, 0.8), (0.2, 0.5)].map(|(delay, reverberation)| {
        let echo = speaker
            .across_a_room(delay, reverberation)
            .peaking_at(ECHO_DBFS);
        let times = beats(0.3, 0.45, 10);
        let heard = hear_beside(&played, &echo.drum(&times, ECHO_DBFS + 3.0));
        let is_real = |it: &Heard| times.iter().any(|time| (seconds(it) - time).abs() < 0.03);
        assert!(heard.iter().all(is_real), "{heard:?}");
        heard.len()
    });
    assert!(found.iter().all(|it| *it >= 9), "{found:?}");
}

#[test]
fn a_dropout_of_the_speakers_is_not_learned() {
    let (played, mut speaker) = show();
    speaker.samples[20 * RATE_HZ as usize..][..RATE_HZ as usize / 4].fill(0.0);
    let echo = speaker.across_a_room(0.03, 0.1).peaking_at(ECHO_DBFS);
    assert_heard(&hear_beside(&played, &echo), &[]);
}

#[test]
fn music_that_the_microphone_cannot_hear_hides_no_soft_stroke() {
    // By then it has heard each of the band's instruments once.
    let times = beats(5.0, 0.31, 110);
    let drum = Sound::quiet(RATE_HZ, SECONDS).drum(&times, -40.0);
    assert_heard(&hear_beside(&show().0, &drum), &times);
}

#[test]
fn a_drummer_who_keeps_the_bands_time_is_not_learned_as_its_echo() {
    let (played, speaker) = show();
    let accents = beats(5.0, 60.0 / BPM, 54);
    let ghosts = beats(5.0 + 30.0 / BPM, 60.0 / BPM, 54);
    let kit = Sound::quiet(RATE_HZ, SECONDS)
        .drum(&accents, STROKE_DBFS)
        .cymbal(&accents, -18.0)
        .drum(&ghosts, -19.0);
    for echo_dbfs in [-200.0, -36.0] {
        let echo = speaker.across_a_room(0.02, 0.6).peaking_at(echo_dbfs);
        let heard = hear_beside(&played, &echo.and(&kit));
        let is_heard = |time: &&f64| heard.iter().any(|it| (seconds(it) - **time).abs() < 0.01);
        let found = accents.iter().chain(&ghosts).filter(is_heard).count();
        assert!(
            found >= 106 && heard.len() == found,
            "{found} of 108, in {}",
            heard.len()
        );
    }
}

#[test]
fn speakers_that_stall_as_they_start_do_not_pass_for_a_room_without_echo() {
    let played = Sound::quiet(RATE_HZ, 8.0).drum(&beats(0.0, 0.3, 26), -6.0);
    let mut listener = listener(&[Mic::default()]);
    let first_buffer = Sound {
        samples: played.samples[..RATE_HZ as usize / 8].to_vec(),
        ..played.clone()
    };
    let before = START - Micros::from_seconds(2.0);
    listen(
        &mut listener,
        before,
        &[&Sound::quiet(RATE_HZ, 2.0)],
        Some(&first_buffer),
    );
    let echo = played.across_a_room(0.03, 0.3).peaking_at(ECHO_DBFS);
    assert_heard(&listen(&mut listener, START, &[&echo], Some(&played)), &[]);
}

#[test]
fn crackling_speakers_play_no_strokes() {
    let (played, mut speaker) = show();
    for stretch in speaker.samples.chunks_mut(RATE_HZ as usize / 7) {
        stretch
            .iter_mut()
            .take(RATE_HZ as usize / 50)
            .for_each(|sample| *sample = 0.0);
    }
    let heard = hear_beside(
        &played,
        &speaker.across_a_room(0.03, 0.01).peaking_at(ECHO_DBFS),
    );
    assert!(
        heard.len() <= 1,
        "{:.1?}",
        heard.iter().map(seconds).collect::<Vec<_>>()
    );
}

#[test]
fn a_stream_that_comes_back_with_another_delay_plays_no_strokes() {
    let played = Sound::quiet(RATE_HZ, 10.0).drum(&beats(0.2, 0.7, 13), -6.0);
    let mut listener = listener(&[Mic::default()]);
    for (start, delay) in [(0.0, 0.15), (10.1, 0.05)] {
        let echo = played.across_a_room(delay, 0.3).peaking_at(ECHO_DBFS);
        let start = START + Micros::from_seconds(start);
        assert_heard(&listen(&mut listener, start, &[&echo], Some(&played)), &[]);
    }
}

#[test]
fn speakers_that_stumble_all_the_time_do_not_deafen_the_microphone() {
    let played = show().0;
    let times = beats(5.0, 0.625, 50);
    let sound = played
        .across_a_room(0.05, 0.5)
        .peaking_at(ECHO_DBFS)
        .drum(&times, STROKE_DBFS);
    let (mut listener, mut heard) = (listener(&[Mic::default()]), Vec::new());
    let blocks = played
        .samples
        .as_chunks()
        .0
        .iter()
        .zip(sound.samples.chunks(PlayedBlock::FRAMES));
    for (index, (&samples, microphone)) in blocks.enumerate() {
        let at =
            START + Micros::from_seconds((index * PlayedBlock::FRAMES) as f64 / f64::from(RATE_HZ));
        let heard_at = at + Micros::from_millis(25 * (index as i64 / 30 % 2));
        listener.played(&PlayedBlock {
            heard_at,
            rate_hz: RATE_HZ,
            samples,
        });
        listener.process(FIRST, RATE_HZ, at, microphone, |found| heard.push(found));
    }
    assert!((45..=51).contains(&heard.len()), "{} of 50", heard.len());
}

#[test]
fn the_show_s_drums_play_no_strokes_when_a_sound_server_s_delay_slips() {
    let mut false_strokes = Vec::new();
    for (seed, delay, volume) in [
        (1, 0.04, 0.3),
        (2, 0.06, 0.8),
        (3, 0.02, 0.3),
        (4, 0.11, 0.1),
        (5, 0.05, 0.5),
    ] {
        let config = Config::with(&format!("sound.volume = {volume}"));
        let mut mixer = Mixer::new(&config, &Default::default(), RATE_HZ, 1, seed);
        let mut ratings = Ratings::silent(Micros::ZERO, BPM);
        ratings.beat.wait(true);
        mixer.follow(&ratings);
        let mut played = Sound::quiet(RATE_HZ, 12.0);
        for (step, block) in played
            .samples
            .chunks_mut(RATE_HZ as usize * 3 / 10)
            .enumerate()
        {
            let time = Micros::from_millis(300 * step as i64);
            if step >= 10 + 3 * seed as usize {
                let note = [36, 42, 38, 42][step % 4];
                mixer.strike(&Stroke {
                    time,
                    station: FIRST,
                    note,
                    velocity: 100,
                    source: Source::Midi,
                });
            }
            mixer.render(block, time);
        }
        // Its loop has no room and no hiss, and says nothing when it falls behind.
        let [mut echo, later] =
            [delay, delay + 0.13].map(|delay| played.across_a_room(delay, 0.0).louder(-13.0));
        let slips = 8 * RATE_HZ as usize + 9000;
        let fades = (slips..)
            .zip(0..)
            .map(|(at, step)| (at, (step as f32 / 900.0).min(1.0)));
        for (at, share) in fades.take(echo.samples.len() - slips) {
            echo.samples[at] += share * (later.samples[at] - echo.samples[at]);
        }
        let heard = listen(
            &mut listener(&[Mic::default()]),
            START,
            &[&echo],
            Some(&played),
        );
        false_strokes.extend(heard.iter().map(|it| (seed, seconds(it))));
    }
    assert!(false_strokes.is_empty(), "{false_strokes:.2?}");
}
