//! What the crowd tells the rest of the show.

use serde::Serialize;

use crate::model::Stroke;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrowdEvent {
    Visit {
        person: u64,
        /// The prop's index, for `Crowd::prop_name`.
        prop: usize,
        step: VisitStep,
    },
    /// A stroke of attract mode. Its time is on the beat, and may be a step or two ahead.
    Stroke(Stroke),
}

impl CrowdEvent {
    pub fn stroke(&self) -> Option<Stroke> {
        match self {
            Self::Stroke(stroke) => Some(*stroke),
            Self::Visit { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum VisitStep {
    /// Joined the end of the line.
    Queued,
    /// Reached the spot.
    Using,
    Done,
    /// Left the line unserved.
    GaveUp,
}
