//! The thread that writes trace, recording and statistics, so that no frame waits for a disk.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::Booking;
use crate::config::Config;
use crate::devices::midi_file::Recorder;
use crate::devices::{Clock, Worker};
use crate::model::{Micros, Stroke};
use crate::show::Output;
use crate::show::trace::Event;
use crate::upkeep::{Statistics, records_folder};

const UNWRITTEN_NOTES: usize = 16_384;
const WRITE_EVERY: Duration = Duration::from_millis(50);
const SAVE_STATISTICS_EVERY: Micros = Micros::from_millis(30_000);

enum Note {
    Stroke(Stroke),
    Event(Micros, Event),
    Edit(Box<Config>),
}

pub struct Scribe {
    notes: Sender<Note>,
    is_tracing: bool,
    lost_recording: Receiver<String>,
    thread: Worker,
}

impl Scribe {
    pub fn start(booking: &Booking, config: &Config, clock: Clock) -> Result<Self, String> {
        let start = booking.programme.start;
        let (failure, lost_recording) = bounded(1);
        let mut books = Books {
            start,
            trace: booking
                .programme
                .trace
                .as_deref()
                .map(Output::create)
                .transpose()?,
            recorder: (booking.record.as_deref())
                .map(|path| Recorder::create(path, start))
                .transpose()?,
            statistics: statistics_for(config),
            config: config.clone(),
            statistics_saved_at: start,
            failure,
        };
        let (notes, unwritten) = bounded(UNWRITTEN_NOTES);
        let thread = Worker::spawn("scribe", move |shift| {
            while shift.continues_after(WRITE_EVERY) {
                unwritten
                    .try_iter()
                    .take(UNWRITTEN_NOTES)
                    .for_each(|note| books.enter(note));
                books.save(clock.now());
            }
            unwritten.try_iter().for_each(|note| books.enter(note));
            books.close();
        });
        let is_tracing = booking.programme.trace.is_some();
        Ok(Self {
            notes,
            is_tracing,
            lost_recording,
            thread,
        })
    }

    pub fn stroke(&self, stroke: Stroke) {
        self.send(Note::Stroke(stroke));
    }

    pub fn note(&self, time: Micros, event: Event) {
        if self.is_tracing {
            self.send(Note::Event(time, event));
        }
    }

    pub fn reconfigure(&self, config: &Config) {
        self.send(Note::Edit(Box::new(config.clone())));
    }

    /// Closes the files. Fails if the recording is not whole.
    pub fn finish(self) -> Result<(), String> {
        drop(self.thread);
        self.lost_recording.try_recv().map_or(Ok(()), Err)
    }

    fn send(&self, note: Note) {
        if self.notes.try_send(note).is_err() {
            log::warn!(
                "the disk or the trace's reader is too slow, so some events are not written"
            );
        }
    }
}

struct Books {
    start: Micros,
    config: Config,
    trace: Option<Output>,
    recorder: Option<Recorder>,
    statistics: Statistics,
    statistics_saved_at: Micros,
    failure: Sender<String>,
}

impl Books {
    fn enter(&mut self, note: Note) {
        match note {
            Note::Event(time, event) => {
                let since_start = time - self.start;
                self.with_trace(|trace| event.write(since_start, trace));
            }
            Note::Stroke(stroke) => {
                if stroke.is_real() {
                    self.statistics.hear(&stroke);
                    self.recorder
                        .iter_mut()
                        .for_each(|recorder| recorder.hear(stroke));
                }
                self.enter(Note::Event(stroke.time, Event::stroke(&stroke)));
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
        self.with_trace(Output::flush);
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.save(now)) {
            log::error!("{error}. The show goes on without recording");
            self.recorder = None;
            self.failure.try_send(error).ok();
        }
        warn_of(self.statistics.turn_to(today(&self.config.hours.zone())));
        if now - self.statistics_saved_at >= SAVE_STATISTICS_EVERY {
            self.statistics_saved_at = now;
            warn_of(self.statistics.save());
        }
    }

    fn close(mut self) {
        if let Some(Err(error)) = self.recorder.take().map(Recorder::finish) {
            self.failure.try_send(error).ok();
        }
        warn_of(self.statistics.save());
        self.with_trace(Output::flush);
    }

    fn with_trace(&mut self, write: impl FnOnce(&mut Output) -> Result<(), String>) {
        if let Some(Err(error)) = self.trace.as_mut().map(write) {
            log::warn!("{error}. The show goes on without a trace");
            self.trace = None;
        }
    }
}

fn statistics_for(config: &Config) -> Statistics {
    let folder = records_folder(config).join("statistics");
    Statistics::new(folder, today(&config.hours.zone()), config.stations.len())
}

fn today(zone: &TimeZone) -> Date {
    zone.to_datetime(Timestamp::now()).date()
}

fn warn_of(outcome: Result<(), String>) {
    if let Err(error) = outcome {
        log::warn!("{error}");
    }
}
