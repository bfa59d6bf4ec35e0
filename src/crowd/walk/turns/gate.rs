//! A gate by a narrow place waits for a turn too, so that newcomers do not block the way out.

use glam::Vec2;

use super::passage::Crossing;
use super::ticket::{Seniority, Ticket};
use super::traffic::Traffic;
use crate::crowd::plaza::{Pinch, PlazaLayout};
use crate::model::STEPS_PER_SECOND;

/// Newcomers cannot gather while they wait, so their turn is a long one.
const TURN_STEPS: u64 = 25 * STEPS_PER_SECOND as u64;
const REACH_M: f32 = 3.0;
/// A newcomer picks a gate afresh at every thought, so one request counts for a few rounds.
const REQUEST_ROUNDS: u8 = 5;

#[derive(Clone, Debug)]
pub struct Gate {
    pub at: Vec2,
    /// The pinches nearby, each crossed in the direction away from the gate.
    crossings: Vec<Crossing>,
    is_open: bool,
    wanted_rounds: u8,
    ticket: Option<Ticket>,
}

impl Gate {
    pub fn new(at: Vec2, plaza: &PlazaLayout) -> Self {
        let near = plaza.narrows.near(at, REACH_M);
        let seen = near.filter(|pinch| plaza.ground.is_in_sight(at, pinch.middle()));
        let away = |&pinch: &Pinch| Crossing::new(pinch, pinch.middle() - at, 0.0);
        Self {
            at,
            crossings: seen.map(away).collect(),
            is_open: true,
            wanted_rounds: 0,
            ticket: None,
        }
    }

    /// Asks for a turn for a newcomer, and says whether they may come in now.
    pub fn request_entry(&mut self) -> bool {
        self.wanted_rounds = REQUEST_ROUNDS;
        self.is_open
    }

    pub fn ask(&self, step: u64) -> Ticket {
        let holds =
            |it: &Ticket| it.seniority == Seniority::Asking || step < it.since_step + TURN_STEPS;
        self.ticket.filter(holds).unwrap_or(Ticket {
            seniority: Seniority::Asking,
            since_step: step,
        })
    }

    pub fn answer(&mut self, mut ticket: Ticket, step: u64, traffic: &mut Traffic) {
        let mut crossings = self.crossings.clone();
        crossings.retain(|it| traffic.is_one_way(&it.pinch));
        self.is_open = ticket.admits(&crossings, traffic);
        if self.wanted_rounds == 0 {
            self.ticket = None;
            return;
        }
        self.wanted_rounds -= 1;
        if self.is_open {
            traffic.reserve(&crossings, None);
            if ticket.seniority == Seniority::Asking {
                ticket.since_step = step;
            }
        } else {
            traffic.wait_for(&crossings);
        }
        // Its turn goes on though a newcomer steps the wrong way for a moment.
        let in_turn = self.is_open || ticket.seniority == Seniority::LetThrough;
        self.ticket = Some(ticket.answered(in_turn));
    }
}
