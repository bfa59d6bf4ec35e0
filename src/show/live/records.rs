//! What is kept of the playing: the recording, the statistics, and the faults that show in them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use jiff::Timestamp;
use jiff::civil::Date;
use log::Level;

use crate::config::Config;
use crate::devices::midi_file::Recorder;
use crate::engine::Record;
use crate::model::{Fault, MAX_STATIONS, Micros, StationId};
use crate::show::Settings;
use crate::upkeep::{
    Achievement, Alarm, Condition, Faults, Statistics, health, log_files, logs_folder, spool,
};

/// By the drum's id less one.
pub type VisitsToday = Arc<[AtomicU64; MAX_STATIONS]>;

pub struct Records {
    config: Arc<Config>,
    /// An error says why the recording ended early.
    recorder: Result<Option<Recorder>, Fault>,
    statistics: Statistics,
    /// By station: its last stroke was counted.
    has_visitor: [bool; MAX_STATIONS],
    today: Date,
    now: Micros,
    recording_alarm: Alarm,
    statistics_alarm: Alarm,
    visits: VisitsToday,
    /// By the drum's id less one: when it was last struck, counted or not.
    struck_on: [Option<Date>; MAX_STATIONS],
    unplayed: Vec<(usize, Fault)>,
    unplayed_alarm: Alarm,
    computer_alarm: Alarm,
}

impl Records {
    pub fn new(
        settings: &Settings,
        recorder: Option<Recorder>,
        visits: VisitsToday,
        now: Micros,
        faults: &Faults,
    ) -> Self {
        Self {
            recorder: Ok(recorder),
            statistics: Statistics::new(spool(&settings.file.path)),
            config: settings.config.clone().into(),
            has_visitor: [false; MAX_STATIONS],
            today: settings.config.hours.local(Timestamp::now()).date(),
            now,
            recording_alarm: faults.alarm(Level::Error, "The show goes on without recording"),
            statistics_alarm: faults.alarm(Level::Warn, "The show goes on"),
            visits,
            struck_on: [None; MAX_STATIONS],
            unplayed: Vec::new(),
            unplayed_alarm: faults
                .alarm(Level::Warn, "The show goes on")
                .unchecked("the statistics"),
            computer_alarm: faults.alarm(Level::Warn, "The show goes on"),
        }
    }

    /// Saves at once, so that a folder that takes nothing is a fault from the start.
    pub fn open(&mut self) {
        self.begin_counting();
        self.save(self.now);
    }

    pub fn enter(&mut self, record: Record) {
        let ids = self.config.drum_ids();
        match record {
            Record::Stroke { stroke, is_counted } => {
                let id = ids.at(stroke.station.index());
                self.has_visitor[stroke.station.index()] = is_counted;
                self.struck_on[id - 1] = Some(self.today);
                if is_counted {
                    let clock = self.config.hours.local(Timestamp::now());
                    self.statistics.on_stroke(&stroke, id, clock);
                }
                if let Ok(Some(recorder)) = &mut self.recorder {
                    recorder.on_stroke(stroke);
                }
            }
            Record::Stuck(run) => {
                (self.statistics).strike_off(&run, ids.at(run.last.station.index()));
                self.save_statistics();
            }
            Record::Echo(station) => self.count(station, Achievement::Echo),
            Record::Finale(station) => self.count(station, Achievement::Finale),
            Record::Hatching(station) => self.count(station, Achievement::Hatching),
            Record::Game(station) => self.count(station, Achievement::Game),
            Record::StaffFinale => self.statistics.unsaved_on(self.today).staff_finales += 1,
            Record::StaffGame => self.statistics.unsaved_on(self.today).staff_games += 1,
            Record::Tick {
                now,
                is_open,
                is_well,
            } => {
                let condition = match (is_open, is_well) {
                    (false, _) => Condition::Closed,
                    (true, true) => Condition::Well,
                    (true, false) => Condition::OutOfOrder,
                };
                (self.statistics).tick(&self.config, now.time, now.wall_clock, condition);
            }
        }
    }

    /// An achievement is counted if the station's last stroke was.
    fn count(&mut self, station: StationId, achievement: Achievement) {
        if self.has_visitor[station.index()] {
            let id = self.config.drum_ids().at(station.index());
            self.statistics.count(id, achievement, self.today);
        }
    }

    /// Tells the statistics that the show runs, so that they can find the outage before it.
    fn begin_counting(&mut self) {
        (self.statistics).tick(&self.config, self.now, Timestamp::now(), Condition::Closed);
    }

    pub fn reconfigure(&mut self, new: Arc<Config>) {
        let has_moved = new.records != self.config.records;
        if has_moved {
            self.save_statistics();
        }
        let has_other_stations = new.stations != self.config.stations;
        self.config = new;
        if has_other_stations {
            self.unplayed = health::unplayed(&self.config, self.today);
        }
        if has_moved {
            log_files::keep_in(logs_folder(&self.config));
            self.begin_counting();
            self.save_statistics();
        }
    }

    pub fn save(&mut self, now: Micros) {
        self.now = now;
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(fault) = recorder.save(now)
        {
            self.recording_alarm.raise(fault.clone());
            self.recorder = Err(fault);
        }
        let today = self.config.hours.local(Timestamp::now()).date();
        if std::mem::replace(&mut self.today, today) != today || self.statistics.is_save_due(now) {
            self.save_statistics();
            log_files::keep_in(logs_folder(&self.config));
        }
        for (shown, id) in self.visits.iter().zip(1..) {
            let visits = self.statistics.visits_on(today, id).max(0);
            shown.store(visits as u64, Ordering::Relaxed);
        }
        let ids = self.config.drum_ids();
        let unplayed = (self.unplayed.iter())
            .filter(|(index, _)| self.struck_on[ids.at(*index) - 1] != Some(today));
        self.unplayed_alarm
            .set(unplayed.map(|(_, fault)| fault.clone()).collect());
    }

    fn save_statistics(&mut self) {
        let saved = self.statistics.save(&self.config, self.now, self.today);
        self.statistics_alarm.follow(saved);
        self.unplayed = health::unplayed(&self.config, self.today);
        let faults = [
            health::full_disk(&self.config),
            health::wrong_clock(self.today),
        ];
        (self.computer_alarm).set(faults.into_iter().flatten().collect());
    }

    /// Fails if counts are lost, or the recording is not whole.
    pub fn close(mut self) -> Result<(), Fault> {
        self.save_statistics();
        let recorded = self.recorder.and_then(|recorder| {
            recorder.map_or(Ok(()), |mut recorder| recorder.save(Micros(i64::MAX)))
        });
        self.statistics.close(&self.config).and(recorded)
    }
}
