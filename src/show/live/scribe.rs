//! The thread that writes recording and statistics, so that no frame waits for a disk.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use jiff::Timestamp;
use jiff::civil::Date;

use super::LiveOptions;
use crate::config::Config;
use crate::devices::midi_file::Recorder;
use crate::devices::{Clock, Worker};
use crate::model::{Micros, Stroke};
use crate::upkeep::{Statistics, records_folder};

const UNWRITTEN_NOTES: usize = 16_384;
const WRITE_EVERY: Duration = Duration::from_millis(250);
const SAVE_STATISTICS_EVERY: Micros = Micros::from_millis(30_000);

enum Note {
    Stroke(Stroke),
    Edit(Box<Config>),
}

pub struct Scribe {
    notes: Sender<Note>,
    closed: Receiver<Result<(), String>>,
    thread: Worker,
}

impl Scribe {
    pub fn start(
        live_options: &LiveOptions,
        config: &Config,
        clock: Clock,
    ) -> Result<Self, String> {
        let start = live_options.run_options.start;
        let record = |path| Recorder::create(path, start);
        let mut books = Books {
            recorder: Ok(live_options.record.as_deref().map(record).transpose()?),
            statistics: statistics_for(config),
            config: config.clone(),
            statistics_saved_at: start,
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
            thread,
        })
    }

    pub fn stroke(&self, stroke: Stroke) {
        if stroke.is_real() {
            self.send(Note::Stroke(stroke));
        }
    }

    pub fn reconfigure(&self, config: &Config) {
        self.send(Note::Edit(Box::new(config.clone())));
    }

    /// Closes the files. Fails if the recording is not whole.
    pub fn finish(self) -> Result<(), String> {
        const PATIENCE: Duration = Duration::from_secs(8);
        drop(self.thread);
        let stalled =
            |_| Err("the disk did not take the last strokes in time; check it".to_owned());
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
    recorder: Result<Option<Recorder>, String>,
    statistics: Statistics,
    statistics_saved_at: Micros,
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
                    warn_of(self.statistics.save());
                    self.statistics = statistics_for(&new);
                }
                self.config = *new;
            }
        }
    }

    fn save(&mut self, now: Micros) {
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(error) = recorder.save(now)
        {
            log::error!("{error}. The show goes on without recording");
            self.recorder = Err(error);
        }
        warn_of(self.statistics.turn_to(today(&self.config)));
        if now - self.statistics_saved_at >= SAVE_STATISTICS_EVERY {
            self.statistics_saved_at = now;
            warn_of(self.statistics.save());
        }
    }

    fn close(mut self) -> Result<(), String> {
        warn_of(self.statistics.save());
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

fn warn_of(outcome: Result<(), String>) {
    if let Err(error) = outcome {
        log::warn!("{error}");
    }
}
