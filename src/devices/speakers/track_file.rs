//! Reads the curator's track.

use std::sync::Arc;

use crate::config::{Mistake, MusicSettings, MusicSource};
use crate::devices::audio_file::{AudioFile, Unreadable};
use crate::music::{Frame, Track};

/// A file with less than this share of what its header promises was cut short.
const WHOLE_SHARE: f64 = 0.98;

/// Why a file makes no track.
#[derive(Debug, thiserror::Error)]
enum Unplayable {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("it is longer than {:.1} minutes, the limit at {rate_hz} Hz", Track::MOST_FRAMES as f64 / rate_hz / 60.0)]
    TooLong { rate_hz: f64 },
    #[error("it lasts only {seconds:.2} s")]
    TooShort { seconds: f64 },
    #[error("it breaks off after {found_s:.1} of {promised_s:.1} s")]
    CutShort { found_s: f64, promised_s: f64 },
}

/// The track, if the music's source is one.
pub fn read_track(music: &MusicSettings) -> Result<Option<Arc<Track>>, Mistake> {
    if music.source != MusicSource::Track {
        return Ok(None);
    }
    let path = &music.track;
    let mistake = |cause: Unplayable| {
        Mistake::new(
            "music.track",
            format!("{path:?} cannot be played: {cause}"),
            "name a whole WAV, FLAC, Ogg Vorbis or MP3 file, or set music.source = \"band\"",
        )
    };
    let mut file = AudioFile::open(path).map_err(|cause| mistake(cause.into()))?;
    let frames = read_frames(&mut file).map_err(mistake)?;
    let seconds = frames.len() as f64 / f64::from(file.rate_hz());
    let first_beat = music.first_beat_seconds;
    match Track::looped(frames, file.rate_hz(), music.bpm, first_beat) {
        Some(track) => Ok(Some(Arc::new(track))),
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

fn read_frames(file: &mut AudioFile) -> Result<Vec<Frame>, Unplayable> {
    let (channels, rate_hz) = (file.channels(), f64::from(file.rate_hz()));
    let promised = file.promised_frames().unwrap_or(0);
    let promised = usize::try_from(promised).unwrap_or(usize::MAX);
    if promised > Track::MOST_FRAMES {
        return Err(Unplayable::TooLong { rate_hz });
    }
    let mut frames = Vec::with_capacity(promised);
    while let Some(block) = file.next_block()? {
        if frames.len() + block.len() / channels > Track::MOST_FRAMES {
            return Err(Unplayable::TooLong { rate_hz });
        }
        frames.extend(block.chunks_exact(channels).map(stereo));
    }
    if (frames.len() as f64) < WHOLE_SHARE * promised as f64 {
        let (found_s, promised_s) = (frames.len() as f64 / rate_hz, promised as f64 / rate_hz);
        return Err(Unplayable::CutShort {
            found_s,
            promised_s,
        });
    }
    Ok(frames)
}

/// Mono goes to both sides, and so does every channel past the first two.
fn stereo(frame: &[f32]) -> Frame {
    let sides = match frame {
        [left, right, others @ ..] => {
            let shared = others.iter().sum::<f32>() / 2.0;
            let headroom = 1.0 + others.len() as f32 / 2.0;
            [left, right].map(|side| (side + shared) / headroom)
        }
        mono => [mono[0]; 2],
    };
    sides.map(|sample| (sample * -f32::from(i16::MIN)).round() as i16)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;
    use std::process::Command;

    use rand::RngExt;

    use super::*;
    use crate::config::Config;
    use crate::model::chance_for;

    const FORMATS: [&str; 4] = ["wav", "flac", "ogg", "mp3"];

    fn read(path: &Path, first_beat_seconds: f64) -> Result<Option<Arc<Track>>, Mistake> {
        read_track(&MusicSettings {
            source: MusicSource::Track,
            track: path.to_owned(),
            first_beat_seconds,
            ..Config::default().music
        })
    }

    /// A second of a rising tone, encoded by sox.
    fn encoded(folder: &Path, format: &str) -> Vec<u8> {
        let path = folder.join("tone").with_extension(format);
        let mut sox = Command::new("sox");
        sox.args(["-R", "-n", "-r", "8000", "-c", "2", "-b", "16", "-V1"]);
        sox.arg(&path).args(["synth", "1", "sine", "200-900"]);
        assert!(sox.status().expect("sox is installed").success());
        fs::read(path).unwrap()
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
    fn no_bytes_make_the_reader_panic_or_hang() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("spoiled");
        let mut chance = chance_for("spoiled sound files", 1);
        for format in FORMATS {
            let whole = encoded(folder.path(), format);
            let (mut played, mut refused) = (0, 0);
            for case in 0..400 {
                let mut bytes = whole.clone();
                // Most damage goes to the header, where the sizes are.
                let reach = [48, 200, bytes.len()][case % 3];
                for _ in 0..[0, 1, 2, 4, 30, 5000][chance.random_range(0..6)] {
                    let values = [0, 0xff, chance.random(), chance.random()];
                    bytes[chance.random_range(0..reach)] = values[chance.random_range(0..4)];
                }
                if case % 5 == 0 {
                    bytes.truncate(chance.random_range(0..bytes.len()));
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
