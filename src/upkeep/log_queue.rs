//! A bounded queue of log lines, with the thread that writes them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam_channel::{Sender, bounded};
use jiff::Timestamp;
use log::Level;

const QUEUE_LENGTH: usize = 1024;
/// A dead disk or an unread pipe must not keep the program from ending.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct LogLine {
    pub time: Timestamp,
    pub level: Level,
    pub text: String,
}

impl LogLine {
    pub fn now(level: Level, text: String) -> Self {
        let time = Timestamp::now();
        Self { time, level, text }
    }
}

enum Message {
    Line(LogLine),
    /// Dropping the sender tells that all earlier lines are written.
    Flush(Sender<()>),
}

pub struct LogQueue {
    messages: Sender<Message>,
    dropped: Arc<AtomicU64>,
}

impl LogQueue {
    pub fn start(name: &str, mut write: impl FnMut(&LogLine) + Send + 'static) -> Self {
        let (messages, unwritten) = bounded(QUEUE_LENGTH);
        let dropped = Arc::<AtomicU64>::default();
        let to_tell = Arc::clone(&dropped);
        let thread = std::thread::Builder::new().name(name.to_owned());
        let started = thread.spawn(move || {
            for message in &unwritten {
                match message {
                    Message::Line(line) => write(&line),
                    Message::Flush(done) => drop(done),
                }
                if unwritten.is_empty() && to_tell.load(Relaxed) > 0 {
                    let count = to_tell.swap(0, Relaxed);
                    let text = format!("the log was too slow, so {count} lines are left out");
                    write(&LogLine::now(Level::Warn, text));
                }
            }
        });
        if let Err(error) = started {
            log::error!("cannot start the {name} thread: {error}");
        }
        Self { messages, dropped }
    }

    /// Never waits. A line that finds no room is counted.
    pub fn push(&self, line: LogLine) {
        if self.messages.try_send(Message::Line(line)).is_err() {
            self.dropped.fetch_add(1, Relaxed);
        }
    }

    pub fn flush(&self) {
        let ((done, is_done), deadline) = (bounded(0), Instant::now() + FLUSH_TIMEOUT);
        drop(self.messages.send_deadline(Message::Flush(done), deadline));
        is_done.recv_deadline(deadline).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalled_writer_holds_nobody_up_and_then_tells_how_many_lines_it_lost() {
        let (written, lines) = bounded(0);
        let queue = LogQueue::start("test", move |it| drop(written.send(it.text.clone())));
        (0..3000).for_each(|n| queue.push(LogLine::now(Level::Info, n.to_string())));
        let mut kept = 0;
        let last = (lines.iter())
            .inspect(|line| kept += usize::from(line.parse::<u32>().is_ok()))
            .find(|line| line.contains("left out"));
        assert!((QUEUE_LENGTH..=QUEUE_LENGTH + 1).contains(&kept));
        assert!(last.unwrap().contains(&format!(" {} lines", 3000 - kept)));
    }
}
