//! What a visit tells the rest of the show.

use super::echo::Echo;
use crate::model::{Cue, Micros, StationId};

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
    FinaleBegins {
        /// Whose playing grew the most blossom.
        station: Option<StationId>,
    },
    FinaleEnds,
}

impl News {
    pub fn good_echo(&self) -> Option<StationId> {
        match self {
            Self::Answer { station, echo, .. } if echo.is_accepted() => Some(*station),
            _ => None,
        }
    }
}

/// What has yet to be passed on.
#[derive(Default)]
pub struct Outbox {
    pub news: Vec<News>,
    pub cues: Vec<Cue>,
}
