//! Reads the curator's track.

use crate::config::{Mistake, MusicSettings};
use crate::devices::audio_file::{AudioFile, Unreadable};
use crate::model::TrackBeat;
use crate::music::{StereoFrame, Track, resampled};
use crate::onset::{Hints, track_beat};

const FULL_SCALE: f32 = -(i16::MIN as f32);

/// Why a file makes no track.
#[derive(Debug, thiserror::Error)]
enum Unplayable {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("it is longer than {:.1} minutes, the limit at {rate_hz} Hz", Track::MOST_FRAMES as f64 / rate_hz / 60.0)]
    TooLong { rate_hz: f64 },
    #[error("it lasts only {seconds:.2} s")]
    TooShort { seconds: f64 },
    #[error("its rate changes from {0} to {1} Hz")]
    Rates(u32, u32),
}

pub fn read_track(music: &MusicSettings) -> Result<Track, Mistake> {
    let path = &music.track;
    let mistake = |cause: Unplayable| {
        let remedy = match &cause {
            Unplayable::Unreadable(cause) => cause.remedy(path),
            _ => "choose another file, or the band".to_owned(),
        };
        Mistake::new(
            "music.track",
            format!("{path:?} cannot be played: {cause}"),
            remedy,
        )
    };
    let mut file = AudioFile::open(path).map_err(|cause| mistake(cause.into()))?;
    let rate_hz = file.rate_hz();
    let hints = Hints {
        typed_bpm: music.bpm,
        typed_first_beat_s: music.first_beat_seconds,
        tagged_bpm: file.tagged_bpm,
    };
    let frames = read_frames(&mut file, rate_hz).map_err(mistake)?;
    let seconds = frames.len() as f64 / f64::from(rate_hz);
    let mono = frames
        .iter()
        .map(|[left, right]| f32::from(*left).midpoint(f32::from(*right)) / FULL_SCALE);
    let beat = track_beat(mono, rate_hz, hints);
    let first_beat = music.first_beat_seconds.unwrap_or(0.0);
    match Track::looped(frames, rate_hz, beat) {
        Some(track) => Ok(track),
        None if first_beat == 0.0 => Err(mistake(Unplayable::TooShort { seconds })),
        None => Err(Mistake::new(
            "music.first_beat_seconds",
            format!(
                "{path:?} ends after {seconds:.2} s, too soon for a first beat at {first_beat}"
            ),
            "give the time of a beat near its start",
        )),
    }
}

/// What a curator should know of the beat that a track plays to.
pub fn remark_on_track(beat: TrackBeat) -> Option<Mistake> {
    match beat.own_bpm {
        Some(own) if beat.disagrees => Some(Mistake::new(
            "music.bpm",
            format!(
                "it is {}, but the track keeps {own:.2} beats a minute",
                beat.bpm
            ),
            "leave bpm out to use the track's own",
        )),
        Some(_) => None,
        None if beat.is_typed => Some(Mistake::new(
            "music.bpm",
            "the track seems to have no steady beat, but players are judged against this one",
            "listen to it with the click on the Music page, or leave bpm out",
        )),
        None => Some(Mistake::new(
            "music.track",
            "it has no steady beat, so players are judged on their own time",
            "if it does have one, give music.bpm and music.first_beat_seconds",
        )),
    }
}

/// Parts at another rate, as in files that were joined, are brought to `rate_hz`.
fn read_frames(file: &mut AudioFile, rate_hz: u32) -> Result<Vec<StereoFrame>, Unplayable> {
    let too_long = Unplayable::TooLong {
        rate_hz: rate_hz.into(),
    };
    let promised = file.promised_frames().unwrap_or(0);
    if promised > Track::MOST_FRAMES as u64 {
        return Err(too_long);
    }
    let mut frames = Vec::with_capacity(promised as usize);
    let (mut part_begins, mut part_rate_hz) = (0, rate_hz);
    loop {
        let block = file.next_block()?;
        if block.is_none_or(|block| block.rate_hz != part_rate_hz) {
            if part_rate_hz != rate_hz {
                let part = frames.split_off(part_begins);
                let part = at_rate(&part, part_rate_hz, rate_hz);
                frames.extend(part.ok_or(Unplayable::Rates(rate_hz, part_rate_hz))?);
            }
            part_begins = frames.len();
        }
        let Some(block) = block else {
            return Ok(frames);
        };
        part_rate_hz = block.rate_hz;
        frames.extend(block.samples.chunks_exact(block.channels).map(stereo));
        let growth = (f64::from(rate_hz) / f64::from(part_rate_hz)).max(1.0);
        if part_begins + ((frames.len() - part_begins) as f64 * growth) as usize
            > Track::MOST_FRAMES
        {
            return Err(too_long);
        }
    }
}

fn at_rate(frames: &[StereoFrame], from_hz: u32, to_hz: u32) -> Option<Vec<StereoFrame>> {
    let samples = frames.as_flattened().iter();
    let samples: Vec<f32> = samples.map(|&it| f32::from(it) / FULL_SCALE).collect();
    Some(
        resampled(&samples, 2, from_hz, to_hz)?
            .chunks_exact(2)
            .map(stereo)
            .collect(),
    )
}

/// Mono goes to both sides, and so does every channel past the first two.
fn stereo(frame: &[f32]) -> StereoFrame {
    let sides = match frame {
        [left, right, others @ ..] => {
            let shared = others.iter().sum::<f32>() / 2.0;
            let headroom = 1.0 + others.len() as f32 / 2.0;
            [left, right].map(|side| (side + shared) / headroom)
        }
        mono => [mono[0]; 2],
    };
    sides.map(|sample| (sample * FULL_SCALE).round() as i16)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use rand::RngExt;

    use super::*;
    use crate::config::Config;
    use crate::devices::audio_file::tests::encode_in;
    use crate::model::rng_for;

    const FORMATS: [&str; 7] = ["wav", "flac", "ogg", "mp3", "aiff", "m4a", "alac.m4a"];

    fn read(path: &Path, first_beat_seconds: f64) -> Result<Track, Mistake> {
        read_track(&MusicSettings {
            track: path.to_owned(),
            bpm: Some(96.0),
            first_beat_seconds: Some(first_beat_seconds),
            ..Config::default().music
        })
    }

    fn encoded(folder: &Path, format: &str) -> Vec<u8> {
        encoded_at(folder, format, 8000)
    }

    /// A second of a tone, in stereo.
    fn encoded_at(folder: &Path, format: &str, rate_hz: u32) -> Vec<u8> {
        let codec = if format.starts_with("alac") {
            "-c:a alac "
        } else {
            ""
        };
        let options = format!("-ac 2 -bitexact -metadata_header_padding 0 {codec}tone.{format}");
        encode_in(folder, &format!("sine=440:d=1:r={rate_hz}"), &options)
    }

    #[test]
    fn a_missing_empty_or_cut_file_is_a_fault_that_names_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("song");
        let refused = |path: &Path| {
            let mistake = read(path, 0.0).err().expect("a mistake");
            assert_eq!(mistake.key, "music.track");
            assert!(mistake.cause.contains(&format!("{path:?}")), "{mistake:?}");
        };
        refused(&path);
        refused(folder.path());
        let [wav, flac] = ["wav", "flac"].map(|format| encoded(folder.path(), format));
        for bytes in [
            &[],
            &b"a letter"[..],
            &wav[..44],
            &wav[..28_000],
            &flac[..flac.len() * 4 / 5],
        ] {
            fs::write(&path, bytes).unwrap();
            refused(&path);
        }
        fs::write(&path, &wav).unwrap();
        assert!(read(&path, 0.2).is_ok());
        assert_eq!(
            read(&path, 5.0).err().unwrap().key,
            "music.first_beat_seconds"
        );
    }

    #[test]
    fn a_wav_file_of_unknown_length_plays_and_one_past_the_limit_is_refused_unread() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("song");
        let promising = |bytes: u32| {
            let mut wav = encoded(folder.path(), "wav");
            wav[4..8].copy_from_slice(&bytes.saturating_add(36).to_le_bytes());
            wav[40..44].copy_from_slice(&bytes.to_le_bytes());
            fs::write(&path, wav).unwrap();
            read(&path, 0.0).err().map(|mistake| mistake.cause)
        };
        assert_eq!(promising(0x7fff_f000), None);
        assert_eq!(promising(u32::MAX), None);
        assert!(promising(400_000_000).unwrap().contains("180.0 minutes"));
    }

    #[test]
    fn parts_that_were_joined_at_different_rates_keep_their_length_and_pitch() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("song");
        let parts = [8000, 16_000, 8000].map(|rate_hz| encoded_at(folder.path(), "ogg", rate_hz));
        fs::write(&path, parts.concat()).unwrap();
        let frames = read_frames(&mut AudioFile::open(&path).unwrap(), 8000).unwrap();
        assert!(frames.len().abs_diff(24_000) < 300, "{}", frames.len());
        for second in frames.chunks_exact(frames.len() / 3) {
            let rises = second.windows(2).filter(|it| it[0][0] < 0 && it[1][0] >= 0);
            assert!(rises.count().abs_diff(440) < 20);
        }
    }

    #[test]
    fn no_bytes_make_the_reader_panic_or_hang() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("spoiled");
        let mut rng = rng_for("spoiled sound files", 1);
        for format in FORMATS {
            let whole = encoded(folder.path(), format);
            let (mut played, mut refused) = (0, 0);
            for case in 0..400 {
                let mut bytes = whole.clone();
                // Most damage goes to the header, where the sizes are.
                let reach = [48, 200, bytes.len()][case % 3];
                for _ in 0..[0, 1, 2, 4, 30, 5000][rng.random_range(0..6)] {
                    let values = [0, 0xff, rng.random(), rng.random()];
                    bytes[rng.random_range(0..reach)] = values[rng.random_range(0..4)];
                }
                if case % 5 == 0 {
                    bytes.truncate(rng.random_range(0..bytes.len()));
                }
                fs::write(&path, bytes).unwrap();
                match read(&path, 0.0) {
                    Ok(_) => played += 1,
                    Err(_) => refused += 1,
                }
            }
            assert!(played > 20 && refused > 20, "{format}: {played}, {refused}");
        }
    }
}
