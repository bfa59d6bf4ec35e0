//! Messages: to standard error, and for the show also to [`log_files`]. Bounded in a storm.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use log::{Level, LevelFilter, Log, Metadata, Record};

use super::log_files;

const MAX_LINE_CHARACTERS: usize = 1000;
/// Each place in the code may log this many lines in each window.
const LINES_PER_WINDOW: u32 = 30;
const WINDOW: Duration = Duration::from_secs(60);

static LOGGER: Logger = Logger {
    rations: Mutex::new(BTreeMap::new()),
};

static MIDI_OVERRUNS: AtomicU64 = AtomicU64::new(0);

/// How often the sequencer has lost strokes, which midir tells only to the log.
pub fn midi_overruns() -> u64 {
    MIDI_OVERRUNS.load(Ordering::Relaxed)
}

struct Logger {
    rations: Mutex<BTreeMap<(&'static str, u32), RateLimiter>>,
}

/// Sends messages to standard error from now on.
pub fn start() {
    if log::set_logger(&LOGGER).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

impl Log for Logger {
    /// Libraries' own chatter is left out; their errors reach us as results.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("worldtree")
    }

    fn log(&self, record: &Record) {
        if tells_of_an_overrun(record) {
            MIDI_OVERRUNS.fetch_add(1, Ordering::Relaxed);
        }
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
        log_files::write(record.level(), &line);
    }

    fn flush(&self) {}
}

/// The kernel says so once. If midir only peeks at that moment, it then finds no event.
fn tells_of_an_overrun(record: &Record) -> bool {
    let text = record.args().as_str().unwrap_or_default();
    record.target().starts_with("midir")
        && (text.contains("overrun") || text.contains("no input event"))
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
struct RateLimiter {
    since: Option<Instant>,
    used: u32,
    left_out: u64,
}

impl RateLimiter {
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
        let (mut ration, now) = (RateLimiter::default(), Instant::now());
        assert_eq!((0..500_000).filter_map(|_| ration.take(now)).count(), 30);
        assert_eq!(ration.take(now + WINDOW), Some(499_970));
    }

    #[test]
    fn a_name_cannot_forge_a_line() {
        assert_eq!(
            one_line("pad\nERROR \u{1b}[2J é"),
            "pad\\nERROR \\u{1b}[2J é"
        );
    }
}
