//! Recording strokes to a MIDI file that is whole after every save.
//! midly writes only finished files, and a recording may run for months.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::read::read_all_notes;
use super::{MAX_BYTES, RECORDING_MARK};
use crate::model::{Fault, Micros, Stroke};

/// At the default tempo of 120, a tick is 100 microseconds.
const TICKS_PER_BEAT: u16 = 5000;
const TICK_MICROS: i64 = 100;
const LONGEST_DELTA: i64 = 0x0FFF_FFFF;
const TRACK_LENGTH_AT: u64 = 18;
const TRACK_AT: u64 = 22;
const TEXT: [u8; 2] = [0xFF, 0x01];
const END_OF_TRACK: [u8; 4] = [0, 0xFF, 0x2F, 0];
/// Live sources deliver strokes a little out of order, so the newest wait to be sorted.
const SETTLING: Micros = Micros::from_millis(250);

pub struct Recorder {
    path: PathBuf,
    file: File,
    start: Micros,
    unsaved: Vec<Stroke>,
    /// The length in bytes of the saved events, without the end of the track.
    length: u64,
    last_tick: i64,
}

impl Recorder {
    /// Whether `path` is a recording in which nobody played.
    pub fn is_blank(path: &Path) -> bool {
        path.is_file()
            && read_all_notes(path).is_ok_and(|found| found.is_recording && found.notes.is_empty())
    }

    /// Starts a recording in `file`, which is empty and open at `path`.
    pub fn begin(path: &Path, file: File, start: Micros) -> Result<Self, Fault> {
        let mut recorder = Self {
            path: path.to_owned(),
            file,
            start,
            unsaved: Vec::new(),
            length: 0,
            last_tick: 0,
        };
        let format_0_one_track = b"MThd\0\0\0\x06\0\0\0\x01";
        let header = [
            &format_0_one_track[..],
            &TICKS_PER_BEAT.to_be_bytes(),
            b"MTrk",
        ]
        .concat();
        let mark = [
            &[0][..],
            &TEXT,
            &[RECORDING_MARK.len() as u8],
            RECORDING_MARK,
        ]
        .concat();
        (recorder.file.write_all(&header))
            .and_then(|()| recorder.append(&mark))
            .map_err(|error| fault(path, &error))?;
        Ok(recorder)
    }

    pub fn on_stroke(&mut self, stroke: Stroke) {
        self.unsaved.push(stroke);
    }

    /// Saves the strokes that have settled by `now`. After a failure the file still plays.
    pub fn save(&mut self, now: Micros) -> Result<(), Fault> {
        self.unsaved.sort_by_key(|stroke| stroke.time);
        let settled = self.unsaved.partition_point(|s| s.time + SETTLING <= now);
        let mut events = Vec::new();
        for stroke in self.unsaved.drain(..settled) {
            let tick = ((stroke.time - self.start).0 + TICK_MICROS / 2) / TICK_MICROS;
            let mut delta = (tick - self.last_tick).max(0);
            self.last_tick += delta;
            while delta > LONGEST_DELTA {
                push_delta(&mut events, LONGEST_DELTA);
                events.extend(TEXT.into_iter().chain([0]));
                delta -= LONGEST_DELTA;
            }
            push_delta(&mut events, delta);
            let note_on = 0x90 | stroke.station.index() as u8;
            events.extend([note_on, stroke.note, stroke.velocity, 0, stroke.note, 0]);
        }
        if events.is_empty() {
            return Ok(());
        }
        if TRACK_AT + self.length + (events.len() + END_OF_TRACK.len()) as u64 > MAX_BYTES {
            let fault = Fault::new(
                "the recording has reached 64 MiB and ends here",
                "start a new one",
            );
            return Err(fault.about(self.path.display()));
        }
        self.append(&events)
            .map_err(|error| fault(&self.path, &error))
    }

    /// Each write leaves a file that plays, even in a power cut: the old end of the track is replaced last.
    fn append(&mut self, events: &[u8]) -> io::Result<()> {
        let bytes = [events, &END_OF_TRACK].concat();
        let (over_the_end, beyond) = bytes.split_at(END_OF_TRACK.len());
        let end = TRACK_AT + self.length;
        let new_length = (self.length + bytes.len() as u64) as u32;
        for (place, bytes) in [
            (end + END_OF_TRACK.len() as u64, beyond),
            (TRACK_LENGTH_AT, &new_length.to_be_bytes()),
            (end, over_the_end),
        ] {
            self.file.seek(SeekFrom::Start(place))?;
            self.file.write_all(bytes)?;
            self.file.sync_data()?;
        }
        self.length += events.len() as u64;
        Ok(())
    }
}

fn push_delta(events: &mut Vec<u8>, delta: i64) {
    let leading = [21, 14, 7].into_iter().filter(|shift| delta >> shift > 0);
    events.extend(leading.map(|shift| (delta >> shift) as u8 | 0x80));
    events.push(delta as u8 & 0x7F);
}

fn fault(path: &Path, error: &io::Error) -> Fault {
    Fault::new(
        format!("cannot record: {error}"),
        "check the folder, its permissions and free space",
    )
    .about(path.display())
}
