//! The present, as a host tells it to the engine.

use jiff::Timestamp;

use crate::model::Micros;

#[derive(Clone, Copy)]
pub struct Now {
    pub time: Micros,
    /// Only the opening hours, the staff's overrides, the roost and the statistics go by the wall clock.
    pub wall_clock: Timestamp,
}
