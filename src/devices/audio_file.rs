//! Reads a WAV, FLAC, Ogg Vorbis or MP3 file, a block at a time.

use std::fs::File;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

const RATES_HZ: RangeInclusive<u32> = 1_000..=768_000;
const CHANNELS: RangeInclusive<usize> = 1..=64;
/// Old MP3s often have a bad frame or two. More than this is a broken file.
const MOST_DAMAGED_BLOCKS: u32 = 8;
/// A WAV file written to a pipe promises 2 GB or more, and means nothing by it.
const UNKNOWN_LENGTH_SAMPLES: u64 = 0x7fff_0000 / 4;
/// Float files may pass full scale, but not by enough to overflow a filter.
const LOUDEST_SAMPLE: f32 = 16.0;

/// Why a recording does not read. The caller adds the file's name and a remedy.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is not a file")]
    NotAFile,
    #[error("it is no readable WAV, FLAC, Ogg or MP3 file ({0})")]
    Format(Error),
    #[error("it holds no sound")]
    NoSound,
    #[error("its rate is {0} Hz, not {least} to {most}", least = RATES_HZ.start(), most = RATES_HZ.end())]
    Rate(u32),
    #[error("it has {0} channels, not {least} to {most}", least = CHANNELS.start(), most = CHANNELS.end())]
    Channels(usize),
    #[error("its encoding cannot be read ({0})")]
    Encoding(Error),
    #[error("it is damaged ({0})")]
    Damaged(Error),
    #[error("it is damaged")]
    Impossible,
    #[error("its rate or channel count changes")]
    Changes,
    #[error("{cause}, {seconds:.1} s in")]
    PartWay { cause: Box<Self>, seconds: f64 },
}

/// An open recording.
pub struct AudioFile {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track_id: u32,
    rate_hz: u32,
    channels: usize,
    promised_frames: Option<u64>,
    frames_read: u64,
    damaged_blocks: u32,
    block: Vec<f32>,
}

impl AudioFile {
    /// Finds the format from the content, whatever the file is called.
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        // Opening a pipe would wait for ever.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(Unreadable::NotAFile);
        }
        let file = File::open(path)?;
        without_panic(|| Self::read_header(file, metadata.len()))
    }

    pub fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The length that the header states, in formats that state it exactly.
    pub fn promised_frames(&self) -> Option<u64> {
        self.promised_frames
    }

    /// The next whole frames, interleaved and finite, or `None` at the end.
    pub fn next_block(&mut self) -> Result<Option<&[f32]>, Unreadable> {
        let found = without_panic(|| self.decode_block()).map_err(|cause| {
            let seconds = self.frames_read as f64 / f64::from(self.rate_hz);
            Unreadable::PartWay {
                cause: Box::new(cause),
                seconds,
            }
        })?;
        if !found {
            return Ok(None);
        }
        self.frames_read += (self.block.len() / self.channels) as u64;
        for sample in &mut self.block {
            *sample = if sample.is_finite() {
                sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE)
            } else {
                0.0
            };
        }
        Ok(Some(&self.block))
    }

    fn read_header(file: File, file_bytes: u64) -> Result<Self, Unreadable> {
        let stream = MediaSourceStream::new(Box::new(file), MediaSourceStreamOptions::default());
        let (format, metadata) = (FormatOptions::default(), MetadataOptions::default());
        let reader = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, format, metadata)
            .map_err(Unreadable::Format)?;
        let track = reader.default_track(TrackType::Audio);
        let track = track.ok_or(Unreadable::NoSound)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let codec = codec.ok_or(Unreadable::NoSound)?;
        let rate_hz = codec.sample_rate.unwrap_or(0);
        let channels = codec.channels.as_ref().map_or(0, |all| all.count());
        if !RATES_HZ.contains(&rate_hz) {
            return Err(Unreadable::Rate(rate_hz));
        }
        if !CHANNELS.contains(&channels) {
            return Err(Unreadable::Channels(channels));
        }
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default())
            .map_err(Unreadable::Encoding)?;
        let promised_frames = track.num_frames.filter(|frames| match codec.codec {
            CODEC_ID_MP3 => false,
            CODEC_ID_FLAC | CODEC_ID_VORBIS => true,
            _ => frames.saturating_mul(channels as u64) < UNKNOWN_LENGTH_SAMPLES.max(file_bytes),
        });
        Ok(Self {
            track_id: track.id,
            promised_frames,
            reader,
            decoder,
            rate_hz,
            channels,
            frames_read: 0,
            damaged_blocks: 0,
            block: Vec::new(),
        })
    }

    /// Fills `block`, and says whether there was one.
    fn decode_block(&mut self) -> Result<bool, Unreadable> {
        loop {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track_id => packet,
                Ok(Some(_)) => continue,
                // A chained Ogg file asks for a reset where its first recording ends.
                Ok(None) | Err(Error::ResetRequired) => return Ok(false),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(false);
                }
                Err(error) => return Err(Unreadable::Damaged(error)),
            };
            match self.decoder.decode(&packet) {
                Ok(sound) => {
                    if sound.num_planes() != self.channels || sound.spec().rate() != self.rate_hz {
                        return Err(Unreadable::Changes);
                    }
                    sound.copy_to_vec_interleaved(&mut self.block);
                }
                Err(Error::DecodeError(_) | Error::IoError(_))
                    if self.damaged_blocks < MOST_DAMAGED_BLOCKS =>
                {
                    // Silence as long as the block before keeps what follows in time.
                    self.damaged_blocks += 1;
                    self.block.fill(0.0);
                }
                Err(error) => return Err(Unreadable::Damaged(error)),
            }
            if !self.block.is_empty() {
                return Ok(true);
            }
        }
    }
}

/// The decoders assert on some impossible headers, and a bad file must not end the show.
fn without_panic<T>(read: impl FnOnce() -> Result<T, Unreadable>) -> Result<T, Unreadable> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or(Err(Unreadable::Impossible))
}
