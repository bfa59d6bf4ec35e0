//! One moment at which a drum was struck.

use crate::model::Micros;

/// Strokes that came as one.
#[derive(Clone, Copy, Debug)]
pub struct Onset {
    pub time: Micros,
    pub velocity: u8,
    /// A bit for each.
    pub notes: u128,
    pub strokes: u32,
}

pub fn gaps(onsets: &[Onset]) -> impl Iterator<Item = Micros> + Clone {
    onsets.array_windows().map(|[a, b]| b.time - a.time)
}
