//! The order in which people are let through a narrow place.

use super::passage::Crossing;
use super::traffic::Traffic;

/// How far a walker has got with a narrow place. Earlier variants go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seniority {
    /// In single file, and on their way to open floor.
    ComingOut {
        out_of_turn: bool,
    },
    /// In single file, with their goal in it. They go second, so nobody is backed into a dead end.
    StayingIn {
        out_of_turn: bool,
    },
    LetThrough,
    Asking,
}

/// A place in the order at a narrow place. The smaller ticket goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    pub seniority: Seniority,
    pub since_step: u64,
}

impl Ticket {
    /// Whether the tickets before this one in the round leave the way open.
    pub fn admits(self, crossings: &[Crossing], traffic: &Traffic) -> bool {
        !crossings.iter().any(|crossing| {
            traffic.runs_against(crossing)
                || (self.seniority == Seniority::Asking && traffic.is_owed_to_others(crossing))
        })
    }

    /// The ticket for the next round, after this one was admitted or refused.
    pub fn answered(self, admitted: bool) -> Self {
        let seniority = if admitted {
            Seniority::LetThrough
        } else {
            Seniority::Asking
        };
        Self { seniority, ..self }
    }
}
