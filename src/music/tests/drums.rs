use super::*;
use crate::model::Cue;

fn one_stroke(note: u8, velocity: u8) -> Vec<f32> {
    let mut studio = Studio::new(KITS);
    studio.strike(0.0, 1, note, velocity);
    studio.left(0.3)
}

fn first_sound(sound: &[f32]) -> Option<usize> {
    sound.iter().position(|sample| *sample != 0.0)
}

#[test]
fn a_stroke_sounds_on_the_frame_of_its_time_plus_the_delay() {
    for (frame, delay_frames) in [(0, 0), (169, 0), (170, 0), (1234, 0), (77, 144)] {
        let mut studio = Studio::new(KITS);
        let seconds = |frames: usize| frames as f64 / f64::from(RATE_HZ);
        let delay = Micros::from_seconds(seconds(delay_frames));
        studio.mixer.delay_strokes(delay);
        studio.strike(seconds(frame), 0, 38, 100);
        assert_eq!(first_sound(&studio.left(0.1)), Some(frame + delay_frames));
    }
}

#[test]
fn a_late_stroke_sounds_at_once_and_a_stale_one_never() {
    for (late_s, expected) in [(0.02, Some(0)), (1.0, None)] {
        let mut studio = Studio::new(KITS);
        studio.strike(-late_s, 0, 38, 100);
        assert_eq!(first_sound(&studio.left(0.1)), expected);
    }
}

#[test]
fn every_note_speaks_within_a_millisecond_and_dies_away_at_any_rate() {
    for rate_hz in [8000, 44_100, 192_000] {
        let mut studio = Studio::with(KITS, None, rate_hz, 2);
        for note in 0..=127 {
            let mut studio = Studio::with(KITS, None, rate_hz, 2);
            studio.strike(0.0, 1, note, 127);
            let sound = studio.left(0.06);
            let attack = peak(&sound[..rate_hz as usize / 1000]);
            assert!((0.03..0.85).contains(&peak(&sound)), "{note} at {rate_hz}");
            assert!(attack > 0.1 * peak(&sound), "{note} at {rate_hz}");
        }
        (35..60).for_each(|note| studio.strike(0.0, 1, note, 127));
        studio.left(16.0);
        assert_eq!(peak(&studio.left(0.1)), 0.0);
    }
}

#[test]
fn kit_notes_get_fitting_voices() {
    let share = |note, hz| share_db(&one_stroke(note, 100), hz);
    assert!(share(36, 0.0..120.0) > -2.0);
    assert!(share(36, 150.0..2e4) > -7.0, "the kick on small speakers");
    assert!(share(38, 150.0..500.0) > -4.0 && share(38, 2000.0..2e4) > -10.0);
    for cymbal in [22, 26, 42, 44, 46, 51, 59] {
        assert!(share(cymbal, 2000.0..2e4) > -2.5, "{cymbal}");
    }
    for crash in [49, 52, 55, 57] {
        assert!(share(crash, 2000.0..2e4) > -5.0, "{crash}");
    }
    let toms = [
        (41, 82.4),
        (43, 98.0),
        (45, 110.0),
        (47, 146.8),
        (48, 164.8),
        (50, 196.0),
    ];
    for (tom, hz) in toms {
        assert!(share(tom, 0.93 * hz..1.2 * hz) > -2.0, "{tom}");
    }
}

#[test]
fn a_harder_stroke_is_louder_and_brighter() {
    for note in [36, 38, 42, 45, 51, 60, 90] {
        let [soft, middle, hard] = [20, 70, 127].map(|velocity| one_stroke(note, velocity));
        assert!(rms_db(&middle) > rms_db(&soft) + 8.0, "{note}");
        assert!(rms_db(&hard) > rms_db(&middle) + 5.0, "{note}");
        let treble = |sound| share_db(sound, 7000.0..2e4);
        assert!(treble(&hard) > treble(&soft) + 0.5, "{note}");
    }
}

#[test]
fn repeated_strokes_differ_in_timbre_but_hardly_in_level() {
    for note in [36, 38, 42, 45] {
        let mut studio = Studio::new(KITS);
        let mut take = || {
            studio.strike(0.0, 1, note, 100);
            during(&studio.left(1.5), 0.0..0.1).to_vec()
        };
        let takes: Vec<_> = (0..6).map(|_| take()).collect();
        for pair in takes.windows(2) {
            let (a, b) = (&pair[0], &pair[1]);
            let difference: Vec<f32> = a.iter().zip(b).map(|(a, b)| a - b).collect();
            assert!(rms_db(&difference) > rms_db(a) - 25.0, "{note}");
            assert!((rms_db(a) - rms_db(b)).abs() < 2.0, "{note}");
        }
    }
}

#[test]
fn a_closed_hi_hat_cuts_the_open_one_of_its_own_kit_only() {
    let ring_db = |open, then: Option<(usize, u8)>| {
        let mut studio = Studio::new(KITS);
        studio.strike(0.0, 1, open, 120);
        if let Some((station, note)) = then {
            studio.strike(0.05, station, note, 10);
        }
        rms_db(during(&studio.left(0.3), 0.15..0.3))
    };
    for (open, closed) in [(46, 42), (46, 44), (26, 22), (23, 42)] {
        let free = ring_db(open, None);
        assert!(ring_db(open, Some((1, closed))) < free - 10.0, "{open}");
        assert!(ring_db(open, Some((2, closed))) > free - 1.0, "{open}");
    }
}

#[test]
fn drums_are_panned_to_their_stations() {
    let rightness_db = [0, 1, 2, 3].map(|station| {
        let mut studio = Studio::new(KITS);
        studio.strike(0.0, station, 38, 100);
        let sound = studio.record(0.2);
        rms_db(&sound[1]) - rms_db(&sound[0])
    });
    assert!(rightness_db.is_sorted_by(|a, b| a + 4.0 < *b));
    assert!(rightness_db[0] < -10.0 && rightness_db[3] > 10.0);
}

#[test]
fn a_station_with_a_speaker_sounds_there_alone_or_is_panned_when_it_is_missing() {
    let config = format!("{NO_MUSIC}[[stations]]\nat = [0, -6]\nspeaker = 5");
    for (channels, expected) in [(6, vec![4]), (2, vec![0, 1]), (1, vec![0])] {
        let mut studio = Studio::with(&config, None, RATE_HZ, channels);
        studio.strike(0.0, 0, 38, 100);
        let sound = studio.record(0.2);
        let sounding = (0..channels).filter(|channel| peak(&sound[*channel]) > 0.0);
        assert_eq!(sounding.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn voices_can_be_switched_off_and_a_microphone_has_none_unless_asked() {
    for (drums, voice, source, sounds) in [
        (true, "", Source::Key, true),
        (true, "", Source::Mic, false),
        (true, "voice = true", Source::Mic, true),
        (true, "voice = false", Source::Midi, false),
        (false, "", Source::Midi, false),
        (false, "", Source::Crowd, false),
        (false, "voice = true", Source::Midi, true),
    ] {
        let station = format!("[[stations]]\nat = [0, -6]\n{voice}");
        let mut studio = Studio::new(&format!("{NO_MUSIC}[sound]\ndrums = {drums}\n{station}"));
        let stroke = studio.stroke(0.0, 0, 38, 100);
        studio.mixer.strike(&Stroke { source, ..stroke });
        let heard = peak(&studio.left(0.1)) > 0.0;
        assert_eq!(heard, sounds, "{drums} {voice} {source:?}");
    }
}

#[test]
fn the_crowd_drums_softly_and_stops_when_it_is_dismissed() {
    let crowd = |is_dismissed: bool| {
        let mut studio = Studio::new(&format!("{KITS}[attract]\nvolume = 0.25"));
        let (stroke, source) = (studio.stroke(0.04, 1, 36, 100), Source::Crowd);
        studio
            .mixer
            .take_cue(&Cue::Stroke(Stroke { source, ..stroke }));
        if is_dismissed {
            studio.mixer.take_cue(&Cue::StandInsDismissed);
        }
        peak(&studio.left(0.3))
    };
    assert!((crowd(false) / peak(&one_stroke(36, 100)) - 0.25).abs() < 0.01);
    assert_eq!(crowd(true), 0.0);
}
