//! Reads a sound file to its end, a block at a time, or says why it cannot.

mod container;
mod mono;
mod segment;
#[cfg(test)]
pub mod tests;
mod unreadable;

use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;

pub use mono::Mono;
use segment::{DecodedBlock, Segment};
pub use unreadable::Unreadable;

/// Old MP3s often have a bad frame or two. More than this is a broken file.
const MOST_DAMAGED_BLOCKS: u32 = 8;
/// With this share of what its header promises, a file is only warned of.
const PLAYABLE_SHARE: f64 = 0.98;
/// Headers, tags and padding seldom take more than both of these.
const HEADER_BYTES: u64 = 9000;
const MOST_UNREAD_PERCENT: u64 = 15;
/// Float files may pass full scale, but not by enough to overflow a filter.
const LOUDEST_SAMPLE: f32 = 16.0;

/// An open recording.
pub struct AudioFile {
    pub tagged_bpm: Option<f64>,
    path: PathBuf,
    /// The container's reader, which is `None` after the last of some joined MP3s.
    reader: Option<Box<dyn FormatReader>>,
    segment: Segment,
    block: DecodedBlock,
    seconds_read: f64,
    damaged_blocks: u32,
    /// The bytes that are accounted for as sound, video or cover pictures.
    bytes_known: u64,
}

impl AudioFile {
    /// Finds the format from the content, whatever the file is called.
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        without_panic(|| {
            let (mut reader, speed) = container::open(path)?;
            Ok(Self {
                tagged_bpm: container::tagged_bpm(&mut *reader),
                path: path.to_owned(),
                segment: Segment::first_of(&mut *reader, path, speed)?,
                bytes_known: container::picture_bytes(&mut *reader),
                reader: Some(reader),
                block: DecodedBlock::default(),
                seconds_read: 0.0,
                damaged_blocks: 0,
            })
        })
    }

    /// The sample rate at the start of the file.
    pub fn rate_hz(&self) -> u32 {
        self.segment.rate_hz
    }

    /// The length that the header states. More may follow.
    pub fn promised_frames(&self) -> Option<u64> {
        self.segment.promised_frames
    }

    /// Decodes a block. `None` at the end of a file that was whole, or nearly so.
    pub fn next_block(&mut self) -> Result<Option<&DecodedBlock>, Unreadable> {
        if !without_panic(|| self.decode_block())? {
            return self.check_end().map(|()| None);
        }
        let block = &mut self.block;
        let frames = block.samples.len() / block.channels;
        self.seconds_read += frames as f64 / f64::from(block.rate_hz);
        for sample in &mut block.samples {
            *sample = if sample.is_finite() {
                sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE)
            } else {
                0.0
            };
        }
        Ok(Some(block))
    }

    /// Fills `block`, and says whether there was one.
    fn decode_block(&mut self) -> Result<bool, Unreadable> {
        loop {
            if self.segment.has_ended {
                self.reader = self.reader.take().and_then(container::next_mp3);
            }
            let Some(reader) = &mut self.reader else {
                return Ok(false);
            };
            if self.segment.has_ended {
                self.segment = Segment::first_of(&mut **reader, &self.path, 1)?;
                self.bytes_known += container::picture_bytes(&mut **reader);
            }
            let next = reader.next_packet();
            if let Ok(Some(packet)) = &next {
                self.bytes_known += packet.data.len() as u64;
            }
            let packet = match next {
                Ok(Some(packet)) if packet.track_id == self.segment.track_id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => return Ok(false),
                Err(Error::ResetRequired) => {
                    let next = Segment::first_of(&mut **reader, &self.path, 1)?;
                    self.check_segment_length()?;
                    self.segment = next;
                    continue;
                }
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(false);
                }
                Err(error) => return Err(Unreadable::DamagedAt(self.seconds_read, error)),
            };
            match self.segment.decode(packet, &mut self.block) {
                Ok(()) => {}
                Err(Error::DecodeError(_) | Error::IoError(_))
                    if self.damaged_blocks < MOST_DAMAGED_BLOCKS =>
                {
                    self.damaged_blocks += 1;
                    self.segment.silence(&mut self.block);
                }
                Err(error) => return Err(Unreadable::DamagedAt(self.seconds_read, error)),
            }
            if !self.block.samples.is_empty() {
                return Ok(true);
            }
        }
    }

    fn check_end(&self) -> Result<(), Unreadable> {
        self.check_segment_length()?;
        if self.seconds_read == 0.0 {
            return Err(Unreadable::NoSound);
        }
        let bytes = self.path.metadata()?.len();
        let unread = bytes.saturating_sub(self.bytes_known);
        if unread > HEADER_BYTES && unread * 100 > bytes * MOST_UNREAD_PERCENT {
            self.warn(&Unreadable::Unread(unread * 100 / bytes));
        }
        if self.damaged_blocks > 0 {
            self.warn(&Unreadable::Holes(self.damaged_blocks));
        }
        Ok(())
    }

    fn check_segment_length(&self) -> Result<(), Unreadable> {
        if self.segment.has_overrun() {
            return Err(Unreadable::Overrun);
        }
        let missing = self.segment.missing_frames();
        if missing == 0 {
            return Ok(());
        }
        let found_s = self.seconds_read;
        let promised_s = found_s + missing as f64 / f64::from(self.segment.rate_hz);
        let shortfall = Unreadable::CutShort {
            found_s,
            promised_s,
        };
        if found_s < PLAYABLE_SHARE * promised_s {
            return Err(shortfall);
        }
        self.warn(&shortfall);
        Ok(())
    }

    fn warn(&self, flaw: &Unreadable) {
        let path = &self.path;
        log::warn!("{path:?}: {flaw}; {}. The rest plays", flaw.remedy(path));
    }
}

/// The decoders assert on some impossible headers, and a bad file must not end the show.
fn without_panic<T>(read: impl FnOnce() -> Result<T, Unreadable>) -> Result<T, Unreadable> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or(Err(Unreadable::Impossible))
}
