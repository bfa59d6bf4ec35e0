use proptest::prelude::*;

use super::read::parse;
use super::*;
use crate::config::Config;
use crate::model::{Micros, RecordingTrack, Source, StationId, Stroke};
use crate::patchbay::Input;

fn file(format: u8, division: [u8; 2], tracks: &[&[u8]]) -> Vec<u8> {
    let mut bytes = b"MThd\0\0\0\x06".to_vec();
    bytes.extend([0, format, 0, tracks.len() as u8, division[0], division[1]]);
    for track in tracks {
        bytes.extend(
            b"MTrk"
                .iter()
                .chain(&(track.len() as u32).to_be_bytes())
                .chain(*track),
        );
    }
    bytes
}

fn millis(bytes: &[u8]) -> Vec<i64> {
    parse(bytes)
        .unwrap()
        .notes
        .iter()
        .map(|note| note.time.0 / 1000)
        .collect()
}

const THREE_BEATS: &[u8] = &[100, 0x99, 38, 90, 100, 38, 90, 100, 38, 90];
/// A track that slows to one beat a second after 150 ticks.
const SLOWING: &[u8] = &[0x81, 0x16, 0xFF, 0x51, 3, 0x0F, 0x42, 0x40];

#[test]
fn a_tempo_change_in_one_track_moves_the_notes_of_another() {
    assert_eq!(
        millis(&file(1, [0, 100], &[THREE_BEATS, SLOWING])),
        [500, 1250, 2250]
    );
}

#[test]
fn smpte_time_follows_frames_and_not_tempo() {
    let at = |fps: i8| millis(&file(1, [-fps as u8, 10], &[SLOWING, THREE_BEATS]));
    assert_eq!(at(25), [400, 800, 1200]);
    assert_eq!(at(29), [333, 667, 1001]);
}

#[test]
fn a_damaged_track_is_refused_at_its_byte() {
    let fault = parse(&file(0, [0, 100], &[&THREE_BEATS[..9]])).unwrap_err();
    assert!(fault.subject == "track 1, byte 29", "{fault}");
}

const END: &[u8] = &[0, 0xFF, 0x2F, 0];

#[test]
fn wherever_a_file_is_cut_it_is_refused_or_has_all_its_notes() {
    let track = [THREE_BEATS, END].concat();
    let whole = file(1, [0, 100], &[&track, &track]);
    for length in 14..=whole.len() {
        match parse(&whole[..length]) {
            Ok(sequence) => assert_eq!(sequence.notes.len(), 6, "{length}"),
            Err(fault) => assert!(fault.cause.contains("cut short"), "{length}: {fault}"),
        }
    }
}

#[test]
fn stray_bytes_between_tracks_and_a_wrong_length_are_named_as_damage() {
    let track = [THREE_BEATS, END].concat();
    let mut stray = file(1, [0, 100], &[&track, &track]);
    stray.insert(22 + track.len(), 0);
    let mut too_short = file(0, [0, 100], &[&track]);
    too_short[21] = 7;
    for (bytes, place) in [(stray, "byte 36"), (too_short, "track 1, byte 29")] {
        let fault = parse(&bytes).unwrap_err();
        assert!(
            fault.subject == place && fault.cause.contains("damaged"),
            "{fault}"
        );
    }
}

fn channels_played(track: &[u8], config: &str) -> Result<Vec<u8>, String> {
    let song = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&song, file(0, [0, 100], &[track])).unwrap();
    read_sequence(song.path(), &Config::with(config).stations)
        .map(|sequence| sequence.notes.iter().map(|note| note.channel).collect())
        .map_err(|fault| fault.cause)
}

#[test]
fn of_a_whole_song_only_the_drums_play_and_the_channels_that_a_rule_names() {
    let (piano, bass, drum) = ([9, 0x90, 60, 90], [9, 0x91, 40, 90], [9, 0x99, 38, 90]);
    let song = [piano, bass, drum].concat();
    assert_eq!(channels_played(&song, ""), Ok(vec![10]));
    let rule = "stations = [{ at = [0, -6], midi = [{ channel = 2 }] }]";
    assert_eq!(channels_played(&song, rule), Ok(vec![2, 10]));
    assert_eq!(channels_played(&[piano, bass].concat(), ""), Ok(vec![1, 2]));
    let recording = [b"\0\xFF\x01\x15", RecordingTrack::MARK, &song].concat();
    assert_eq!(channels_played(&recording, ""), Ok(vec![1, 2, 10]));
}

#[test]
fn a_controller_that_gives_each_note_the_next_channel_plays_them_all() {
    let notes = |pitch: fn(u8) -> u8| -> Vec<u8> {
        let each = (0..60).map(|it| [9, 0x91 + it % 15, pitch(it), 90]);
        each.flatten().collect()
    };
    let of_one_kit = channels_played(&notes(|it| 36 + 2 * (it % 2)), "");
    assert_eq!(of_one_kit.unwrap().len(), 60);
    // Fifteen instruments that take turns, each on its own note, are still a song.
    let of_a_band = channels_played(&notes(|it| 30 + it % 15), "");
    assert_eq!(of_a_band, Ok(vec![10; 4]));
}

#[test]
fn a_flood_of_strokes_is_refused_but_not_one_of_notes_that_are_left_out() {
    let flood = |status| [&[0, status, 38, 90].repeat(1001), THREE_BEATS].concat();
    assert!(
        channels_played(&flood(0x99), "")
            .unwrap_err()
            .contains("1000 strokes")
    );
    assert_eq!(channels_played(&flood(0x90), ""), Ok(vec![10; 3]));
}

fn played_back(path: &std::path::Path) -> Vec<Input> {
    let play = Play {
        station: None,
        path: path.to_owned(),
    };
    let mut config = Config::default();
    config.stations.resize(12, Default::default());
    let mut playlist = Playlist::load(&[play], &config).unwrap();
    std::iter::from_fn(|| playlist.pop_due(Micros(i64::MAX))).collect()
}

fn stroke(seconds: f64, station: usize) -> Stroke {
    Stroke {
        time: Micros::from_seconds(seconds),
        station: StationId::from_index(station),
        note: 38,
        velocity: 90,
        source: Source::File,
    }
}

#[test]
fn a_recording_is_whole_at_every_save_and_spans_days_of_silence() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("day.mid");
    let strokes = [stroke(0.5, 0), stroke(0.5003, 11), stroke(200_000.0, 3)];
    let mut recorder =
        Recorder::begin(&path, std::fs::File::create(&path).unwrap(), Micros::ZERO).unwrap();
    assert_eq!(played_back(&path), []);
    recorder.on_stroke(strokes[1]);
    recorder.on_stroke(strokes[0]);
    recorder.save(Micros::from_seconds(1.0)).unwrap();
    assert_eq!(played_back(&path), strokes.map(Input::Stroke)[..2]);
    recorder.on_stroke(strokes[2]);
    recorder.save(Micros(i64::MAX)).unwrap();
    assert_eq!(played_back(&path), strokes.map(Input::Stroke));
}

#[test]
fn a_recording_of_version_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stored.mid");
    let track = b"\0\xFF\x01\x15worldtree recording 1\xA7\x08\x93\x26\x5A\0\x26\0\0\xFF\x2F\0";
    std::fs::write(&path, file(0, 5000_u16.to_be_bytes(), &[track])).unwrap();
    assert_eq!(played_back(&path), [Input::Stroke(stroke(0.5, 3))]);
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn any_bytes_give_ordered_notes_or_a_message_with_a_place(
        format in 0..3_u8, division: [u8; 2], track: Vec<u8>, cut in 0..40_usize, raw: Vec<u8>
    ) {
        let framed = file(format, division, &[&[THREE_BEATS, &track].concat()]);
        for bytes in [&framed[..], &framed[..framed.len().saturating_sub(cut)], &raw] {
            match parse(bytes) {
                Ok(sequence) => prop_assert!(sequence.notes.is_sorted_by_key(|note| note.time)),
                Err(fault) => prop_assert!(fault.subject.contains("byte ")),
            }
        }
    }
}
