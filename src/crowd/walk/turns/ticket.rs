//! The order in which people are let through a narrow place.

use super::passage::Crossing;
use super::traffic::Traffic;

/// The earlier goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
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

/// The smaller goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    pub standing: Standing,
    pub since_step: u64,
}

impl Ticket {
    /// Whether those before it in this round leave the way open.
    pub fn admits(self, crossings: &[Crossing], traffic: &Traffic) -> bool {
        !crossings.iter().any(|crossing| {
            traffic.runs_against(crossing)
                || (self.standing == Standing::Asking && traffic.is_owed_to_others(crossing))
        })
    }

    /// What it is worth in the next round.
    pub fn answered(self, admitted: bool) -> Self {
        let standing = if admitted {
            Standing::LetThrough
        } else {
            Standing::Asking
        };
        Self { standing, ..self }
    }
}
