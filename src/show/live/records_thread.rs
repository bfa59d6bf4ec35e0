//! The thread that writes recording and statistics, so that the show never waits for a disk.

use std::sync::atomic::Ordering;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::records::{RecordEntry, Records, Visits};
use crate::config::Config;
use crate::devices::midi_file::Recorder;
use crate::devices::{Clock, Worker};
use crate::model::{Fault, Micros, Source, StationId, Stroke, StuckRun};
use crate::show::Settings;
use crate::upkeep::{Achievement, Condition, Faults};

const UNWRITTEN_NOTES: usize = 16_384;
const WRITE_EVERY: Duration = Duration::from_millis(250);

pub struct RecordsThread {
    /// What is played meanwhile is recorded, but is no visit.
    pub is_setting_up: bool,
    visits: Visits,
    notes: Sender<RecordEntry>,
    closed: Receiver<Result<(), Fault>>,
    thread: Option<Worker>,
}

impl RecordsThread {
    pub fn start(
        settings: &Settings,
        recorder: Option<Recorder>,
        clock: Clock,
        faults: &Faults,
    ) -> Self {
        let visits = Visits::default();
        let mut records = Records::new(settings, recorder, visits.clone(), clock.now(), faults);
        let (notes, unwritten) = bounded(UNWRITTEN_NOTES);
        let (outcome, closed) = bounded(1);
        let thread = Worker::spawn("scribe", move |stop| {
            records.open();
            while stop.continues_after(WRITE_EVERY) {
                unwritten
                    .try_iter()
                    .take(UNWRITTEN_NOTES)
                    .for_each(|note| records.enter(note));
                records.save(clock.now());
            }
            unwritten.try_iter().for_each(|note| records.enter(note));
            outcome.try_send(records.close()).ok();
        });
        Self {
            is_setting_up: false,
            visits,
            notes,
            closed,
            thread: Some(thread),
        }
    }

    pub fn stroke(&self, stroke: Stroke) {
        if !stroke.source.is_stand_in() {
            let is_counted = !self.is_setting_up && stroke.source != Source::File;
            self.send(RecordEntry::Stroke { stroke, is_counted });
        }
    }

    /// It is counted if the station's last stroke was.
    pub fn achievement(&self, station: StationId, achievement: Achievement) {
        self.send(RecordEntry::Achievement(station, achievement));
    }

    /// Takes the sensor's strokes out of the figures again.
    pub fn strike_off(&self, run: StuckRun) {
        self.send(RecordEntry::Stuck(run));
    }

    /// Once a second.
    pub fn tick(&self, now: Micros, condition: Condition) {
        let condition = if self.is_setting_up {
            Condition::Closed
        } else {
            condition
        };
        self.send(RecordEntry::Tick(now, jiff::Timestamp::now(), condition));
    }

    pub fn visits_today(&self, id: usize) -> u64 {
        self.visits[id - 1].load(Ordering::Relaxed)
    }

    pub fn reconfigure(&self, config: &Config) {
        self.send(RecordEntry::Edit(Box::new(config.clone())));
    }

    /// Closes the files. Fails if counts are lost, or the recording is not whole.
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

    fn send(&self, note: RecordEntry) {
        if self.notes.try_send(note).is_err() {
            log::warn!("the disk is too slow, so some strokes are not recorded or counted");
        }
    }
}
