//! Recording strokes to a MIDI file that is whole after every save.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::MAX_BYTES;
use super::read::read_all_notes;
use crate::model::{Fault, Micros, RecordingTrack, Stroke};

const TRACK_LENGTH_AT: u64 = 18;
const TRACK_AT: u64 = 22;
const END_OF_TRACK: [u8; 4] = RecordingTrack::END;
/// Live sources deliver strokes a little out of order, so the newest wait to be sorted.
const SETTLING: Micros = Micros::from_millis(250);

pub struct Recorder {
    path: PathBuf,
    file: File,
    track: RecordingTrack,
    unsaved: Vec<Stroke>,
    /// The length in bytes of the saved events, without the end of the track.
    length: u64,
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
            track: RecordingTrack::starting_at(start),
            unsaved: Vec::new(),
            length: 0,
        };
        (recorder.file.write_all(&RecordingTrack::header()))
            .and_then(|()| recorder.append(&RecordingTrack::first_event()))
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
        let events = self.track.events(self.unsaved.drain(..settled).as_slice());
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

fn fault(path: &Path, error: &io::Error) -> Fault {
    Fault::new(
        format!("cannot record: {error}"),
        "check the folder, its permissions and free space",
    )
    .about(path.display())
}
