//! The finale as people take it.

use crate::model::{Act, Finale, Micros};

/// The applause begins with the last chord, and lasts into the lull.
const APPLAUSE_FROM_S: f32 = 2.0;
const APPLAUSE_INTO_LULL_S: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spectacle {
    /// Something is about to happen.
    Stirring,
    Aloft,
    Ending,
}

impl Spectacle {
    pub fn of(finale: Finale, now: Micros) -> Option<Self> {
        match (finale.act, finale.age_s(now)) {
            (Act::Gathering | Act::Breath, _) => Some(Self::Stirring),
            (Act::Flight, _) | (Act::Settling, ..APPLAUSE_FROM_S) => Some(Self::Aloft),
            (Act::Settling, _) | (Act::Lull, ..APPLAUSE_INTO_LULL_S) => Some(Self::Ending),
            (Act::Lull, _) => None,
        }
    }
}
