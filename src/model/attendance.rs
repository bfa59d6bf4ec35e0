//! Whether a visitor is here.

use super::{Micros, Performer};

/// After this silence a drum's next player is somebody else. It is longer than the curious wait
/// between phrases, and shorter than it takes to change places.
pub const LEAVES_AFTER: Micros = Micros::from_millis(9500);

/// When a visitor last played. The world keeps the one for the whole show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attendance {
    last_stroke: Option<Micros>,
}

impl Attendance {
    pub fn on_stroke(&mut self, performer: Performer, at: Micros) {
        match performer {
            Performer::Visitor => self.last_stroke = Some(at),
            Performer::Crowd => {}
        }
    }

    /// For a part that waits `patience` after the last stroke before it takes the visitor as gone.
    pub fn has_visitor(&self, now: Micros, patience: Micros) -> bool {
        self.last_stroke.is_some_and(|last| now - last < patience)
    }

    /// Whether a part that began at `start` has had no visitor for `patience`. With none, never.
    pub fn is_deserted(&self, start: Micros, now: Micros, patience: Option<Micros>) -> bool {
        patience.is_some_and(|patience| now - start >= patience && !self.has_visitor(now, patience))
    }
}
