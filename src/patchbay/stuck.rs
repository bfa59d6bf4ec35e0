//! Muting a sensor that fires as no person can: like a clock, too fast or at random, for two minutes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::input::{Hit, Instrument};
use super::noise::{MUTE_AFTER, Noise};
use crate::model::{Fault, Micros, Stroke};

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
/// Nobody keeps this up on one pad, however unevenly.
const CHATTER_HZ: f64 = 15.0;

/// One pad of one device, or one note of another source at one station.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sensor {
    source: u8,
    owner: usize,
    channel: Option<u8>,
    note: u8,
}

impl Sensor {
    fn device(self) -> (u8, usize) {
        (self.source, self.owner)
    }

    pub fn of_hit(hit: &Hit) -> Self {
        Self {
            source: hit.instrument.source as u8,
            owner: hit.instrument.key,
            channel: Some(hit.channel),
            note: hit.note,
        }
    }

    pub fn of_stroke(stroke: &Stroke) -> Self {
        Self {
            source: stroke.source as u8,
            owner: stroke.station.index(),
            channel: None,
            note: stroke.note,
        }
    }
}

/// One sensor's firing since its last pause.
struct Run {
    instrument: Option<Arc<Instrument>>,
    last: Stroke,
    last_gap: Micros,
    suspect_since: Micros,
    stretch_start: Micros,
    gaps: u32,
    same_gaps: u32,
    accompanied: u32,
    noise: Noise,
    muted: bool,
}

#[derive(Default)]
pub struct StuckSensors {
    runs: BTreeMap<Sensor, Run>,
    /// One drum of a kit can pass for random, but not the whole kit.
    devices: BTreeMap<(u8, usize), Noise>,
}

impl StuckSensors {
    pub fn mutes(
        &mut self,
        sensor: Sensor,
        stroke: &Stroke,
        instrument: Option<&Arc<Instrument>>,
    ) -> bool {
        self.forget_quiet(stroke.time);
        let run = self.runs.entry(sensor).or_insert_with(|| Run {
            instrument: instrument.cloned(),
            last: *stroke,
            last_gap: Micros::ZERO,
            suspect_since: stroke.time,
            stretch_start: stroke.time,
            gaps: 0,
            same_gaps: 0,
            accompanied: 0,
            noise: Noise::new(stroke.time),
            muted: false,
        });
        run.extend(stroke);
        let device = self
            .devices
            .entry(sensor.device())
            .or_insert_with(|| Noise::new(stroke.time));
        device.fire(stroke.time);
        let is_noise =
            run.noise.lasted() >= MUTE_AFTER && (run.muted || device.lasted() >= MUTE_AFTER);
        run.set_muted(is_noise || stroke.time - run.suspect_since >= MUTE_AFTER);
        let (is_muted, gap) = (run.muted, run.last_gap);
        self.note_accompaniment(sensor, stroke.time, gap);
        is_muted
    }

    fn note_accompaniment(&mut self, sensor: Sensor, time: Micros, gap: Micros) {
        let mut is_accompanied = false;
        for (other, run) in &mut self.runs {
            if other.device() == sensor.device()
                && time - run.last.time <= SAME_MOMENT
                && (gap - run.last_gap).0.abs() > SAME_GAP.0
            {
                run.accompanied += 1;
                is_accompanied = true;
            }
        }
        self.runs
            .entry(sensor)
            .and_modify(|run| run.accompanied += u32::from(is_accompanied));
    }

    pub fn faults(&self) -> Vec<Fault> {
        self.runs
            .values()
            .filter(|run| run.muted)
            .map(Run::fault)
            .collect()
    }

    pub fn forget_quiet(&mut self, now: Micros) {
        for (_, mut run) in self.runs.extract_if(.., |_, run| run.has_stopped(now)) {
            run.set_muted(false);
        }
        let runs = &self.runs;
        self.devices
            .retain(|device, _| runs.keys().any(|sensor| sensor.device() == *device));
    }
}

impl Run {
    /// Asked of every sensor at every stroke, so the cheap test comes first.
    fn has_stopped(&self, now: Micros) -> bool {
        let silence = now - self.last.time;
        silence >= PAUSE && silence >= self.noise.pause()
    }

    fn extend(&mut self, stroke: &Stroke) {
        let gap = stroke.time - self.last.time;
        if gap >= PAUSE {
            self.suspect_since = stroke.time;
        }
        self.noise.fire(stroke.time);
        self.gaps += 1;
        self.same_gaps += u32::from((gap - self.last_gap).0.abs() <= SAME_GAP.0);
        (self.last, self.last_gap) = (*stroke, gap);
        let stretch = stroke.time - self.stretch_start;
        if stretch < STRETCH {
            return;
        }
        let rate_hz = f64::from(self.gaps) / stretch.seconds();
        let share = |count: u32| f64::from(count) / f64::from(self.gaps);
        let is_clockwork =
            share(self.same_gaps) >= CLOCKWORK_SHARE && share(self.accompanied) < SEQUENCED_SHARE;
        if rate_hz
            < if is_clockwork {
                CLOCKWORK_HZ
            } else {
                CHATTER_HZ
            }
        {
            self.suspect_since = stroke.time;
        }
        self.stretch_start = stroke.time;
        (self.gaps, self.same_gaps, self.accompanied) = (0, 0, 0);
    }

    fn fault(&self) -> Fault {
        let (note, station) = (self.last.note, self.last.station.number());
        let cause = format!(
            "note {note} at station {station} has fired like a stuck sensor for two minutes and is muted until it stops"
        );
        let fault = Fault::new(cause, "check the pad and its cable");
        match &self.instrument {
            Some(it) => fault.about(format!("{:?}", it.name)),
            None => fault,
        }
    }

    fn set_muted(&mut self, muted: bool) {
        let (note, station) = (self.last.note, self.last.station.number());
        match (self.muted, muted) {
            (false, true) => log::warn!("{}", self.fault()),
            (true, false) => {
                log::info!("note {note} at station {station} has stopped and is heard again")
            }
            _ => {}
        }
        self.muted = muted;
    }
}
