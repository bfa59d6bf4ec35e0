//! What a visit tells the rest of the show.

use super::echo::Echo;
use super::own_bird::OwnBird;
use super::script::Script;
use crate::model::{Act, Cue, Micros, Occasion, StationId, Tap, TapKind};

/// The mixer learns of a tap this early.
const NOTICE: Micros = Micros::from_millis(120);

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Call {
        station: StationId,
        times: Vec<Micros>,
        /// Whether the call repeats the visitor's phrase.
        is_copy: bool,
    },
    Answer {
        station: StationId,
        echo: Echo,
        /// How many taps the call had.
        taps: usize,
    },
    Hatch {
        station: StationId,
        bird: OwnBird,
    },
    GameBegins(Script),
    GameEnds {
        script: Script,
        is_won: bool,
    },
    FinaleBegins {
        /// Whose playing grew the most blossom.
        station: Option<StationId>,
        is_by_staff: bool,
    },
    FinaleEnds,
    Act(Act),
}

impl News {
    pub fn occasion(&self) -> Option<Occasion> {
        match self {
            Self::Hatch { .. } => Some(Occasion::Hatching),
            Self::GameBegins(_) => Some(Occasion::GameBegins),
            Self::GameEnds { is_won: true, .. } => Some(Occasion::GameWon),
            _ => None,
        }
    }

    /// The stations that it tells of success or of a miss, and which.
    pub fn verdict(&self) -> Option<(&[StationId], bool)> {
        match self {
            Self::Answer { station, echo, .. } => {
                Some((std::slice::from_ref(station), echo.is_accepted()))
            }
            Self::GameEnds { script, is_won } => Some((&script.players, *is_won)),
            _ => None,
        }
    }
}

/// What has yet to be passed on.
#[derive(Default)]
pub struct Outbox {
    pub news: Vec<News>,
    pub cues: Vec<Cue>,
    /// Held back until they are nearly due, so that they can still be called off.
    planned: Vec<Tap>,
}

impl Outbox {
    pub fn sound(&mut self, station: StationId, time: Micros, velocity: u8, kind: TapKind) {
        self.planned.push(Tap {
            time,
            station,
            velocity,
            kind,
        });
    }

    /// Three rising chirps for success, and a shrug for a miss.
    pub fn sound_verdict(&mut self, station: StationId, now: Micros, is_success: bool) {
        let after = |ms| now + Micros::from_millis(ms);
        if !is_success {
            return self.sound(station, after(40), 75, TapKind::Miss);
        }
        for (ms, velocity) in [(40, 70), (170, 90), (300, 110)] {
            self.sound(station, after(ms), velocity, TapKind::Chirp);
        }
    }

    pub fn end_call(&mut self, station: StationId) {
        (self.planned).retain(|tap| tap.station != station || !tap.kind.is_prompt());
        self.cues.push(Cue::CallEnded(station));
    }

    pub fn call_off(&mut self, is_called_off: impl Fn(&Tap) -> bool) {
        self.planned.retain(|tap| !is_called_off(tap));
    }

    pub fn send_due(&mut self, now: Micros) {
        let due = self.planned.extract_if(.., |tap| tap.time <= now + NOTICE);
        self.cues.extend(due.map(Cue::Tap));
    }
}
