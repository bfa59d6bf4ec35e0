//! The show's log: a few rotating files. It is a fault while they cannot be written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use flexi_logger::writers::FileLogWriter;
use flexi_logger::{Cleanup, Criterion, FileSpec, Naming};
use jiff::tz::TimeZone;
use log::Level;
use parking_lot::Mutex;

use super::log_queue::LogLine;
use super::{Alarm, Faults};
use crate::config::try_writing_in;
use crate::model::Fault;

const FILE_BYTES: u64 = 1 << 20;
const OLD_FILES: usize = 5;
const CURRENT: &str = "worldtree_rCURRENT.log";

static FOLDER: Mutex<Option<PathBuf>> = Mutex::new(None);
static ALARM: OnceLock<Alarm> = OnceLock::new();

pub fn begin(folder: PathBuf, faults: &Faults) {
    ALARM.get_or_init(|| faults.alarm(Level::Warn, "The show goes on"));
    keep_in(folder);
}

/// Moves the log, or sees whether the folder that it has works by now.
pub fn keep_in(folder: PathBuf) {
    let outcome = open(&folder).map_err(|error| fault(&folder, &error));
    *FOLDER.lock() = Some(folder);
    follow(outcome);
}

/// Whether a log could be kept there, and rotated.
pub fn probe(folder: &Path) -> io::Result<()> {
    try_writing_in(folder).and_then(|()| open(folder))
}

pub(super) fn write(LogLine { time, level, text }: &LogLine) {
    let time = time.to_zoned_datetime(TimeZone::system());
    let time = time.strftime("%Y-%m-%d %H:%M:%S %z");
    let Some(folder) = FOLDER.lock().clone() else {
        return;
    };
    let outcome = append(&folder, FILE_BYTES, &format!("{time} {level} {text}\n"));
    let outcome = outcome.map_err(|error| fault(&folder, &error));
    // Only `keep_in` clears the fault, or a disk that takes every other line would log for ever.
    if outcome.is_err() && FOLDER.lock().as_ref() == Some(&folder) {
        follow(outcome);
    }
}

fn follow(outcome: Result<(), Fault>) {
    if let Some(alarm) = ALARM.get() {
        alarm.follow(outcome);
    }
}

/// flexi_logger panics at a folder that it cannot list, and would wait for ever at a pipe.
fn open(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    folder.read_dir()?;
    let current = folder.join(CURRENT);
    if current.exists() && !current.is_file() {
        return Err(io::Error::other(format!("{CURRENT} is not a file")));
    }
    let mut options = std::fs::File::options();
    options.append(true).create(true).open(current).map(drop)
}

/// Opened for each line, as lines are few, and the folder may be mended, emptied or shared.
fn append(folder: &Path, file_bytes: u64, line: &str) -> io::Result<()> {
    open(folder)?;
    let cleanup = Cleanup::KeepLogFiles(OLD_FILES);
    let (mut writer, _handle) =
        FileLogWriter::builder(FileSpec::default().directory(folder).basename("worldtree"))
            .append()
            .rotate(Criterion::Size(file_bytes), Naming::Numbers, cleanup)
            .cleanup_in_background_thread(false)
            .try_build_with_handle()
            .map_err(io::Error::other)?;
    writer.write_all(line.as_bytes())
}

fn fault(folder: &Path, error: &io::Error) -> Fault {
    let remedy = "check its permissions and free space, or set records.folder";
    Fault::new(format!("cannot keep a log: {error}"), remedy).about(folder.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_rotate_and_stay_bounded() {
        let folder = tempfile::tempdir().unwrap();
        for n in 0..2000 {
            append(folder.path(), 1000, &format!("fault {n}\n")).unwrap();
        }
        let entries = std::fs::read_dir(folder.path()).unwrap();
        let texts: Vec<_> = entries
            .map(|e| std::fs::read_to_string(e.unwrap().path()).unwrap())
            .collect();
        assert_eq!(texts.len(), OLD_FILES + 1);
        assert!(texts.iter().all(|text| text.len() < 1100));
        let current = std::fs::read_to_string(folder.path().join(CURRENT));
        assert!(current.unwrap().ends_with("fault 1999\n"));
    }
}
