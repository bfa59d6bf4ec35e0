//! The room, then a few strokes.

use super::*;
use crate::onset::CalibrationProgress::{
    self, AwaitingStrokes, Done, Failed, Idle, ListeningToRoom,
};

fn crowd(seconds: f64) -> Sound {
    Sound::quiet(RATE_HZ, seconds).talk(-30.0).clap(-26.0)
}

fn calibrating() -> Listener {
    let mut listener = listener(&[Mic {
        channel: 2,
        ..Mic::default()
    }]);
    listen(
        &mut listener,
        START - Micros::from_millis(100),
        &[&Sound::quiet(RATE_HZ, 0.1)],
        None,
    );
    assert_eq!(listener.calibration(FIRST), Idle);
    listener.calibrate(FIRST);
    listener
}

fn progress_after(sound: &Sound) -> CalibrationProgress {
    let mut listener = calibrating();
    listen(&mut listener, START, &[sound], None);
    listener.calibration(FIRST)
}

#[test]
fn a_calibration_silences_talk_and_applause_and_keeps_softer_strokes() {
    // A knock while the room is heard is left out.
    let sound = crowd(9.0)
        .drum(&[2.05], -8.0)
        .drum(&beats(5.5, 0.5, 6), -8.0);
    let Done(mic) = progress_after(&sound) else {
        panic!("not done")
    };
    assert_eq!(mic.channel, 2);
    assert!(
        (-12.0..=-7.0).contains(&mic.stroke_dbfs.unwrap()),
        "{mic:?}"
    );

    let times = beats(10.2, 1.0, 9);
    let later = crowd(20.0).drum(&times, -14.0);
    assert!(process(&later).len() > 30);
    assert_heard(&hear_with(mic, &later), &times);
}

#[test]
fn a_calibration_counts_a_hand_that_touches_the_drum_before_it_lands() {
    let room = crowd(5.0);
    let hands = Sound::quiet(RATE_HZ, 9.0).drum(&beats(5.5, 0.5, 6), -26.0);
    let sound = hands.drum(&beats(5.507, 0.5, 6), -6.0).and(&room);
    let progress = progress_after(&sound);
    assert!(matches!(progress, Done(_)), "{progress:?}");
}

#[test]
fn a_calibration_in_an_empty_hall_still_keeps_the_crowd_out() {
    let Done(mic) = progress_after(&Sound::quiet(RATE_HZ, 9.0).drum(&beats(5.5, 0.5, 6), -3.0))
    else {
        panic!("not done")
    };
    assert_heard(&hear_with(mic, &crowd(10.0).louder(-3.0)), &[]);
}

#[test]
fn a_calibration_counts_down_and_takes_no_clap_for_a_stroke() {
    let ListeningToRoom { seconds_left } = progress_after(&crowd(2.0)) else {
        panic!("not listening")
    };
    assert!((seconds_left - 3.0).abs() < 0.2);
    assert_eq!(
        progress_after(&crowd(9.0).drum(&[6.2, 7.2], -8.0)),
        AwaitingStrokes { left: 4 }
    );
}

#[test]
fn a_calibration_fails_when_the_drum_is_no_louder_than_the_room_or_the_microphone_goes() {
    let outcome = progress_after(&crowd(38.0).drum(&beats(5.5, 0.5, 60), -30.0));
    assert!(
        matches!(&outcome, Failed(why) if why.contains("nearer")),
        "{outcome:?}"
    );

    let mut listener = calibrating();
    listener.lose(FIRST);
    assert!(matches!(listener.calibration(FIRST), Failed(_)));
    listener.calibrate(FIRST);
    assert!(matches!(listener.calibration(FIRST), Failed(_)));
}

#[test]
fn a_stored_calibration_keeps_its_keys() {
    let stored = "device = \"USB\"\nchannel = 2\ngate_dbfs = -31.0\nstroke_dbfs = -11.0\n";
    let mic: Mic = toml::from_str(stored).unwrap();
    assert_eq!(toml::to_string(&mic).unwrap(), stored);
    let heard = hear_with(
        mic,
        &Sound::quiet(RATE_HZ, 2.0)
            .drum(&[0.5], -35.0)
            .drum(&[1.5], -9.0),
    );
    assert_heard(&heard, &[1.5]);
    assert!((85..=108).contains(&heard[0].stroke.velocity));
}
