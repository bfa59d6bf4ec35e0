//! What a technician is played: a click to tap along with, and a drum to judge.

use crate::config::{BuiltInDrum, Config, DrumChoice};
use crate::model::{Micros, Source, StationId, Stroke};

/// Each click is handed to the speakers this early, so that it sounds on time.
const NOTICE: Micros = Micros::from_millis(100);
const CROSS_STICK: u8 = 37;

pub struct Metronome {
    pub station: StationId,
    pub next_click: Micros,
    pub every: Micros,
}

impl Metronome {
    /// The config in which the click is heard, and the band is not.
    pub(super) fn make_room_in(&self, config: &Config) -> Config {
        let mut config = config.clone();
        if let Some(station) = config.stations.get_mut(self.station.index()) {
            station.voice = station.voice.filter(|&sounds| sounds);
            station.drum = DrumChoice::BuiltIn(BuiltInDrum::Kit);
            (config.sound.drums, config.sound.ambience) = (true, Some(0.0));
            (config.music.volume, config.attract.volume) = (0.0, 0.0);
        }
        config
    }

    /// A click is only heard, as loud as a visitor's stroke. World and judge never learn of it.
    pub(super) fn due(&mut self, now: Micros) -> Option<Stroke> {
        let time = Some(self.next_click).filter(|&time| time <= now + NOTICE)?;
        self.next_click += self.every;
        Some(Stroke {
            time,
            station: self.station,
            note: CROSS_STICK,
            velocity: 110,
            source: Source::Key,
        })
    }
}

/// Strokes from soft to hard, which on a kit go round its drums.
pub(super) fn audition(station: StationId, now: Micros) -> impl Iterator<Item = Stroke> {
    const STROKES: [(i64, u8, u8); 5] = [
        (0, 42, 35),
        (300, 36, 60),
        (600, 48, 80),
        (750, 45, 100),
        (1050, 38, 125),
    ];
    STROKES
        .into_iter()
        .map(move |(after_ms, note, velocity)| Stroke {
            time: now + NOTICE + Micros::from_millis(after_ms),
            station,
            note,
            velocity,
            source: Source::Key,
        })
}
