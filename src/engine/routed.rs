//! What became of one input. A host routes inputs itself, so that sound never waits for the engine.

use crate::model::{StationId, Stroke, StuckRun};
use crate::patchbay::{Hit, Input, Patchbay, Rejection};

pub struct Routed {
    /// The note as the pad sent it, for the set-up screen.
    pub hit: Option<Hit>,
    pub outcome: Result<Stroke, Rejection>,
    /// The run of a sensor that this input has shown to be stuck.
    pub newly_muted: Option<StuckRun>,
}

impl Routed {
    /// The station that was struck, be it in play or not.
    pub fn station(&self) -> Option<StationId> {
        match self.outcome {
            Ok(Stroke { station, .. }) | Err(Rejection::OutOfPlay(station)) => Some(station),
            Err(_) => None,
        }
    }

    /// While the show is closed every station is out of play, but stuck sensors are still found.
    pub fn through(patchbay: &mut Patchbay, input: Input, is_open: bool) -> Self {
        patchbay.set_open(is_open, input.time());
        let outcome = patchbay.route(&input);
        Self {
            outcome: outcome.and_then(|stroke| match is_open {
                true => Ok(stroke),
                false => Err(Rejection::OutOfPlay(stroke.station)),
            }),
            newly_muted: patchbay.take_newly_muted(),
            hit: match input {
                Input::Hit(hit) => Some(hit),
                Input::Stroke(_) => None,
            },
        }
    }
}
