//! A click to tap along with.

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
    /// It is only heard, as loud as a visitor's stroke. World and judge never learn of it.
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
