//! One press of a key, and the stroke that it plays.

use crate::config::Station;
use crate::model::{Micros, Source, StationId, Stroke};

/// The notes of a station's keys: a low and a high drum first. Neighbours get different pairs.
const NOTES: [[u8; 4]; 2] = [[36, 38, 42, 46], [45, 48, 51, 49]];
const VELOCITY: u8 = 100;

/// A stroke on one of a station's drums, of which the lowest is 0.
pub fn stroke_on(station: StationId, drum: usize, source: Source, time: Micros) -> Stroke {
    let notes = NOTES[station.index() % NOTES.len()];
    Stroke {
        time,
        station,
        note: notes[drum % notes.len()],
        velocity: VELOCITY,
        source,
    }
}

pub struct KeyPress {
    /// The key's names as the config spells them: by the layout first, and then by its place.
    pub names: Vec<String>,
    /// Ctrl, Alt and Shift are all down.
    pub is_chord: bool,
}

impl KeyPress {
    pub fn is(&self, name: &str) -> bool {
        self.names.iter().any(|it| it == name)
    }

    /// The stroke that the press plays, if its key belongs to a station.
    pub fn stroke(&self, stations: &[Station], time: Micros) -> Option<Stroke> {
        self.names.iter().find_map(|name| {
            stations.iter().enumerate().find_map(|(index, station)| {
                let drum = station
                    .keys
                    .iter()
                    .position(|key| key.eq_ignore_ascii_case(name))?;
                Some(stroke_on(
                    StationId::from_index(index),
                    drum,
                    Source::Key,
                    time,
                ))
            })
        })
    }
}
