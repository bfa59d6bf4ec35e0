//! Decodes the stretch of a file that one header describes, and holds it to that header.

use std::ops::Range;
use std::path::Path;

use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_AAC, CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS,
};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::well_known::FORMAT_ID_WAVE;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::unreadable::{CHANNELS, RATES_HZ, Unreadable};

/// Encoders that work in blocks count their length a block or two differently.
const LOSSY_SLACK_FRAMES: u64 = 2304;
/// Every AAC encoder puts at least this much silence first, and symphonia leaves it in.
const AAC_PRIMING_FRAMES: u64 = 1024;
/// A WAV file written to a pipe promises 2 GB or more, and means nothing by it.
const UNKNOWN_LENGTH_SAMPLES: u64 = 0x7fff_0000 / 4;

/// Whole frames, interleaved and finite. Rate and channels change where files were joined.
#[derive(Default)]
pub struct DecodedBlock {
    pub samples: Vec<f32>,
    pub channels: usize,
    pub rate_hz: u32,
}

/// The stretch of a file that one header describes. Files that were joined have several.
pub struct Segment {
    pub track_id: u32,
    codec: AudioCodecParameters,
    decoder: Box<dyn AudioDecoder>,
    pub rate_hz: u32,
    speed: u32,
    pub promised_frames: Option<u64>,
    /// The silence that an MP3's encoder added at the end.
    padding_frames: u32,
    /// The frames of an AAC stream, without the silence that its encoder added.
    sounding_frames: Range<u64>,
    frames_read: u64,
    /// An MP3 has come to its stated length, and another may follow.
    pub has_ended: bool,
}

impl Segment {
    /// The reader's first segment, whose sound is `speed` times as fast as the reader believes.
    pub fn first_of(
        reader: &mut dyn FormatReader,
        path: &Path,
        speed: u32,
    ) -> Result<Self, Unreadable> {
        let sounding_frames = apples_sounding_frames(reader);
        let track = reader.default_track(TrackType::Audio);
        let track = track.ok_or(Unreadable::NoSound)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let codec = codec.ok_or(Unreadable::NoSound)?;
        let decoder = decoder_for(codec).map_err(|error| Unreadable::of_codec(codec, error))?;
        // An m4a leaves its channels for the decoder to find.
        let found = decoder.codec_params();
        let rate_hz = found.sample_rate.unwrap_or(0) * speed;
        let channels = found.channels.as_ref().map_or(1, |all| all.count());
        if !RATES_HZ.contains(&rate_hz) {
            return Err(Unreadable::Rate(rate_hz));
        }
        if !CHANNELS.contains(&channels) {
            return Err(Unreadable::Channels(channels));
        }
        let unknown_length = match reader.format_info().format {
            FORMAT_ID_WAVE => UNKNOWN_LENGTH_SAMPLES.max(path.metadata()?.len()) / channels as u64,
            _ => u64::MAX,
        };
        Ok(Self {
            track_id: track.id,
            codec: codec.clone(),
            decoder,
            rate_hz,
            speed,
            promised_frames: (track.num_frames)
                .filter(|frames| (1..unknown_length).contains(frames)),
            padding_frames: track.padding.unwrap_or(0),
            sounding_frames: sounding_frames.unwrap_or(AAC_PRIMING_FRAMES..u64::MAX),
            frames_read: 0,
            has_ended: false,
        })
    }

    pub fn missing_frames(&self) -> u64 {
        let slack = match self.codec.codec {
            CODEC_ID_MP3 | CODEC_ID_AAC | CODEC_ID_VORBIS => LOSSY_SLACK_FRAMES,
            _ => 0,
        };
        let missing = self
            .promised_frames
            .unwrap_or(0)
            .saturating_sub(self.frames_read);
        if missing > slack { missing } else { 0 }
    }

    /// Whether a FLAC ran past its length. symphonia does so with joined files, and skips the rest.
    pub fn has_overrun(&self) -> bool {
        let is_past = self
            .promised_frames
            .is_some_and(|frames| self.frames_read > frames);
        is_past && self.codec.codec == CODEC_ID_FLAC
    }

    /// Replaces an undecodable packet with silence as long as the last block, to keep the time.
    pub fn silence(&mut self, block: &mut DecodedBlock) {
        block.samples.fill(0.0);
        self.frames_read += (block.samples.len() / block.channels.max(1)) as u64;
    }

    pub fn decode(&mut self, mut packet: Packet, block: &mut DecodedBlock) -> Result<(), Error> {
        let is_mp3 = self.codec.codec == CODEC_ID_MP3;
        match self.promised_frames.filter(|_| is_mp3) {
            Some(frames) => {
                let reached = packet.pts.get().saturating_add_unsigned(packet.dur.get());
                self.has_ended = reached >= frames as i64 + i64::from(self.padding_frames);
            }
            // symphonia would trim away all of an MP3 whose header counts no frames.
            None if is_mp3 => packet.trim_end = Duration::ZERO,
            None => {}
        }
        if let Err(error) = self.decoder.decode(&packet) {
            if !is_mp3 {
                return Err(error);
            }
            // An MP3 decoder keeps to the rate and channels that it began with.
            self.decoder = decoder_for(&self.codec)?;
            self.decoder.decode(&packet)?;
        }
        let sound = self.decoder.last_decoded();
        sound.copy_to_vec_interleaved(&mut block.samples);
        (block.channels, block.rate_hz) = (sound.num_planes(), sound.spec().rate() * self.speed);
        let first_frame = self.frames_read;
        self.frames_read += sound.frames() as u64;
        if self.codec.codec == CODEC_ID_AAC {
            let end = (self.promised_frames.unwrap_or(u64::MAX)).min(self.sounding_frames.end);
            let samples_until = |frame: u64| {
                (frame.clamp(first_frame, self.frames_read) - first_frame) as usize * block.channels
            };
            let (first, last) = (
                samples_until(self.sounding_frames.start.min(end)),
                samples_until(end),
            );
            block.samples.truncate(last);
            block.samples.drain(..first);
        }
        Ok(())
    }
}

/// Apple's encoder puts more silence first. Its tag has that, the padding and the length, in hexadecimal.
fn apples_sounding_frames(reader: &mut dyn FormatReader) -> Option<Range<u64>> {
    let metadata = reader.metadata();
    let mut tags = metadata.current()?.media.tags.iter();
    let text = tags
        .find(|it| it.raw.key.ends_with("iTunSMPB"))?
        .raw
        .value
        .to_string();
    let number = |at| u64::from_str_radix(text.split_whitespace().nth(at)?, 16).ok();
    let (first, length) = (number(1)?, number(3)?);
    (length > 0).then(|| first..first.saturating_add(length))
}

fn decoder_for(codec: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, Error> {
    symphonia::default::get_codecs().make_audio_decoder(codec, &AudioDecoderOptions::default())
}
