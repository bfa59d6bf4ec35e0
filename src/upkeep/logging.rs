//! The log: standard error, and for the live show also [`log_files`]. It is bounded in a storm.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

use log::{Level, LevelFilter, Log, Metadata, Record};
use parking_lot::Mutex;

use super::log_files;
use super::log_queue::{LogLine, LogQueue};
use crate::model::{Micros, RateLimiter};

const MAX_LINE_CHARACTERS: usize = 1000;

static LOGGER: Logger = Logger {
    limits: Mutex::new(BTreeMap::new()),
    queues: OnceLock::new(),
};
static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
static MIDI_OVERRUNS: AtomicU64 = AtomicU64::new(0);

/// How often the sequencer has lost strokes, which midir tells only to the log.
pub fn midi_overruns() -> u64 {
    MIDI_OVERRUNS.load(Ordering::Relaxed)
}

struct Logger {
    /// By file and line of the code that logs.
    limits: Mutex<BTreeMap<(&'static str, u32), LineLimit>>,
    /// Standard error and the files each have their own, as either may stall.
    queues: OnceLock<[LogQueue; 2]>,
}

/// Sends messages to standard error from now on.
pub fn start() {
    if log::set_logger(&LOGGER).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// From now on lines also go to the log files, and whoever logs never waits for their writing.
/// `log::logger().flush()` must then come before the process ends.
pub fn start_queues() {
    LOGGER.queues.get_or_init(|| {
        [
            LogQueue::start("log-stderr", write_to_stderr),
            LogQueue::start("log-files", log_files::write),
        ]
    });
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
        let now = Micros(STARTED.elapsed().as_micros() as i64);
        let Some(left_out) = self.limits.lock().entry(place).or_default().admit(now) else {
            return;
        };
        let mut text = one_line(&record.args().to_string());
        if left_out > 0 {
            text += &format!(" ({left_out} lines like this were left out)");
        }
        let line = LogLine::now(record.level(), text);
        match self.queues.get() {
            Some(queues) => queues.iter().for_each(|queue| queue.push(line.clone())),
            None => write_to_stderr(&line),
        }
    }

    fn flush(&self) {
        // The files come first, as a fault in writing them is one more line for standard error.
        let queues = self.queues.get().into_iter().flatten();
        queues.rev().for_each(LogQueue::flush);
    }
}

fn write_to_stderr(line: &LogLine) {
    let label = match line.level {
        Level::Error => "error: ",
        Level::Warn => "warning: ",
        _ => "",
    };
    drop(std::io::stderr().write_all(format!("{label}{}\n", line.text).as_bytes()));
}

/// The kernel tells of an overrun once. If midir only peeks at that moment, it then finds no event.
fn tells_of_an_overrun(record: &Record) -> bool {
    let text = record.args().as_str().unwrap_or_default();
    record.target().starts_with("midir")
        && (text.contains("overrun") || text.contains("no input event"))
}

/// Escapes control characters, so that a device's name cannot forge a line or steer a terminal.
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

/// One place in the code may log 30 lines at once, and 30 a minute.
struct LineLimit {
    limiter: RateLimiter,
    left_out: u64,
}

impl Default for LineLimit {
    fn default() -> Self {
        Self {
            limiter: RateLimiter::new(30, Micros::from_millis(2000)),
            left_out: 0,
        }
    }
}

impl LineLimit {
    /// If a line may be written, returns how many were left out before it.
    fn admit(&mut self, now: Micros) -> Option<u64> {
        let is_admitted = self.limiter.admits(now);
        self.left_out += u64::from(!is_admitted);
        is_admitted.then(|| std::mem::take(&mut self.left_out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_storm_is_cut_to_a_few_lines_and_counted() {
        let (mut limit, now) = (LineLimit::default(), Micros::ZERO);
        assert_eq!((0..500_000).filter_map(|_| limit.admit(now)).count(), 30);
        assert_eq!(limit.admit(Micros::from_seconds(60.0)), Some(499_970));
    }

    #[test]
    fn a_name_cannot_forge_a_line() {
        assert_eq!(
            one_line("pad\nERROR \u{1b}[2J é"),
            "pad\\nERROR \\u{1b}[2J é"
        );
    }
}
