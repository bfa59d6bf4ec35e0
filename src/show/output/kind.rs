//! Telling an earlier result, which an output may replace, from any other file.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use crate::model::Fault;

const HEAD_BYTES: u64 = 400;
/// The first entry of a touring copy.
pub const TOURING_SETTINGS: &str = "worldtree.toml";

#[derive(Clone, Copy, PartialEq)]
pub enum OutputKind {
    Trace,
    Birds,
    Crowd,
    Sound,
    Recording,
    Video,
    Report,
    Days,
    TouringCopy,
}

use OutputKind::*;

impl OutputKind {
    fn of_content(head: &[u8]) -> Option<Self> {
        let has = |at: usize, mark: &str| {
            head.get(at..)
                .is_some_and(|it| it.starts_with(mark.as_bytes()))
        };
        let kinds = [
            (Trace, has(0, "{\"t\":")),
            (Birds, has(0, "time_s,id,")),
            (Crowd, has(0, "# framerate")),
            (Sound, has(0, "RIFF") && has(8, "WAVE")),
            (Recording, has(0, "MThd")),
            (Video, has(4, "ftyp")),
            (
                Days,
                has(0, "date,visits,") || has(0, "\u{feff}date,visits,"),
            ),
            // The length and the name of a zip's first entry stand here.
            (
                TouringCopy,
                has(0, "PK")
                    && head.get(26) == Some(&(TOURING_SETTINGS.len() as u8))
                    && has(30, TOURING_SETTINGS),
            ),
            (
                Report,
                String::from_utf8_lossy(head).contains("<title>World Tree"),
            ),
        ];
        kinds.into_iter().find(|(_, is_it)| *is_it).map(|it| it.0)
    }

    /// What it is called, and the endings of a name that can mean nothing else.
    fn words(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Trace => ("a trace", &["jsonl", "ndjson"]),
            Birds => ("an export of birds", &[]),
            Crowd => ("an export of the crowd", &[]),
            Sound => ("a WAV file", &["wav"]),
            Recording => ("a MIDI file", &["mid", "midi"]),
            Video => ("an MP4 video", &["mp4"]),
            Report => ("a report", &["html", "htm"]),
            Days => ("a report's days", &[]),
            TouringCopy => ("a touring copy", &[]),
        }
    }

    /// Refuses a file of another kind. One that `is_kept` beside the output need only not be
    /// known as something else, by its content or its name.
    pub fn may_take(self, path: &Path, is_kept: bool) -> Result<(), Fault> {
        let mut head = Vec::new();
        // A file that cannot be read is of no known kind.
        drop(File::open(path).and_then(|it| it.take(HEAD_BYTES).read_to_end(&mut head)));
        let ((name, endings), found) = (self.words(), Self::of_content(&head));
        let has_its_name = path.extension().map_or(is_kept, |ending| {
            endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
        });
        // A power cut can leave zeros.
        let is_blank = || {
            File::open(path)
                .is_ok_and(|it| BufReader::new(it).bytes().all(|byte| matches!(byte, Ok(0))))
        };
        if found.map_or_else(|| has_its_name || is_blank(), |it| it == self) {
            return Ok(());
        }
        let cause = match found {
            Some(other) => format!("this is {}, which {name} must not replace", other.words().0),
            None => format!("this is not {name}, so it is not replaced by one"),
        };
        Err(Fault::new(
            cause,
            "give the output another name, or remove the file first",
        )
        .about(path.display()))
    }
}
