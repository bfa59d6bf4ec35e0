//! The order in which people are let through a narrow place.

use super::passage::Crossing;
use super::traffic::Traffic;

/// The earlier goes first.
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

/// The smaller goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    pub standing: Seniority,
    pub since_step: u64,
}

impl Ticket {
    /// Whether those before it in this round leave the way open.
    pub fn admits(self, crossings: &[Crossing], traffic: &Traffic) -> bool {
        !crossings.iter().any(|crossing| {
            traffic.runs_against(crossing)
                || (self.standing == Seniority::Asking && traffic.is_owed_to_others(crossing))
        })
    }

    /// What it is worth in the next round.
    pub fn answered(self, admitted: bool) -> Self {
        let standing = if admitted {
            Seniority::LetThrough
        } else {
            Seniority::Asking
        };
        Self { standing, ..self }
    }
}
