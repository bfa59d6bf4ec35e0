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

/// An open recording. Its errors give the cause; the caller adds the file's name and a remedy.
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
    pub fn open(path: &Path) -> Result<Self, String> {
        // Opening a pipe would wait for ever.
        let metadata = path.metadata().map_err(|error| error.to_string())?;
        if !metadata.is_file() {
            return Err("it is not a file".to_owned());
        }
        let file = File::open(path).map_err(|error| error.to_string())?;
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
    pub fn next_block(&mut self) -> Result<Option<&[f32]>, String> {
        let found = without_panic(|| self.decode_block()).map_err(|cause| {
            let seconds = self.frames_read as f64 / f64::from(self.rate_hz);
            format!("{cause}, {seconds:.1} s in")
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

    fn read_header(file: File, file_bytes: u64) -> Result<Self, String> {
        let stream = MediaSourceStream::new(Box::new(file), MediaSourceStreamOptions::default());
        let (format, metadata) = (FormatOptions::default(), MetadataOptions::default());
        let reader = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, format, metadata)
            .map_err(|error| format!("it is no readable WAV, FLAC, Ogg or MP3 file ({error})"))?;
        let no_sound = || "it holds no sound".to_owned();
        let track = reader.default_track(TrackType::Audio);
        let track = track.ok_or_else(no_sound)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let codec = codec.ok_or_else(no_sound)?;
        let rate_hz = codec.sample_rate.unwrap_or(0);
        let channels = codec.channels.as_ref().map_or(0, |all| all.count());
        if !RATES_HZ.contains(&rate_hz) {
            let (least, most) = RATES_HZ.into_inner();
            return Err(format!("its rate is {rate_hz} Hz, not {least} to {most}"));
        }
        if !CHANNELS.contains(&channels) {
            let (least, most) = CHANNELS.into_inner();
            return Err(format!("it has {channels} channels, not {least} to {most}"));
        }
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default())
            .map_err(|error| format!("its encoding cannot be read ({error})"))?;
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
    fn decode_block(&mut self) -> Result<bool, String> {
        loop {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track_id => packet,
                Ok(Some(_)) => continue,
                // A chained Ogg file asks for a reset where its first recording ends.
                Ok(None) | Err(Error::ResetRequired) => return Ok(false),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(false);
                }
                Err(error) => return Err(format!("it is damaged ({error})")),
            };
            match self.decoder.decode(&packet) {
                Ok(sound) => {
                    if sound.num_planes() != self.channels || sound.spec().rate() != self.rate_hz {
                        return Err("its rate or channel count changes".to_owned());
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
                Err(error) => return Err(format!("it is damaged ({error})")),
            }
            if !self.block.is_empty() {
                return Ok(true);
            }
        }
    }
}

/// The decoders assert on some impossible headers, and a bad file must not end the show.
fn without_panic<T>(read: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err("it is damaged".to_owned()))
}
