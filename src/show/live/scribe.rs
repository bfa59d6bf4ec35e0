//! The thread that writes recording and statistics, so that the show never waits for a disk.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use jiff::Timestamp;
use jiff::civil::Date;
use log::Level;

use crate::config::Config;
use crate::devices::midi_file::Recorder;
use crate::devices::{Clock, Worker};
use crate::model::{Fault, MAX_STATIONS, Micros, Source, StationId, Stroke};
use crate::show::Settings;
use crate::upkeep::{
    Alarm, Faults, Feat, Statistics, log_files, logs_folder, statistics_folder, waiting_room,
};

const UNWRITTEN_NOTES: usize = 16_384;
const WRITE_EVERY: Duration = Duration::from_millis(250);
const SAVE_STATISTICS_EVERY: Micros = Micros::from_millis(30_000);

enum Note {
    Stroke { stroke: Stroke, is_counted: bool },
    Feat(StationId, Feat),
    Edit(Box<Config>),
}

pub struct Scribe {
    /// What is played meanwhile is recorded, but is no visit.
    pub is_setting_up: bool,
    notes: Sender<Note>,
    closed: Receiver<Result<(), Fault>>,
    thread: Option<Worker>,
}

impl Scribe {
    pub fn start(
        settings: &Settings,
        recorder: Option<Recorder>,
        clock: Clock,
        faults: &Faults,
    ) -> Self {
        let mut books = Books {
            recorder: Ok(recorder),
            statistics: Statistics::new(waiting_room(&settings.file.path)),
            config: settings.config.clone(),
            has_visitor: [false; MAX_STATIONS],
            today: today(&settings.config),
            statistics_saved_at: clock.now(),
            recording_alarm: faults.alarm(Level::Error, "The show goes on without recording"),
            statistics_alarm: faults.alarm(Level::Warn, "The show goes on"),
        };
        let (notes, unwritten) = bounded(UNWRITTEN_NOTES);
        let (outcome, closed) = bounded(1);
        let thread = Worker::spawn("scribe", move |stop| {
            // So that a folder that takes none is a fault from the start.
            books.save_statistics();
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
        Self {
            is_setting_up: false,
            notes,
            closed,
            thread: Some(thread),
        }
    }

    pub fn stroke(&self, stroke: Stroke) {
        if !stroke.source.is_stand_in() {
            let is_counted = !self.is_setting_up && stroke.source != Source::File;
            self.send(Note::Stroke { stroke, is_counted });
        }
    }

    /// It is counted if the station's last stroke was.
    pub fn feat(&self, station: StationId, feat: Feat) {
        self.send(Note::Feat(station, feat));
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
    /// By station: its last stroke was counted.
    has_visitor: [bool; MAX_STATIONS],
    today: Date,
    statistics_saved_at: Micros,
    recording_alarm: Alarm,
    statistics_alarm: Alarm,
}

impl Books {
    fn enter(&mut self, note: Note) {
        match note {
            Note::Stroke { stroke, is_counted } => {
                self.has_visitor[stroke.station.index()] = is_counted;
                if is_counted {
                    self.statistics.hear(&stroke, self.today);
                }
                if let Ok(Some(recorder)) = &mut self.recorder {
                    recorder.hear(stroke);
                }
            }
            Note::Feat(station, feat) => {
                if self.has_visitor[station.index()] {
                    self.statistics.count(station, feat, self.today);
                }
            }
            Note::Edit(new) => {
                let has_moved = new.records != self.config.records;
                if has_moved {
                    self.save_statistics();
                }
                self.statistics
                    .renumber(&self.config.stations, &new.stations);
                self.config = *new;
                if has_moved {
                    log_files::keep_in(logs_folder(&self.config));
                    self.save_statistics();
                }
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
        let before = std::mem::replace(&mut self.today, today(&self.config));
        if before != self.today || now - self.statistics_saved_at >= SAVE_STATISTICS_EVERY {
            self.statistics_saved_at = now;
            self.save_statistics();
            log_files::keep_in(logs_folder(&self.config));
        }
    }

    fn save_statistics(&mut self) {
        let (folder, stations) = (statistics_folder(&self.config), self.config.stations.len());
        let saved = self.statistics.save(&folder, self.today, stations);
        self.statistics_alarm.follow(saved);
    }

    fn close(mut self) -> Result<(), Fault> {
        self.save_statistics();
        self.recorder?
            .map_or(Ok(()), |mut recorder| recorder.save(Micros(i64::MAX)))
    }
}

fn today(config: &Config) -> Date {
    config.hours.zone().to_datetime(Timestamp::now()).date()
}
