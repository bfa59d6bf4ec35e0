//! What the scribe keeps: the recording, the statistics, and the faults that show in them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use log::Level;

use crate::config::Config;
use crate::devices::midi_file::Recorder;
use crate::model::{Fault, MAX_STATIONS, Micros, StationId, Stroke};
use crate::show::Settings;
use crate::upkeep::{
    Alarm, Faults, Feat, Ledger, Statistics, details_folder, health, log_files, logs_folder,
    statistics_folder, waiting_room,
};

const SAVE_STATISTICS_EVERY: Micros = Micros::from_millis(30_000);

pub enum Note {
    Stroke { stroke: Stroke, is_counted: bool },
    Feat(StationId, Feat),
    OpenSecond { is_faulty: bool },
    Edit(Box<Config>),
}

/// Today's, by station.
pub type Visits = Arc<[AtomicU64; MAX_STATIONS]>;

pub struct Books {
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
    ledger: Ledger,
    visits: Visits,
    saved_visits: [u64; MAX_STATIONS],
    /// By station: when it was last struck, counted or not.
    struck_on: [Option<Date>; MAX_STATIONS],
    unplayed: Vec<(usize, Fault)>,
    unplayed_alarm: Alarm,
    disk_alarm: Alarm,
}

impl Books {
    pub fn new(
        settings: &Settings,
        recorder: Option<Recorder>,
        visits: Visits,
        now: Micros,
        faults: &Faults,
    ) -> Self {
        Self {
            recorder: Ok(recorder),
            statistics: Statistics::new(waiting_room(&settings.file.path)),
            config: settings.config.clone(),
            has_visitor: [false; MAX_STATIONS],
            today: wall_clock(&settings.config).date(),
            statistics_saved_at: now,
            recording_alarm: faults.alarm(Level::Error, "The show goes on without recording"),
            statistics_alarm: faults.alarm(Level::Warn, "The show goes on"),
            ledger: Ledger::default(),
            visits,
            saved_visits: [0; MAX_STATIONS],
            struck_on: [None; MAX_STATIONS],
            unplayed: Vec::new(),
            unplayed_alarm: faults.alarm(Level::Warn, "The show goes on"),
            disk_alarm: faults.alarm(Level::Warn, "The show goes on"),
        }
    }

    /// Saves at once, so that a folder that takes nothing is a fault from the start.
    pub fn open(&mut self) {
        self.ledger = Ledger::beginning(
            &details_folder(&self.config),
            &self.config.hours,
            Timestamp::now(),
        );
        self.save_statistics();
    }

    pub fn enter(&mut self, note: Note) {
        match note {
            Note::Stroke { stroke, is_counted } => {
                self.has_visitor[stroke.station.index()] = is_counted;
                self.struck_on[stroke.station.index()] = Some(self.today);
                if is_counted {
                    self.ledger.hear(&stroke, wall_clock(&self.config));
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
            Note::OpenSecond { is_faulty } => {
                self.ledger
                    .count_open(self.today, Micros::from_millis(1000), is_faulty)
            }
            Note::Edit(new) => {
                let has_moved = new.records != self.config.records;
                if has_moved {
                    self.save_statistics();
                }
                self.statistics
                    .renumber(&self.config.stations, &new.stations);
                let has_other_stations = new.stations != self.config.stations;
                self.config = *new;
                if has_other_stations {
                    self.unplayed = health::unplayed(&self.config, self.today);
                }
                if has_moved {
                    log_files::keep_in(logs_folder(&self.config));
                    self.save_statistics();
                }
            }
        }
    }

    pub fn save(&mut self, now: Micros) {
        self.ledger.end_visits(now);
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(fault) = recorder.save(now)
        {
            self.recording_alarm.raise(fault.clone());
            self.recorder = Err(fault);
        }
        let before = std::mem::replace(&mut self.today, wall_clock(&self.config).date());
        if before != self.today || now - self.statistics_saved_at >= SAVE_STATISTICS_EVERY {
            self.statistics_saved_at = now;
            self.save_statistics();
            log_files::keep_in(logs_folder(&self.config));
        }
        let counts = self
            .saved_visits
            .iter()
            .zip(self.statistics.unsaved_visits(self.today));
        for (shown, (saved, unsaved)) in self.visits.iter().zip(counts) {
            shown.store(saved + unsaved, Ordering::Relaxed);
        }
        let unplayed = self
            .unplayed
            .iter()
            .filter(|(index, _)| self.struck_on[*index] != Some(self.today));
        self.unplayed_alarm
            .set(unplayed.map(|(_, fault)| fault.clone()).collect());
    }

    fn save_statistics(&mut self) {
        let (folder, stations) = (statistics_folder(&self.config), self.config.stations.len());
        let saved = self.statistics.save(&folder, self.today, stations);
        let details = self
            .ledger
            .save(&details_folder(&self.config), self.today, Timestamp::now());
        self.statistics_alarm.follow(saved.and(details));
        self.saved_visits = health::visits_on(&self.config, self.today);
        self.unplayed = health::unplayed(&self.config, self.today);
        self.disk_alarm
            .set(health::full_disk(&self.config).into_iter().collect());
    }

    pub fn close(mut self) -> Result<(), Fault> {
        self.ledger.end_visits(Micros(i64::MAX / 2));
        self.save_statistics();
        self.recorder?
            .map_or(Ok(()), |mut recorder| recorder.save(Micros(i64::MAX)))
    }
}

fn wall_clock(config: &Config) -> DateTime {
    config.hours.zone().to_datetime(Timestamp::now())
}
