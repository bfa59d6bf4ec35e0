//! The thread that writes recording and statistics, so that the show never waits for a disk.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use jiff::Timestamp;
use jiff::civil::Date;
use log::Level;

use super::options::LiveOptions;
use crate::config::Config;
use crate::devices::midi_file::Recorder;
use crate::devices::{Clock, Worker};
use crate::model::{Fault, Micros, Performer, Stroke};
use crate::upkeep::{Alarm, Faults, Statistics, records_folder};

const UNWRITTEN_NOTES: usize = 16_384;
const WRITE_EVERY: Duration = Duration::from_millis(250);
const SAVE_STATISTICS_EVERY: Micros = Micros::from_millis(30_000);

enum Note {
    Stroke(Stroke),
    Edit(Box<Config>),
}

pub struct Scribe {
    notes: Sender<Note>,
    closed: Receiver<Result<(), Fault>>,
    thread: Option<Worker>,
}

impl Scribe {
    pub fn start(
        options: &LiveOptions,
        config: &Config,
        clock: Clock,
        faults: &Faults,
    ) -> Result<Self, Fault> {
        let start = options.run.start;
        let record = |path| Recorder::create(path, start);
        let mut books = Books {
            recorder: Ok(options.record.as_deref().map(record).transpose()?),
            statistics: statistics_for(config),
            config: config.clone(),
            statistics_saved_at: start,
            recording_alarm: faults.alarm(Level::Error, "The show goes on without recording"),
            statistics_alarm: faults.alarm(Level::Warn, "The show goes on"),
        };
        let (notes, unwritten) = bounded(UNWRITTEN_NOTES);
        let (outcome, closed) = bounded(1);
        let thread = Worker::spawn("scribe", move |stop| {
            while stop.continues_after(WRITE_EVERY) {
                unwritten
                    .try_iter()
                    .take(UNWRITTEN_NOTES)
                    .for_each(|note| books.enter(note));
                books.save(clock.now());
            }
            unwritten.try_iter().for_each(|note| books.enter(note));
            outcome.try_send(books.close()).ok();
        });
        Ok(Self {
            notes,
            closed,
            thread: Some(thread),
        })
    }

    pub fn stroke(&self, stroke: Stroke) {
        if stroke.performer() == Performer::Visitor {
            self.send(Note::Stroke(stroke));
        }
    }

    pub fn reconfigure(&self, config: &Config) {
        self.send(Note::Edit(Box::new(config.clone())));
    }

    /// Closes the files. Fails if the recording is not whole.
    pub fn finish(&mut self) -> Result<(), Fault> {
        const PATIENCE: Duration = Duration::from_secs(8);
        self.thread = None;
        let stalled = |_| {
            Err(Fault::new(
                "the disk did not take the last strokes in time",
                "check it",
            ))
        };
        self.closed.recv_timeout(PATIENCE).unwrap_or_else(stalled)
    }

    fn send(&self, note: Note) {
        if self.notes.try_send(note).is_err() {
            log::warn!("the disk is too slow, so some strokes are not recorded or counted");
        }
    }
}

struct Books {
    config: Config,
    /// Or why the recording ended early.
    recorder: Result<Option<Recorder>, Fault>,
    statistics: Statistics,
    statistics_saved_at: Micros,
    recording_alarm: Alarm,
    statistics_alarm: Alarm,
}

impl Books {
    fn enter(&mut self, note: Note) {
        match note {
            Note::Stroke(stroke) => {
                self.statistics.hear(&stroke);
                if let Ok(Some(recorder)) = &mut self.recorder {
                    recorder.hear(stroke);
                }
            }
            Note::Edit(new) => {
                if new.records != self.config.records
                    || new.stations.len() != self.config.stations.len()
                {
                    self.statistics_alarm.follow(self.statistics.save());
                    self.statistics = statistics_for(&new);
                }
                self.config = *new;
            }
        }
    }

    fn save(&mut self, now: Micros) {
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(fault) = recorder.save(now)
        {
            self.recording_alarm.raise(fault.clone());
            self.recorder = Err(fault);
        }
        if let Err(fault) = self.statistics.turn_to(today(&self.config)) {
            self.statistics_alarm.raise(fault);
        }
        if now - self.statistics_saved_at >= SAVE_STATISTICS_EVERY {
            self.statistics_saved_at = now;
            self.statistics_alarm.follow(self.statistics.save());
        }
    }

    fn close(mut self) -> Result<(), Fault> {
        self.statistics_alarm.follow(self.statistics.save());
        self.recorder?
            .map_or(Ok(()), |mut recorder| recorder.save(Micros(i64::MAX)))
    }
}

fn statistics_for(config: &Config) -> Statistics {
    let folder = records_folder(config).join("statistics");
    Statistics::new(folder, today(config), config.stations.len())
}

fn today(config: &Config) -> Date {
    config.hours.zone().to_datetime(Timestamp::now()).date()
}
