//! With no rules, each device is one player and takes a station at its first stroke.

use super::input::Instrument;
use crate::config::{Station, middle_outwards};
use crate::model::{MAX_STATIONS, Micros, Source, StationId, Stroke};

pub struct Seating {
    /// One entry for each instrument, whose keys are few and reused.
    seats: Vec<((Source, usize), StationId)>,
    reserved: Vec<StationId>,
    last_played: [Option<Micros>; MAX_STATIONS],
}

impl Seating {
    pub fn with_reserved(reserved: &[StationId]) -> Self {
        Self {
            seats: Vec::new(),
            reserved: reserved.to_vec(),
            last_played: [None; MAX_STATIONS],
        }
    }

    pub fn note_playing(&mut self, stroke: &Stroke) {
        self.last_played[stroke.station.index()] = Some(stroke.time);
    }

    pub fn station_of(&mut self, instrument: &Instrument, stations: &[Station]) -> StationId {
        let player = (instrument.source, instrument.key);
        self.seats
            .retain(|(_, station)| station.index() < stations.len());
        if let Some(&(_, station)) = self.seats.iter().find(|(seated, _)| *seated == player) {
            return station;
        }
        let order = middle_outwards(stations)
            .into_iter()
            .map(StationId::from_index);
        let is_free = |station: &StationId| {
            stations[station.index()].mic.is_none()
                && !stations[station.index()].out_of_play
                && !self.reserved.contains(station)
                && self.seats.iter().all(|(_, taken)| taken != station)
        };
        // With more players than stations, the newcomer shares the one that is longest quiet.
        let station = (order.clone().find(is_free))
            .or_else(|| {
                order.min_by_key(|it| {
                    (
                        stations[it.index()].out_of_play,
                        self.last_played[it.index()],
                    )
                })
            })
            .unwrap_or(StationId::from_index(0));
        log::info!("{:?} plays station {}", instrument.name, station.number());
        self.seats.push((player, station));
        station
    }
}
