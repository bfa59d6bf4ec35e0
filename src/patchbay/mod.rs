//! Turns hits into strokes: whose each is, how hard, and whether it counts.
//! Pure, so that live playing and files take the same path. Imports only `model` and `config`.

mod doubles;
pub mod game_drum;
mod input;
mod keys;
mod midi_message;
mod noise;
mod rules;
mod seating;
mod socket;
mod strays;
mod stuck;
#[cfg(test)]
mod tests;

use crate::config::{Config, MidiSettings, Station};
use crate::model::{Fault, Leaks, MAX_STATIONS, Micros, StationId, Stroke, StuckRun};
use doubles::Doubles;
pub use input::{Hit, Input, Instrument};
pub use keys::{KeyPress, stroke_on};
pub use midi_message::note_on;
pub use rules::{has_rules, is_for_instrument, name_contains, response_of, station_of};
use seating::Seating;
pub use socket::Socket;
use strays::Strays;
use stuck::StuckSensors;

/// A shaken neighbour answers within a few milliseconds.
const CROSSTALK_WINDOW: Micros = Micros::from_millis(15);

/// Why a hit made no stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    NoStation,
    UnderFloor,
    Crosstalk,
    SecondCable,
    Stuck,
    OutOfPlay(StationId),
}

pub struct Patchbay {
    stations: Vec<Station>,
    settings: MidiSettings,
    seating: Seating,
    strays: Strays,
    doubles: Doubles,
    stuck: StuckSensors,
    leaks: Leaks,
    /// By station: the log has been told that it is shaken.
    is_leak_logged: [bool; MAX_STATIONS],
    /// The time and raw velocity of each station's hardest recent hit.
    shocks: [Option<(Micros, u8)>; MAX_STATIONS],
}

impl Patchbay {
    /// The `reserved` stations are played by files, so no device takes them while others are free.
    pub fn new(config: &Config, reserved: &[StationId]) -> Self {
        Self {
            stations: config.stations.clone(),
            settings: config.midi.clone(),
            seating: Seating::with_reserved(reserved),
            strays: Strays::default(),
            doubles: Doubles::default(),
            stuck: StuckSensors::default(),
            leaks: Leaks::default(),
            is_leak_logged: [false; MAX_STATIONS],
            shocks: [None; MAX_STATIONS],
        }
    }

    pub fn reconfigure(&mut self, config: &Config) {
        self.stations = config.stations.clone();
        self.settings = config.midi.clone();
        let stations = &self.stations;
        (self.strays).retain(|hit| has_rules(stations) && station_of(stations, hit).is_none());
    }

    pub fn route(&mut self, input: &Input) -> Result<Stroke, Rejection> {
        let (stroke, instrument) = match input {
            Input::Hit(hit) => (self.stroke_of(hit)?, Some(&hit.instrument)),
            Input::Stroke(stroke) => (*stroke, None),
        };
        if stroke.station.index() >= self.stations.len() {
            return Err(Rejection::NoStation);
        }
        if self.stations[stroke.station.index()].out_of_play {
            return Err(Rejection::OutOfPlay(stroke.station));
        }
        if self.stuck.mutes(&stroke, instrument) {
            return Err(Rejection::Stuck);
        }
        let is_leak = self.is_leak(&stroke);
        if matches!(input, Input::Hit(hit) if self.is_crosstalk(hit, stroke.station)) || is_leak {
            return Err(Rejection::Crosstalk);
        }
        self.seating.note_playing(&stroke);
        Ok(stroke)
    }

    /// Nobody plays for long at a show that is dark and silent, so a stuck sensor is known sooner.
    pub fn set_open(&mut self, is_open: bool, now: Micros) {
        self.stuck.set_open(is_open, now);
    }

    /// The sensor that the last input has got muted, if any.
    pub fn take_newly_muted(&mut self) -> Option<StuckRun> {
        self.stuck.take_newly_muted()
    }

    /// Lets muted sensors back in, and forgets stray pads, once they have fallen quiet.
    pub fn pass_time(&mut self, now: Micros) {
        self.stuck.forget_quiet(now);
        self.strays.forget_quiet(now);
        self.doubles.forget_quiet(now);
    }

    /// One for each sensor that is muted, each pad that has no station, and each module on two cables.
    pub fn faults(&self) -> Vec<Fault> {
        self.stuck
            .faults()
            .into_iter()
            .chain(self.strays.faults())
            .chain(self.doubles.faults())
            .collect()
    }

    fn stroke_of(&mut self, hit: &Hit) -> Result<Stroke, Rejection> {
        let response = response_of(&self.settings.pads, hit).map(|n| &self.settings.pads[n]);
        let (floor, curve) = response.map_or((0, 1.0), |pad| (pad.floor, pad.curve));
        if hit.velocity < floor {
            return Err(Rejection::UnderFloor);
        }
        let station = self.station_for(hit)?;
        let shaped = 127.0 * (f32::from(hit.velocity) / 127.0).powf(curve);
        Ok(Stroke {
            time: hit.time,
            station,
            note: hit.note,
            velocity: (shaped.round() as u8).max(1),
            source: hit.instrument.source,
        })
    }

    fn station_for(&mut self, hit: &Hit) -> Result<StationId, Rejection> {
        if let Some(station) = hit.instrument.station {
            return Ok(station);
        }
        let ruled = station_of(&self.stations, hit);
        if ruled.is_none() && has_rules(&self.stations) {
            self.strays.note(hit);
            return Err(Rejection::NoStation);
        }
        if self.doubles.repeats(hit) {
            return Err(Rejection::SecondCable);
        }
        let hit = self.doubles.by_first_cable(hit);
        let ruled = station_of(&self.stations, &hit).or(ruled);
        Ok(ruled.unwrap_or_else(|| self.seating.station_of(&hit.instrument, &self.stations)))
    }

    fn is_leak(&mut self, stroke: &Stroke) -> bool {
        let Some(neighbour) = self.leaks.on_stroke(stroke) else {
            return false;
        };
        if !std::mem::replace(&mut self.is_leak_logged[stroke.station.index()], true) {
            log::info!(
                "station {} only repeats station {} more softly, as when their stand shakes, so those strokes are left out",
                stroke.station.number(),
                neighbour.number()
            );
        }
        true
    }

    fn is_crosstalk(&mut self, hit: &Hit, station: StationId) -> bool {
        let recent = |shock: Option<(Micros, u8)>| {
            let shock = shock.filter(|(time, _)| hit.time - *time <= CROSSTALK_WINDOW);
            shock.map_or(0, |(_, velocity)| velocity)
        };
        let others = (0..MAX_STATIONS).filter(|&other| other != station.index());
        let hardest = others
            .map(|other| recent(self.shocks[other]))
            .max()
            .unwrap_or(0);
        let own = &mut self.shocks[station.index()];
        if hit.velocity >= recent(*own) {
            *own = Some((hit.time, hit.velocity));
        }
        f32::from(hit.velocity) < self.settings.crosstalk * f32::from(hardest)
    }
}
