//! Why a sound file does not read, and what to do about it.

use std::ops::RangeInclusive;
use std::path::Path;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known as codecs;
use symphonia::core::errors::Error;

use crate::config::has_extension;

pub(super) const RATES_HZ: RangeInclusive<u32> = 1_000..=768_000;
pub(super) const CHANNELS: RangeInclusive<usize> = 1..=64;

/// Why a sound file cannot be read. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is not a file")]
    NotAFile,
    #[error("it is no WAV, AIFF, FLAC, Ogg Vorbis, MP3 or m4a file")]
    Unknown,
    #[error("its format is {0}, which worldtree does not read")]
    Foreign(&'static str),
    #[error("its encoding is one that worldtree does not read ({0})")]
    Encoding(Error),
    #[error("it holds no sound, or its header was never finished")]
    NoSound,
    #[error("its rate is {0} Hz, not {least} to {most}", least = RATES_HZ.start(), most = RATES_HZ.end())]
    Rate(u32),
    #[error("it has {0} channels, not {least} to {most}", least = CHANNELS.start(), most = CHANNELS.end())]
    Channels(usize),
    #[error("it is cut short or damaged, as its header does not read ({0})")]
    Header(Error),
    #[error(
        "it is cut short or damaged: it holds {found_s:.2} s of the {promised_s:.2} s that it should"
    )]
    CutShort { found_s: f64, promised_s: f64 },
    #[error("{0}% of it is left unread, so it may be damaged, unfinished or several files joined")]
    Unread(u64),
    #[error("it is cut short or damaged, {0:.1} s in ({1})")]
    DamagedAt(f64, Error),
    #[error("it is damaged, and {0} of its blocks are silent")]
    Holes(u32),
    #[error("it is cut short or damaged, as one of its pages is not whole")]
    BadPage,
    #[error("it holds more than its header says, so it is damaged or several files joined")]
    Overrun,
    #[error("it is damaged")]
    Impossible,
}

impl Unreadable {
    /// The error for an encoding that no decoder takes.
    pub(super) fn of_codec(codec: &AudioCodecParameters, error: Error) -> Self {
        Self::Foreign(match codec.codec {
            codecs::CODEC_ID_OPUS => "Opus",
            codecs::CODEC_ID_AC3 | codecs::CODEC_ID_EAC3 => "Dolby Digital (AC-3)",
            codecs::CODEC_ID_ADPCM_MS | codecs::CODEC_ID_ADPCM_IMA_WAV => "ADPCM",
            codecs::CODEC_ID_AAC => "HE-AAC or surround AAC",
            _ => return Self::Encoding(error),
        })
    }

    /// The error for the header of a WAV or AIFF file, where symphonia meets the encoding.
    pub(super) fn of_chunks(error: Error) -> Self {
        match error {
            Error::Unsupported(cause) if !cause.contains("missing") => Self::Encoding(error),
            _ => Self::Header(error),
        }
    }

    pub fn remedy(&self, path: &Path) -> String {
        let convert = conversion(path);
        match self {
            Self::Io(_) | Self::NotAFile => "check the path and its permissions".to_owned(),
            Self::Unknown => format!("if it holds sound, convert it with `{convert}`"),
            Self::Foreign("MIDI") => "export it as sound, or give it to --play".to_owned(),
            Self::Foreign(_) => format!("convert it with `{convert}`"),
            Self::Encoding(_) => {
                format!("export it again as plain WAV or FLAC, or try `{convert}`")
            }
            Self::Rate(_) | Self::Channels(_) => "export it again, in stereo at 48 kHz".to_owned(),
            _ => format!("copy or export it again, or keep what is left with `{convert}`"),
        }
    }
}

/// An ffmpeg command that converts the file, and is safe to paste whatever the file is called.
fn conversion(path: &Path) -> String {
    // So that ffmpeg takes no name for an option or a protocol.
    let from = std::path::absolute(path).unwrap_or_default();
    let is_flac = has_extension(&from, "flac");
    let to = from.with_extension(if is_flac { "new.flac" } else { "flac" });
    let (from, to) = (from.to_string_lossy(), to.to_string_lossy());
    shlex::try_join(["ffmpeg", "-i", &from, &to]).unwrap_or_default()
}
