//! Hands a file to symphonia in the way that lets it read all of it.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{FORMAT_ID_ADTS, FORMAT_ID_MP2, FORMAT_ID_MP3};
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::meta::StandardTag;
use symphonia::core::meta::{MetadataOptions, MetadataRevision};

use super::Unreadable;

/// How files begin that symphonia lacks. Left to itself, it would search them for MP3 frames.
const FOREIGN: [(&[u8], &str); 14] = [
    (b"RF64", "RF64"),
    (b"BW64", "BW64"),
    (b"RIFX", "big-endian WAV"),
    (b"riff", "Wave64"),
    (b"caff", "Core Audio (CAF)"),
    (b"wvpk", "WavPack"),
    (b"MAC ", "Monkey's Audio"),
    (b".snd", "Sun AU"),
    (b"#!AMR", "AMR"),
    (b"DSD ", "DSD"),
    (b"\x0b\x77", "Dolby Digital (AC-3)"),
    (b"MThd", "MIDI"),
    (b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (b"\x30\x26\xb2\x75", "Windows Media (WMA)"),
];

/// symphonia refuses a FLAC file with a higher rate.
const HIGHEST_FLAC_HZ: u32 = 655_350;
/// Where a FLAC file has the 20 bits of its rate.
const FLAC_RATE_AT: usize = 18;

/// Opens a reader, and says how many times faster the sound is than the reader believes.
pub fn open(path: &Path) -> Result<(Box<dyn FormatReader>, u32), Unreadable> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(Unreadable::NotAFile);
    }
    let mut head = Vec::new();
    let mut file = File::open(path)?;
    (&mut file).take(128).read_to_end(&mut head)?;
    if head.starts_with(b"fLaC")
        && let Some(bits) = head
            .get_mut(FLAC_RATE_AT..)
            .and_then(|it| it.first_chunk_mut())
        && let (word, rate_hz) = (u32::from_be_bytes(*bits), u32::from_be_bytes(*bits) >> 12)
        && rate_hz > HIGHEST_FLAC_HZ
    {
        // No frame can state such a rate, so only the header need tell of half of it.
        *bits = ((rate_hz / 2) << 12 | word & 0xFFF).to_be_bytes();
        let reader = probe(ReadOnlySource::new(Cursor::new(head).chain(file)));
        return Ok((reader.map_err(Unreadable::Header)?, 2));
    }
    Ok((open_by_its_head(path, &head)?, 1))
}

fn open_by_its_head(path: &Path, head: &[u8]) -> Result<Box<dyn FormatReader>, Unreadable> {
    if let Some((_, name)) = FOREIGN.iter().find(|(mark, _)| head.starts_with(mark)) {
        return Err(Unreadable::Foreign(name));
    }
    if head.starts_with(b"OggS") && head.get(28..33) == Some(b"Speex") {
        return Err(Unreadable::Foreign("Speex"));
    }
    if head.starts_with(b"OggS") && !has_whole_pages(File::open(path)?) {
        return Err(Unreadable::BadPage);
    }
    let mut file = File::open(path)?;
    if head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WAVE") {
        // Vorbis in a WAV file is a whole Ogg file in its data chunk.
        let is_ogg = |it: &[u8]| it.starts_with(b"data") && it.ends_with(b"OggS");
        if let Some(chunk) = head.windows(12).position(is_ogg) {
            file.seek(SeekFrom::Start(chunk as u64 + 8))?;
            if !has_whole_pages(file.try_clone()?) {
                return Err(Unreadable::BadPage);
            }
            file.seek(SeekFrom::Start(chunk as u64 + 8))?;
            return probe(ReadOnlySource::new(file)).map_err(Unreadable::Header);
        }
        // Recorders get the outer size wrong, and nothing needs it: this one means unknown.
        file.seek(SeekFrom::Start(8))?;
        let without_size = Cursor::new(b"RIFF\xff\xff\xff\xff").chain(file);
        return probe(ReadOnlySource::new(without_size)).map_err(Unreadable::of_chunks);
    }
    let is_ours = [&b"fLaC"[..], b"OggS", b"FORM", b"ID3"]
        .iter()
        .any(|mark| head.starts_with(mark))
        || head.get(4..8) == Some(b"ftyp");
    let reader = probe(file).map_err(|error| match is_ours {
        true if head.starts_with(b"FORM") => Unreadable::of_chunks(error),
        true => Unreadable::Header(error),
        false => Unreadable::Unknown,
    })?;
    match reader.format_info().format {
        // Of these symphonia guesses a length from the file's size, unless it cannot seek.
        FORMAT_ID_MP2 | FORMAT_ID_MP3 | FORMAT_ID_ADTS => {
            probe(ReadOnlySource::new(File::open(path)?)).map_err(Unreadable::Header)
        }
        _ => Ok(reader),
    }
}

/// Whether an Ogg file is whole. symphonia would skip a bad page, or a cut in a chained header.
fn has_whole_pages(file: File) -> bool {
    let mut pages = ogg::PacketReader::new(BufReader::new(file));
    let (mut open_streams, mut has_ended) = (0, false);
    loop {
        match pages.read_packet() {
            Ok(Some(packet)) => {
                open_streams += i64::from(packet.first_in_stream());
                open_streams -= i64::from(packet.last_in_stream());
                has_ended = packet.last_in_stream();
                // The next part may have the same serial number, as when a file is joined to itself.
                if open_streams == 0 {
                    pages = ogg::PacketReader::new(pages.into_inner());
                }
            }
            // A tag may follow the last page.
            Ok(None) | Err(ogg::OggReadError::NoCapturePatternFound) => return has_ended,
            Err(_) => return false,
        }
    }
}

/// How many bytes of the file its cover pictures take.
pub fn picture_bytes(reader: &mut dyn FormatReader) -> u64 {
    let size = |tags: &MetadataRevision| -> u64 {
        tags.media
            .visuals
            .iter()
            .map(|it| it.data.len() as u64)
            .sum()
    };
    let mut all = reader.metadata();
    let earlier: u64 = std::iter::from_fn(|| all.pop())
        .map(|tags| size(&tags))
        .sum();
    earlier + all.current().map_or(0, size)
}

/// The MP3 that follows one which has ended. Read on as one, its cover picture would pass for sound.
pub fn next_mp3(ended: Box<dyn FormatReader>) -> Option<Box<dyn FormatReader>> {
    let next = probe_stream(ended.into_inner()).ok();
    next.filter(|next| next.format_info().format == FORMAT_ID_MP3)
}

fn probe(source: impl MediaSource + 'static) -> Result<Box<dyn FormatReader>, Error> {
    probe_stream(MediaSourceStream::new(Box::new(source), Default::default()))
}

fn probe_stream(stream: MediaSourceStream<'static>) -> Result<Box<dyn FormatReader>, Error> {
    let (format, metadata) = (FormatOptions::default(), MetadataOptions::default());
    symphonia::default::get_probe().probe(&Hint::new(), stream, format, metadata)
}

pub fn tagged_bpm(reader: &mut dyn FormatReader) -> Option<f64> {
    let metadata = reader.metadata();
    let mut tags = metadata.current()?.media.tags.iter();
    tags.find_map(|tag| match tag.std {
        Some(StandardTag::Bpm(bpm)) => Some(bpm as f64),
        _ => None,
    })
}
