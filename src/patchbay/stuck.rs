//! Muting a sensor that fires as no hands can, or for longer than anybody stays.
//!
//! Children who share a drum add up to the fast, random gaps of an open input. Only time tells the
//! two apart, and to silence a person is the worse error.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::input::Instrument;
use super::noise::RandomFiring;
use crate::model::{DrumTrouble, Fault, Micros, Stroke, StuckRun};

/// For firing like a clock, or faster than a whole class can.
const MUTE_INHUMAN_AFTER: Micros = Micros::from_seconds(120.0);
/// For firing that a group of people could keep up for a while: while the show is open, and closed.
const MUTE_RESTLESS_AFTER: Micros = Micros::from_seconds(2.0 * 3600.0);
const MUTE_CLOSED_AFTER: Micros = Micros::from_seconds(600.0);
/// Gaps this long may be those of passers-by, who come for as long as any gallery is open.
const PASSERS_GAP_S: f64 = 2.5;
const MUTE_SPARSE_AFTER: Micros = Micros::from_seconds(12.0 * 3600.0);
/// A pause this long ends the suspicion, and the muting.
const PAUSE: Micros = Micros::from_millis(1500);
/// The firing is weighed a stretch at a time.
const STRETCH: Micros = Micros::from_millis(5000);
/// Gaps this alike are clockwork. In real playing about a quarter are.
const SAME_GAP: Micros = Micros::from_millis(4);
const CLOCKWORK_SHARE: f64 = 0.7;
/// Slower clockwork may be a sequencer that keeps the beat.
const CLOCKWORK_HZ: f64 = 2.9;
/// So is clockwork on which other pads of the device land exactly, at a pace of their own.
const SAME_MOMENT: Micros = Micros::from_millis(2);
const SEQUENCED_SHARE: f64 = 0.2;
/// One person cannot keep this up on one pad.
const CHATTER_HZ: f64 = 15.0;
/// All the hands that can reach one pad stay under this.
const INHUMAN_HZ: f64 = 120.0;

/// One note at one station, from one device or other source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sensor {
    /// Its source, and its instrument's key or else its station.
    device: (u8, usize),
    station: usize,
    note: u8,
}

/// One sensor's firing since its last pause.
struct FiringRun {
    instrument: Option<Arc<Instrument>>,
    last: Stroke,
    last_gap: Micros,
    stretch: FiringSpan,
    /// Since when every stretch has been so, the unfinished one aside.
    inhuman_since: Micros,
    chatter_since: Micros,
    noise: RandomFiring,
    /// How it has fired, once it is muted.
    muted_for: Option<&'static str>,
}

#[derive(Default)]
struct FiringSpan {
    start: Micros,
    gaps: u32,
    same_gaps: u32,
    accompanied: u32,
}

#[derive(Default)]
pub struct StuckSensors {
    runs: BTreeMap<Sensor, FiringRun>,
    closed_since: Option<Micros>,
    newly_muted: Option<StuckRun>,
}

impl StuckSensors {
    pub fn set_open(&mut self, is_open: bool, now: Micros) {
        self.closed_since = (!is_open).then(|| self.closed_since.unwrap_or(now));
    }

    pub fn mutes(&mut self, stroke: &Stroke, instrument: Option<&Arc<Instrument>>) -> bool {
        self.forget_quiet(stroke.time);
        let station = stroke.station.index();
        let sensor = Sensor {
            device: (stroke.source as u8, instrument.map_or(station, |it| it.key)),
            station,
            note: stroke.note,
        };
        let run = (self.runs.entry(sensor)).or_insert_with(|| FiringRun::new(stroke, instrument));
        run.extend(stroke);
        let verdict = run.verdict(self.closed_since);
        if let (None, Some((since, _))) = (run.muted_for, verdict) {
            self.newly_muted = Some(StuckRun {
                since,
                last: *stroke,
            });
        }
        run.set_muted(verdict.map(|(_, how)| how));
        let gap = run.last_gap;
        self.note_accompaniment(sensor, stroke.time, gap);
        verdict.is_some()
    }

    pub fn take_newly_muted(&mut self) -> Option<StuckRun> {
        self.newly_muted.take()
    }

    fn note_accompaniment(&mut self, sensor: Sensor, time: Micros, gap: Micros) {
        let mut is_accompanied = false;
        for (other, run) in &mut self.runs {
            if other.device == sensor.device
                && time - run.last.time <= SAME_MOMENT
                && (gap - run.last_gap).0.abs() > SAME_GAP.0
            {
                run.stretch.accompanied += 1;
                is_accompanied = true;
            }
        }
        self.runs
            .entry(sensor)
            .and_modify(|run| run.stretch.accompanied += u32::from(is_accompanied));
    }

    pub fn faults(&self) -> Vec<Fault> {
        self.runs.values().filter_map(FiringRun::fault).collect()
    }

    pub fn forget_quiet(&mut self, now: Micros) {
        for (_, mut run) in self.runs.extract_if(.., |_, run| run.has_stopped(now)) {
            run.set_muted(None);
        }
    }
}

impl FiringRun {
    fn new(stroke: &Stroke, instrument: Option<&Arc<Instrument>>) -> Self {
        Self {
            instrument: instrument.cloned(),
            last: *stroke,
            last_gap: Micros::ZERO,
            stretch: FiringSpan {
                start: stroke.time,
                ..FiringSpan::default()
            },
            inhuman_since: stroke.time,
            chatter_since: stroke.time,
            noise: RandomFiring::new(stroke.time),
            muted_for: None,
        }
    }

    /// Asked of every sensor at every stroke, so the cheap test comes first.
    fn has_stopped(&self, now: Micros) -> bool {
        let silence = now - self.last.time;
        silence >= PAUSE && silence >= self.noise.pause()
    }

    fn extend(&mut self, stroke: &Stroke) {
        let (now, gap) = (stroke.time, stroke.time - self.last.time);
        if gap >= PAUSE {
            (self.inhuman_since, self.chatter_since) = (now, now);
        }
        self.noise.fire(now, self.muted_for.is_some());
        // Keys and touches within one frame share its time.
        let is_same = gap > Micros::ZERO && (gap - self.last_gap).0.abs() <= SAME_GAP.0;
        self.stretch.gaps += 1;
        self.stretch.same_gaps += u32::from(is_same);
        (self.last, self.last_gap) = (*stroke, gap);
        if now - self.stretch.start < STRETCH {
            return;
        }
        let stretch = std::mem::take(&mut self.stretch);
        self.stretch.start = now;
        let rate_hz = f64::from(stretch.gaps) / (now - stretch.start).seconds();
        let share = |count: u32| f64::from(count) / f64::from(stretch.gaps);
        let is_clockwork = rate_hz >= CLOCKWORK_HZ
            && share(stretch.same_gaps) >= CLOCKWORK_SHARE
            && share(stretch.accompanied) < SEQUENCED_SHARE;
        if !is_clockwork && rate_hz < INHUMAN_HZ {
            self.inhuman_since = now;
        }
        if rate_hz < CHATTER_HZ {
            self.chatter_since = now;
        }
    }

    /// If it is no person's playing: since when, and how it has fired.
    fn verdict(&self, closed_since: Option<Micros>) -> Option<(Micros, &'static str)> {
        let lasted = |since: Micros| self.last.time - since;
        let restless_since =
            (self.noise.random_since()).map_or(self.chatter_since, |it| it.min(self.chatter_since));
        let while_closed = closed_since.map(|closed| lasted(closed.max(restless_since)));
        if lasted(self.inhuman_since) >= MUTE_INHUMAN_AFTER {
            Some((self.inhuman_since, "for two minutes"))
        } else if lasted(restless_since) >= MUTE_SPARSE_AFTER {
            Some((restless_since, "for twelve hours"))
        } else if lasted(restless_since) >= MUTE_RESTLESS_AFTER
            && self.noise.mean_s() < PASSERS_GAP_S
        {
            Some((restless_since, "for two hours"))
        } else {
            // What was found out at night stays muted in the morning.
            let is_known = self.muted_for.is_some() && lasted(restless_since) >= MUTE_CLOSED_AFTER;
            (is_known || while_closed >= Some(MUTE_CLOSED_AFTER))
                .then_some((restless_since, "while the show was closed"))
        }
    }

    fn fault(&self) -> Option<Fault> {
        let (note, station, how) = (self.last.note, self.last.station.number(), self.muted_for?);
        let cause = format!(
            "note {note} at station {station} has fired like a stuck sensor {how} and is muted until it stops"
        );
        let fault = Fault::new(cause, "check the pad and its cable")
            .at(DrumTrouble::Stuck, [self.last.station]);
        Some(match &self.instrument {
            Some(it) => fault.about(format!("{:?}", it.name)),
            None => fault,
        })
    }

    fn set_muted(&mut self, how: Option<&'static str>) {
        let (note, station) = (self.last.note, self.last.station.number());
        if self.muted_for.is_some() == how.is_some() {
            return;
        }
        self.muted_for = how;
        match self.fault() {
            Some(fault) => log::warn!("{fault}"),
            None => log::info!("note {note} at station {station} has stopped and is heard again"),
        }
    }
}
