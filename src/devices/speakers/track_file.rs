//! Reads the curator's track.

use std::sync::Arc;

use super::AudioFile;
use crate::config::{Fault, MusicSettings, MusicSource};
use crate::music::{Frame, Track};

/// A file with less than this share of what its header promises was cut short.
const WHOLE_SHARE: f64 = 0.98;

/// The track, if the music's source is one.
pub fn read_track(music: &MusicSettings) -> Result<Option<Arc<Track>>, Fault> {
    if music.source != MusicSource::Track {
        return Ok(None);
    }
    let path = &music.track;
    let fault = |cause: String| {
        Fault::new(
            "music.track",
            format!("{path:?} cannot be played: {cause}"),
            "name a whole WAV, FLAC, Ogg Vorbis or MP3 file, or set music.source = \"band\"",
        )
    };
    let mut file = AudioFile::open(path).map_err(fault)?;
    let frames = read_frames(&mut file).map_err(fault)?;
    let seconds = frames.len() as f64 / f64::from(file.rate_hz());
    let first_beat = music.first_beat_seconds;
    match Track::looped(frames, file.rate_hz(), music.bpm, first_beat) {
        Some(track) => Ok(Some(Arc::new(track))),
        None if first_beat == 0.0 => Err(fault(format!("it lasts only {seconds:.2} s"))),
        None => Err(Fault::new(
            "music.first_beat_seconds",
            format!(
                "{path:?} ends after {seconds:.2} s, too soon for a first beat at {first_beat}"
            ),
            "give the time of a beat near its start",
        )),
    }
}

fn read_frames(file: &mut AudioFile) -> Result<Vec<Frame>, String> {
    let (channels, rate_hz) = (file.channels(), f64::from(file.rate_hz()));
    let too_long = || {
        let minutes = Track::MOST_FRAMES as f64 / rate_hz / 60.0;
        format!("it is longer than {minutes:.1} minutes, the limit at {rate_hz} Hz")
    };
    let promised = file.promised_frames().unwrap_or(0);
    let promised = usize::try_from(promised).unwrap_or(usize::MAX);
    if promised > Track::MOST_FRAMES {
        return Err(too_long());
    }
    let mut frames = Vec::with_capacity(promised);
    while let Some(block) = file.next_block()? {
        if frames.len() + block.len() / channels > Track::MOST_FRAMES {
            return Err(too_long());
        }
        frames.extend(block.chunks_exact(channels).map(stereo));
    }
    if (frames.len() as f64) < WHOLE_SHARE * promised as f64 {
        let (found_s, promised_s) = (frames.len() as f64 / rate_hz, promised as f64 / rate_hz);
        return Err(format!(
            "it breaks off after {found_s:.1} of {promised_s:.1} s"
        ));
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
