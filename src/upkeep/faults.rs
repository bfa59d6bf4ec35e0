//! The show's one list of what is wrong just now.

use std::collections::BTreeMap;
use std::panic::Location;
use std::sync::Arc;
use std::time::{Duration, Instant};

use log::{Level, Record};
use parking_lot::Mutex;

use crate::config::Config;
use crate::model::{Fault, MAX_STATIONS};

/// A part that takes longer than this over its first check is stuck.
const LONGEST_FIRST_CHECK: Duration = Duration::from_secs(20);

/// Any thread may use it but an audio or MIDI callback.
#[derive(Clone, Default)]
pub struct Faults(Arc<Mutex<FaultTable>>);

#[derive(Default)]
struct FaultTable {
    alarms_made: u64,
    by_alarm: BTreeMap<u64, Vec<Fault>>,
    /// The alarms that have yet to be set for the first time: what each is about, and since when.
    unchecked: BTreeMap<u64, (&'static str, Instant)>,
    /// By station.
    out_of_play: [bool; MAX_STATIONS],
}

impl FaultTable {
    /// What is wrong only with drums that are out of play is no fault.
    fn counts(&self, fault: &Fault) -> bool {
        let matters_at = |at: usize| fault.trouble_at(at).is_some() && !self.out_of_play[at];
        fault.drums.is_none() || (0..MAX_STATIONS).any(matters_at)
    }
}

/// One part's place in the list. Its faults go with it.
pub struct Alarm {
    faults: Faults,
    number: u64,
    level: Level,
    meanwhile: &'static str,
    /// So that the log limits each part's lines apart.
    origin: &'static Location<'static>,
}

impl Faults {
    pub fn present(&self) -> Vec<Fault> {
        let table = self.0.lock();
        let overdue = (table.unchecked.values())
            .filter(|(_, since)| since.elapsed() >= LONGEST_FIRST_CHECK)
            .map(|(part, _)| {
                let cause = format!("the check of {part} does not finish");
                Fault::new(cause, "switch the computer off and on, and keep the log")
            });
        let found = table
            .by_alarm
            .values()
            .flatten()
            .filter(|it| table.counts(it));
        found.cloned().chain(overdue).collect()
    }

    /// What is wrong with drums that are out of play.
    pub fn excused(&self) -> Vec<Fault> {
        let table = self.0.lock();
        let all = table.by_alarm.values().flatten();
        all.filter(|it| !table.counts(it)).cloned().collect()
    }

    pub fn excuse_those_out_of_play(&self, config: &Config) {
        self.0.lock().out_of_play = config.out_of_play();
    }

    /// Whether a part is still at its first check, so that an empty list does not yet mean well.
    pub fn is_checking(&self) -> bool {
        let table = self.0.lock();
        (table.unchecked.values()).any(|(_, since)| since.elapsed() < LONGEST_FIRST_CHECK)
    }

    /// For a part that logs its faults in its own way.
    pub fn quiet_alarm(&self) -> Alarm {
        self.alarm(Level::Trace, "")
    }

    /// `meanwhile` tells the log what the show does until a fault is mended.
    #[track_caller]
    pub fn alarm(&self, level: Level, meanwhile: &'static str) -> Alarm {
        let mut table = self.0.lock();
        table.alarms_made += 1;
        Alarm {
            faults: self.clone(),
            number: table.alarms_made,
            level,
            meanwhile,
            origin: Location::caller(),
        }
    }
}

impl Alarm {
    /// The show is not called well until this has been set, raised or cleared once.
    pub fn unchecked(self, part: &'static str) -> Self {
        (self.faults.0.lock().unchecked).insert(self.number, (part, Instant::now()));
        self
    }

    /// Replaces this part's faults, and logs those that are new.
    pub fn set(&self, present: Vec<Fault>) {
        let mut table = self.faults.0.lock();
        table.unchecked.remove(&self.number);
        let before = table.by_alarm.insert(self.number, present.clone());
        let before = before.unwrap_or_default();
        let news = Vec::from_iter(
            present
                .iter()
                .filter(|it| table.counts(it) && !before.contains(it)),
        );
        drop(table);
        for fault in news.into_iter().filter(|_| self.level <= log::max_level()) {
            log::logger().log(
                &Record::builder()
                    .level(self.level)
                    .target(module_path!())
                    .file_static(Some(self.origin.file()))
                    .line(Some(self.origin.line()))
                    .args(format_args!("{fault}. {}", self.meanwhile))
                    .build(),
            );
        }
    }

    pub fn raise(&self, fault: Fault) {
        self.set(vec![fault]);
    }

    pub fn clear(&self) {
        self.set(Vec::new());
    }

    /// Raised by a failure, and cleared by a success.
    pub fn follow(&self, outcome: Result<(), Fault>) {
        self.set(outcome.err().into_iter().collect());
    }

    /// For a fault that only a restart mends.
    pub fn raise_for_good(self, fault: Fault) {
        self.raise(fault);
        std::mem::forget(self);
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        let mut table = self.faults.0.lock();
        table.by_alarm.remove(&self.number);
        table.unchecked.remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_listed_with_its_latest_cause_until_it_is_mended_or_its_part_is_gone() {
        let faults = Faults::default();
        let fault = |cause: &str| Fault::new(cause, "mend it").about("pad");
        let [pad, speakers, disk] = [(); 3].map(|()| faults.alarm(Level::Warn, "The show goes on"));
        pad.raise(fault("silent"));
        pad.raise(fault("gone"));
        speakers.follow(Err(fault("busy")));
        disk.raise_for_good(fault("full"));
        assert_eq!(faults.present(), ["gone", "busy", "full"].map(fault));
        pad.follow(Ok(()));
        drop(speakers);
        assert_eq!(faults.present(), [fault("full")]);
    }
}
