//! Messages: to standard error, and for the show also to rotating files. Bounded in a storm.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use flexi_logger::{Cleanup, Criterion, ErrorChannel, FileSpec, Logger, LoggerHandle, Naming};
use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::model::Fault;

const FILE_BYTES: u64 = 1 << 20;
const OLD_FILES: usize = 5;
const MAX_LINE_CHARACTERS: usize = 1000;
/// Each place in the code may log this many lines in each window.
const LINES_PER_WINDOW: u32 = 30;
const WINDOW: Duration = Duration::from_secs(60);

static MESSAGES: Messages = Messages {
    rations: Mutex::new(BTreeMap::new()),
    files: OnceLock::new(),
};

struct Messages {
    rations: Mutex<BTreeMap<(&'static str, u32), Ration>>,
    files: OnceLock<(Box<dyn Log>, LoggerHandle)>,
}

/// Sends messages to standard error from now on.
pub fn start() {
    if log::set_logger(&MESSAGES).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// Also writes them to files in `folder`.
pub fn keep_in(folder: &Path) -> Result<(), Fault> {
    let files = rotating_files(folder, FILE_BYTES).map_err(|error| {
        Fault::new(
            format!("cannot keep a log: {error}"),
            "check its permissions or set records.folder",
        )
        .about(folder.display())
    })?;
    drop(MESSAGES.files.set(files));
    Ok(())
}

fn rotating_files(
    folder: &Path,
    file_bytes: u64,
) -> Result<(Box<dyn Log>, LoggerHandle), flexi_logger::FlexiLoggerError> {
    let cleanup = Cleanup::KeepLogFiles(OLD_FILES);
    Logger::with(LevelFilter::Info)
        .log_to_file(FileSpec::default().directory(folder).basename("worldtree"))
        .append()
        .rotate(Criterion::Size(file_bytes), Naming::Numbers, cleanup)
        .cleanup_in_background_thread(false)
        .format(|out, now, record| {
            let time = now.format("%Y-%m-%d %H:%M:%S %z");
            write!(out, "{time} {} {}", record.level(), record.args())
        })
        // A full disk must not turn each line into a storm of its own.
        .error_channel(ErrorChannel::DevNull)
        .panic_if_error_channel_is_broken(false)
        .build()
}

impl Log for Messages {
    /// Libraries' own chatter is left out; their errors reach us as results.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("worldtree")
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let place = (
            record.file_static().unwrap_or(""),
            record.line().unwrap_or(0),
        );
        let mut rations = self.rations.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(left_out) = rations.entry(place).or_default().take(Instant::now()) else {
            return;
        };
        drop(rations);
        let mut line = one_line(&record.args().to_string());
        if left_out > 0 {
            line += &format!(" ({left_out} lines like this were left out)");
        }
        let label = match record.level() {
            Level::Error => "error: ",
            Level::Warn => "warning: ",
            _ => "",
        };
        drop(std::io::stderr().write_all(format!("{label}{line}\n").as_bytes()));
        if let Some((files, _)) = self.files.get() {
            files.log(
                &Record::builder()
                    .level(record.level())
                    .args(format_args!("{line}"))
                    .build(),
            );
        }
    }

    fn flush(&self) {}
}

/// So that a device's name cannot forge a line or steer a terminal.
pub fn one_line(text: &str) -> String {
    let mut line = String::new();
    for character in text.chars().take(MAX_LINE_CHARACTERS) {
        if character.is_control() {
            line.extend(character.escape_debug());
        } else {
            line.push(character);
        }
    }
    line
}

#[derive(Default)]
struct Ration {
    since: Option<Instant>,
    used: u32,
    left_out: u64,
}

impl Ration {
    /// If a line may be written, how many were left out before it.
    fn take(&mut self, now: Instant) -> Option<u64> {
        if self.since.is_none_or(|since| now - since >= WINDOW) {
            (self.since, self.used) = (Some(now), 0);
        }
        if self.used == LINES_PER_WINDOW {
            self.left_out += 1;
            return None;
        }
        self.used += 1;
        Some(std::mem::take(&mut self.left_out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_storm_is_cut_to_a_few_lines_and_counted() {
        let (mut ration, now) = (Ration::default(), Instant::now());
        assert_eq!((0..500_000).filter_map(|_| ration.take(now)).count(), 30);
        assert_eq!(ration.take(now + WINDOW), Some(499_970));
    }

    #[test]
    fn the_files_rotate_and_stay_bounded() {
        let folder = tempfile::tempdir().unwrap();
        let (files, _handle) = rotating_files(folder.path(), 1000).unwrap();
        for n in 0..2000 {
            files.log(
                &Record::builder()
                    .level(Level::Warn)
                    .args(format_args!("fault {n}"))
                    .build(),
            );
        }
        let entries = std::fs::read_dir(folder.path()).unwrap();
        let texts: Vec<_> = entries
            .map(|e| std::fs::read_to_string(e.unwrap().path()).unwrap())
            .collect();
        assert_eq!(texts.len(), OLD_FILES + 1);
        assert!(texts.iter().all(|text| text.len() < 1100));
        assert!(texts.iter().any(|text| text.ends_with("fault 1999\n")));
    }

    #[test]
    fn a_name_cannot_forge_a_line() {
        assert_eq!(
            one_line("pad\nERROR \u{1b}[2J é"),
            "pad\\nERROR \\u{1b}[2J é"
        );
    }
}
