//! The thread that writes recording and statistics, so that the show never waits for a disk.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::records::{Records, VisitsToday};
use crate::config::Config;
use crate::devices::midi_file::Recorder;
use crate::devices::{Clock, Worker};
use crate::engine::Record;
use crate::model::Fault;
use crate::show::Settings;
use crate::upkeep::Faults;

const QUEUE_LENGTH: usize = 16_384;
const WRITE_EVERY: Duration = Duration::from_millis(250);
const CLOSING_PATIENCE: Duration = Duration::from_secs(10);

enum Message {
    Record(Record),
    Reconfigure(Arc<Config>),
}

pub struct RecordsThread {
    worker: Worker,
    closed: Receiver<Result<(), Fault>>,
}

/// The way to the records, from any thread.
#[derive(Clone)]
pub struct RecordsLink {
    messages: Sender<Message>,
    visits: VisitsToday,
}

impl RecordsThread {
    pub fn spawn(
        settings: &Settings,
        recorder: Option<Recorder>,
        clock: Clock,
        faults: &Faults,
    ) -> (RecordsLink, Self) {
        let visits = VisitsToday::default();
        let mut records = Records::new(settings, recorder, visits.clone(), clock.now(), faults);
        let ((messages, unwritten), (outcome, closed)) = (bounded(QUEUE_LENGTH), bounded(1));
        let worker = Worker::spawn("records", move |stop| {
            records.open();
            loop {
                let goes_on = stop.continues_after(WRITE_EVERY);
                for message in unwritten.try_iter().take(QUEUE_LENGTH) {
                    match message {
                        Message::Record(record) => records.enter(record),
                        Message::Reconfigure(config) => records.reconfigure(config),
                    }
                }
                if !goes_on {
                    break;
                }
                records.save(clock.now());
            }
            outcome.try_send(records.close()).ok();
        });
        let worker = worker.with_patience(CLOSING_PATIENCE);
        (RecordsLink { messages, visits }, Self { worker, closed })
    }

    /// Closes the files. Fails if counts are lost, or the recording is not whole.
    pub fn finish(self) -> Result<(), Fault> {
        drop(self.worker);
        let stalled = Fault::new("the disk did not take the last strokes in time", "check it");
        self.closed.try_recv().unwrap_or(Err(stalled))
    }
}

impl RecordsLink {
    pub fn record(&self, record: Record) {
        self.send(Message::Record(record));
    }

    pub fn reconfigure(&self, config: &Arc<Config>) {
        self.send(Message::Reconfigure(Arc::clone(config)));
    }

    pub fn visits_today(&self, drum_id: usize) -> u64 {
        self.visits[drum_id - 1].load(Ordering::Relaxed)
    }

    fn send(&self, message: Message) {
        if self.messages.try_send(message).is_err() {
            log::warn!("the disk is too slow, so some strokes are not recorded or counted");
        }
    }
}
