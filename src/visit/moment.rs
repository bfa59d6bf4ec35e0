//! What every part of a visit sees in one step.

use super::visitor::Visitor;
use crate::model::{Act, Attendance, Beat, MAX_STATIONS, Micros};

/// What the world tells a visit.
pub struct Surroundings {
    pub is_open: bool,
    pub attendance: Attendance,
    /// By station: one of the crowd has stepped up to it.
    pub is_manned: [bool; MAX_STATIONS],
}

pub struct Moment<'a> {
    pub now: Micros,
    pub beat: Beat,
    /// By station.
    pub visitors: &'a [Visitor],
    /// The present finale's act, and when that finale began.
    pub finale: Option<(Act, Micros)>,
    pub surroundings: &'a Surroundings,
    /// It is attract mode, and nobody of the crowd is at a drum: birds may be heard.
    pub is_deserted: bool,
}

impl Moment<'_> {
    pub fn act(&self) -> Option<Act> {
        self.finale.map(|(act, _)| act)
    }

    /// Whether she came after the present finale had begun.
    pub fn is_latecomer(&self, visitor: &Visitor) -> bool {
        (self.finale).is_some_and(|(_, began)| visitor.arrived > Some(began))
    }
}
