//! The thread that owns the devices. It brings them in line with the engine's config, looks for
//! faults, and tells the staff page and the window how things stand. A device may keep it waiting.

use std::time::Duration;

use crossbeam_channel::{Receiver, Select, Sender, TryRecvError, bounded};
use log::Level;

use super::config_thread::FileState;
use super::equipment::Equipment;
use super::records_thread::RecordsLink;
use super::report::Report;
use super::scorer;
use super::tracer::Tracer;
use crate::alerts::Alerts;
use crate::devices::{Heartbeat, Latest, Worker};
use crate::engine::{Command, EngineStatus, Event};
use crate::model::{Drops, Fault, Micros, StationId};
use crate::show::MediaCache;

use crate::upkeep::{Alarm, alerts_file, health};
use crate::web::Status;

const LONGEST_REST: Duration = Duration::from_millis(100);
const ROUND_EVERY: Micros = Micros::from_millis(1000);
/// How many rounds a thread may stand still. Scoring waits for no disk or driver, as the others may.
const SCORING_ROUNDS: u32 = 2;
const OTHER_ROUNDS: u32 = 20;
const REPORT_DROPS_EVERY: Micros = Micros::from_millis(2000);

/// What the engine's thread tells the supervisor, many times a second.
pub struct EngineUpdate {
    pub status: EngineStatus,
    /// How many of the window's commands have been obeyed.
    pub window_commands: u64,
}

pub struct SupervisorLink {
    pub updates: Latest<EngineUpdate>,
    pub calibrations: Sender<StationId>,
}

pub struct Supervisor {
    equipment: Equipment,
    media: MediaCache,
    update: EngineUpdate,
    file: FileState,
    records: RecordsLink,
    tracer: Tracer,
    next_round: Micros,
    reported_drops: (Micros, Drops),
    pads_alarm: Alarm,
    threads_alarm: Alarm,
    save_alarm: Alarm,
    alerts: Alerts,
}

impl Supervisor {
    pub fn new(
        equipment: Equipment,
        media: MediaCache,
        update: EngineUpdate,
        file: FileState,
        records: RecordsLink,
        tracer: Tracer,
    ) -> Self {
        let (faults, now) = (&equipment.links.faults, equipment.links.clock.now());
        Self {
            // The devices are found meanwhile.
            next_round: now + ROUND_EVERY,
            reported_drops: (now, Drops::default()),
            pads_alarm: (faults.alarm(Level::Warn, "The other drums still play"))
                .unchecked("the pads"),
            threads_alarm: faults.alarm(Level::Error, "The rest of the show goes on"),
            alerts: Alerts::start(
                alerts_file(&equipment.links.config_path),
                faults,
                equipment.links.clock,
            ),
            save_alarm: faults.alarm(Level::Error, "The change holds until the next start"),
            equipment,
            media,
            update,
            file,
            records,
            tracer,
        }
    }

    /// The thread closes the devices when the engine has ended.
    pub fn spawn(
        mut self,
        file_states: Receiver<FileState>,
        reports: Latest<Report>,
    ) -> (SupervisorLink, Worker) {
        let ((updates, updated), (calibrations, to_calibrate)) = (Latest::channel(), bounded(16));
        let thread = Worker::spawn("supervisor", move |stop| {
            let events = self.equipment.events.clone();
            let mut news = Select::new();
            news.recv(&updated);
            news.recv(&events);
            while stop.continues_after(Duration::ZERO) {
                let is_engine_alive = match updated.try_recv() {
                    Err(TryRecvError::Disconnected) => break,
                    update => update.map(|it| self.update = it).is_ok(),
                };
                (file_states.try_iter()).for_each(|state| self.file = state);
                self.tend_devices();
                (to_calibrate.try_iter()).for_each(|station| self.equipment.calibrate(station));
                self.look_for_faults();
                reports.post(self.report());
                // A page that hears nothing new says that the show does not answer.
                if is_engine_alive && self.update.status.in_force.web.enabled {
                    self.equipment.links.shared_status.post(self.web_status());
                }
                news.ready_timeout(LONGEST_REST).ok();
            }
            self.report_drops(self.equipment.links.clock.now());
        });
        let link = SupervisorLink {
            updates,
            calibrations,
        };
        (link, thread)
    }

    pub fn report(&self) -> Report {
        let (equipment, status) = (&self.equipment, &self.update.status);
        let stations = (0..status.config.stations.len()).map(StationId::from_index);
        Report {
            now: equipment.links.clock.now(),
            is_current: true,
            window_commands: self.update.window_commands,
            engine: status.clone(),
            file: self.file.clone(),
            logo: equipment
                .media
                .logos
                .get(status.in_force.variant())
                .cloned()
                .flatten(),
            track_beat: equipment.media.recordings.track_beat(0),
            faults: equipment.links.faults.present(),
            devices: equipment.devices().cloned().collect(),
            silent_devices: equipment.silent_devices(),
            ports: equipment.ports(),
            latency: equipment.speakers.latency(),
            drops: equipment.links.input_queue.drops(),
            microphones: stations.filter_map(|it| equipment.microphone(it)).collect(),
        }
    }

    fn tend_devices(&mut self) {
        let (status, now) = (&self.update.status, self.equipment.links.clock.now());
        while let Some(event) = self.equipment.take_event() {
            self.tracer.note(now, Event::Device(event));
        }
        let mut media = self.media.put_in_force(&status.config);
        // Under a metronome, a station does without its own drum.
        for (drum, station) in
            (media.recordings.drums.iter_mut()).zip(&self.update.status.in_force.stations)
        {
            drum.take_if(|_| station.drum.path().is_none());
        }
        self.equipment
            .reconfigure(&self.update.status.in_force, media);
        self.equipment.attend(&status.attendance, now);
    }

    fn look_for_faults(&mut self) {
        let now = self.equipment.links.clock.now();
        (self.save_alarm).set(self.update.status.save_fault.iter().cloned().collect());
        if now - self.reported_drops.0 >= REPORT_DROPS_EVERY {
            self.report_drops(now);
        }
        if now >= self.next_round {
            self.next_round = (self.next_round + ROUND_EVERY).max(now + Micros(ROUND_EVERY.0 / 2));
            self.make_round(now);
        }
    }

    /// Looks for the faults that no device reports, and tells the engine how many there are in all.
    fn make_round(&self, now: Micros) {
        let mut missing = self.equipment.missing_pads(&self.update.status.drums, now);
        if self
            .update
            .status
            .in_force
            .stations
            .iter()
            .all(|it| it.out_of_play)
        {
            missing.push(health::nothing_in_play());
        }
        self.pads_alarm.set(missing);
        self.threads_alarm.set(frozen_threads());
        self.alerts.tell(&self.update.status.config.alerts);
        let links = &self.equipment.links;
        links.send(Command::Health {
            is_checking: links.faults.is_checking(),
            faults: links.faults.present().len(),
        });
        // A new time zone would else take five minutes to reach us. It is read here, not by the engine.
        jiff::tz::reset_system_time_zone_cache();
        drop(jiff::tz::TimeZone::system());
    }

    fn report_drops(&mut self, now: Micros) {
        let drops = self.equipment.links.input_queue.drops();
        if std::mem::replace(&mut self.reported_drops, (now, drops)).1 != drops {
            log::warn!(
                "dropped so far: {} strokes in floods, {} malformed OSC packets",
                drops.strokes,
                drops.osc_packets
            );
            self.tracer.note(now, Event::Dropped(drops));
        }
    }

    fn web_status(&self) -> Status {
        let (status, faults) = (&self.update.status, &self.equipment.links.faults);
        let ids = status.config.drum_ids();
        let visits_today = |index| self.records.visits_today(ids.at(index));
        Status::of(
            status,
            faults,
            visits_today,
            &self.equipment.links.config_path,
        )
    }
}

/// Call it once in each round.
fn frozen_threads() -> Vec<Fault> {
    let rounds_allowed = |name| match name {
        scorer::THREAD => SCORING_ROUNDS,
        _ => OTHER_ROUNDS,
    };
    let threads = Heartbeat::tick_all().into_iter();
    let frozen = threads.filter(|&(name, missed)| missed >= rounds_allowed(name));
    let fault = |(name, _)| {
        let cause = format!("a part of worldtree ({name}) has frozen");
        Fault::new(cause, "restart the show, and keep the log")
    };
    frozen.map(fault).collect()
}
