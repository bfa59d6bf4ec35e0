//! The note-ons of a standard MIDI file, in time.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

use midly::{EventIter, Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::MAX_BYTES;
use crate::config::Station;
use crate::model::{Fault, Micros, RecordingTrack};

const DRUM_CHANNEL: u8 = 10;
const MAX_NOTES_IN_A_SECOND: usize = 1000;
const DEFAULT_MICROS_PER_BEAT: u32 = 500_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoteOn {
    pub time: Micros,
    /// The MIDI channel, from 1.
    pub channel: u8,
    pub note: u8,
    pub velocity: u8,
}

#[derive(Debug, Default, PartialEq)]
pub struct MidiSequence {
    /// The notes, in order of time.
    pub notes: Vec<NoteOn>,
    /// The file was made by `--record`, so each note's channel is its station.
    pub is_recording: bool,
}

enum TimedEvent {
    Tempo { micros_per_beat: u32 },
    NoteOn { channel: u8, note: u8, velocity: u8 },
    RecordingMark,
}

/// The notes that are for drumming at these stations. The log says what is left out.
pub fn read_sequence(path: &Path, stations: &[Station]) -> Result<MidiSequence, Fault> {
    let mut sequence = read_all_notes(path)?;
    let (name, count) = (path.display(), sequence.notes.len());
    if count == 0 {
        log::warn!(
            "{name}: it holds no notes, so nothing is played; check that it is the right file"
        );
    }
    keep_the_drums(&mut sequence, stations);
    if sequence.notes.len() < count {
        log::warn!(
            "{name}: only the drums on channel {DRUM_CHANNEL} are played, and {} notes of other \
             instruments are left out; to play another channel too, name it in a station's midi rule",
            count - sequence.notes.len()
        );
    }
    check_density(&sequence).map_err(|fault| fault.about(name))?;
    Ok(sequence)
}

fn keep_the_drums(sequence: &mut MidiSequence, stations: &[Station]) {
    let is_drum = |note: &NoteOn| note.channel == DRUM_CHANNEL;
    if sequence.is_recording
        || !sequence.notes.iter().any(is_drum)
        || rotates_channels(&sequence.notes)
    {
        return;
    }
    let rules = stations.iter().flat_map(|station| &station.midi);
    let named: BTreeSet<u8> = rules.filter_map(|rule| rule.channel).collect();
    (sequence.notes).retain(|note| is_drum(note) || named.contains(&note.channel));
}

/// An MPE controller gives each note the next channel, so that channel 10 means nothing. In an
/// arrangement each instrument keeps to its own notes, or plays more or less than the others.
fn rotates_channels(notes: &[NoteOn]) -> bool {
    const FEWEST_CHANNELS: usize = 5;
    let is_rotation = |run: &&[NoteOn]| {
        let mut numbered = run.iter().enumerate();
        numbered.all(|(at, note)| run[..at].iter().all(|it| it.channel != note.channel))
    };
    let runs = notes.windows(FEWEST_CHANNELS);
    let pitches_of = |is_drum: bool| -> BTreeSet<u8> {
        let own = notes
            .iter()
            .filter(|it| (it.channel == DRUM_CHANNEL) == is_drum);
        own.map(|it| it.note).collect()
    };
    10 * runs.clone().filter(is_rotation).count() > 9 * runs.len()
        && !pitches_of(true).is_disjoint(&pitches_of(false))
}

pub(super) fn read_all_notes(path: &Path) -> Result<MidiSequence, Fault> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| {
            Fault::new(
                format!("cannot read it: {error}"),
                "check the path and its permissions",
            )
        })
        .and_then(|_| parse(&bytes))
        .map_err(|fault| fault.about(path.display()))
}

pub(super) fn parse(bytes: &[u8]) -> Result<MidiSequence, Fault> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Fault::new("a MIDI file may be 64 MiB at most", "split it"));
    }
    let (header, mut tracks) = midly::parse(bytes).map_err(|error| {
        malformed(
            0,
            &format!("this is not a MIDI file ({})", error.kind().message()),
        )
    })?;
    if header.format == Format::Sequential {
        return Err(malformed(
            8,
            "format 2 holds separate songs, not one performance",
        ));
    }
    if let Timing::Timecode(_, 0) = header.timing {
        return Err(malformed(12, "its frames have no ticks"));
    }
    if header.timing == Timing::Metrical(0.into()) {
        return Err(malformed(12, "its beats have no ticks"));
    }
    // midly reads what is there of a cut file, and skips what it cannot make sense of.
    let promised = tracks.size_hint().0;
    let offset_of = |part: &[u8]| part.as_ptr().addr() - bytes.as_ptr().addr();
    let (mut events, mut count, mut end) = (Vec::new(), 0, 14);
    while let Some(Ok(track)) = tracks.next() {
        count += 1;
        let broken_at = |byte: usize| Fault {
            subject: format!("track {count}, byte {byte}"),
            ..malformed(byte, "the track is damaged or cut short")
        };
        let (start, length) = (offset_of(track.unread()), track.unread().len());
        end = start + length;
        let is_marked_as_ended =
            read_track(track, &mut events).map_err(|unread| broken_at(offset_of(unread)))?;
        let fits_its_length = bytes[start - 4..start] == (length as u32).to_be_bytes()
            && (tracks.unread().len() < 3 || tracks.unread().starts_with(b"MTrk"));
        if !is_marked_as_ended && !fits_its_length {
            return Err(broken_at(end));
        }
    }
    if count < promised {
        let cause = format!(
            "the file is damaged or cut short: {count} of its {promised} tracks can be read"
        );
        return Err(malformed(end, &cause));
    }
    if count == 0 {
        return Err(malformed(end, "it holds no track"));
    }
    events.sort_by_key(|(tick, _)| *tick);
    Ok(to_sequence(events, header.timing))
}

fn malformed(byte: usize, cause: &str) -> Fault {
    Fault::new(
        cause,
        "export it again as a standard MIDI file, format 0 or 1",
    )
    .about(format!("byte {byte}"))
}

/// Reads a track into `found`, and says whether it marks its end. Fails with the unread bytes.
fn read_track<'a>(
    mut events: EventIter<'a>,
    found: &mut Vec<(u64, TimedEvent)>,
) -> Result<bool, &'a [u8]> {
    let (mut tick, mut status) = (0, None);
    loop {
        let unread = events.unread();
        // midly forgets the running status at meta and SysEx events; many writers do not.
        status = events.running_status().or(status);
        *events.running_status_mut() = status;
        let Some(Ok(event)) = events.next() else {
            // midly ends a damaged track as quietly as a whole one.
            return match unread {
                [] => Ok(false),
                [.., 0xFF, 0x2F] if unread.len() <= 6 => Ok(true),
                _ => Err(unread),
            };
        };
        tick += u64::from(event.delta.as_int());
        let timed = match event.kind {
            TrackEventKind::Meta(MetaMessage::EndOfTrack) => return Ok(true),
            TrackEventKind::Meta(MetaMessage::Text(RecordingTrack::MARK)) => {
                TimedEvent::RecordingMark
            }
            TrackEventKind::Meta(MetaMessage::Tempo(tempo)) if tempo > 0 => TimedEvent::Tempo {
                micros_per_beat: tempo.as_int(),
            },
            TrackEventKind::Midi {
                channel,
                message: MidiMessage::NoteOn { key, vel },
            } if vel > 0 => TimedEvent::NoteOn {
                channel: channel.as_int() + 1,
                note: key.as_int(),
                velocity: vel.as_int(),
            },
            _ => continue,
        };
        found.push((tick, timed));
    }
}

fn to_sequence(events: Vec<(u64, TimedEvent)>, timing: Timing) -> MidiSequence {
    let tick_seconds = |micros_per_beat: u32| match timing {
        Timing::Metrical(ticks) => f64::from(micros_per_beat) / 1e6 / f64::from(ticks.as_int()),
        Timing::Timecode(midly::Fps::Fps29, ticks) => 1.001 / 30.0 / f64::from(ticks),
        Timing::Timecode(frames, ticks) => 1.0 / f64::from(frames.as_int()) / f64::from(ticks),
    };
    let mut sequence = MidiSequence::default();
    let (mut tempo_tick, mut tempo_seconds) = (0, 0.0);
    let mut per_tick = tick_seconds(DEFAULT_MICROS_PER_BEAT);
    for (tick, timed) in events {
        let seconds = tempo_seconds + (tick - tempo_tick) as f64 * per_tick;
        match timed {
            TimedEvent::Tempo { micros_per_beat } => {
                (tempo_tick, tempo_seconds) = (tick, seconds);
                per_tick = tick_seconds(micros_per_beat);
            }
            TimedEvent::NoteOn {
                channel,
                note,
                velocity,
            } => sequence.notes.push(NoteOn {
                time: Micros::from_seconds(seconds),
                channel,
                note,
                velocity,
            }),
            TimedEvent::RecordingMark => sequence.is_recording = true,
        }
    }
    sequence
}

/// Refuses a flood of notes, except in a recording, which holds only what the show admitted.
fn check_density(sequence: &MidiSequence) -> Result<(), Fault> {
    let is_flood =
        |run: &&[NoteOn]| (run[MAX_NOTES_IN_A_SECOND].time - run[0].time).seconds() < 1.0;
    match sequence
        .notes
        .windows(MAX_NOTES_IN_A_SECOND + 1)
        .find(is_flood)
    {
        Some(run) if !sequence.is_recording => Err(Fault::new(
            format!("more than {MAX_NOTES_IN_A_SECOND} strokes in one second"),
            "keep only the drum track",
        )
        .about(format!("at {:.1} s", run[0].time.seconds()))),
        _ => Ok(()),
    }
}
