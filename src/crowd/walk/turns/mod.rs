//! Taking turns at a narrow place, so that it carries people one way at a time.
//!
//! Those who are in it go first, then those who have been let through, then whoever has waited
//! longest. Anyone whose passage runs against one of theirs waits outside, or backs out.

mod gate;
mod passage;
mod ticket;
mod traffic;

use glam::Vec2;

use super::walker::{Signal, Task, Walker};
use crate::crowd::plaza::{Pinch, PlazaLayout};
use gate::Gate;
use passage::Passage;
use ticket::{Seniority, Ticket};
use traffic::Traffic;

const STEPS_PER_ROUND: u64 = 12;
/// Where two can pass, turns begin only once someone nearby has been stuck for this long.
const JAMMED_SECONDS: f32 = 8.0;
const JAM_REACH_M: f32 = 2.0;
/// The first to wait stops this far off, and later ones further, which leaves a way between them.
const WAITING_M: f32 = 2.0;
const WAITING_ROOM_M: f32 = 0.9;
const SIGHT_M: f32 = 10.0;
/// Whoever has to wait and is nearer than this gets out of the way.
const MOUTH_M: f32 = 1.2;
/// Whoever has walked less than this is still on their gate's turn.
const NEWCOMER_M: f32 = 1.0;

enum Asker {
    Walker(usize, Passage),
    Gate(usize),
}

#[derive(Clone, Debug)]
pub struct Turns {
    traffic: Traffic,
    /// Each walker's ticket, or `None` if they have no passage ahead.
    tickets: Vec<Option<Ticket>>,
    gates: Vec<Gate>,
}

impl Turns {
    pub fn new(plaza: &PlazaLayout, people: usize) -> Self {
        let gates = plaza.gates.iter();
        Self {
            traffic: Traffic::new(plaza.narrows.pinch_count()),
            tickets: vec![None; people],
            gates: gates.map(|gate| Gate::new(gate.at, plaza)).collect(),
        }
    }

    pub fn request_entry(&mut self, gate: Vec2) -> bool {
        let gate = self.gates.iter_mut().find(|it| it.at == gate);
        gate.is_none_or(Gate::request_entry)
    }

    pub fn involves(&self, who: usize) -> bool {
        self.tickets[who].is_some()
    }

    /// Every few steps, tells each walker whether to go, wait or back out.
    pub fn step(
        &mut self,
        step: u64,
        walkers: &mut [Walker],
        positions: &[Vec2],
        plaza: &PlazaLayout,
    ) {
        if plaza.narrows.pinch_count() == 0 || !step.is_multiple_of(STEPS_PER_ROUND) {
            return;
        }
        let mut askers = Vec::new();
        for (who, (walker, &at)) in walkers.iter().zip(positions).enumerate() {
            if walker.stuck_s() > JAMMED_SECONDS {
                let near = plaza.narrows.near(at, JAM_REACH_M);
                near.for_each(|pinch| self.traffic.note_busy(pinch));
            }
            let held = self.tickets[who].take();
            if let Some(passage) = self.passage_ahead(walker, at, plaza)
                && let Some(ticket) = self.ask(held, &passage, (walker, at), step, plaza)
            {
                askers.push((ticket, Asker::Walker(who, passage)));
            }
        }
        let gates = self.gates.iter().enumerate();
        askers.extend(gates.map(|(index, gate)| (gate.ask(step), Asker::Gate(index))));
        askers.sort_by_key(|&(ticket, _)| ticket);

        self.traffic.begin_round(step);
        for (ticket, asker) in askers {
            match asker {
                Asker::Gate(index) => self.gates[index].answer(ticket, step, &mut self.traffic),
                Asker::Walker(who, passage) => {
                    let admitted = ticket.admits(&passage.crossings, &self.traffic);
                    self.tickets[who] = Some(ticket.answered(admitted));
                    walkers[who].set_signal(if admitted {
                        self.traffic.reserve(&passage.crossings, Some(passage.exit));
                        Signal::Go
                    } else {
                        self.hold_back(ticket, passage, positions[who], plaza)
                    });
                }
            }
        }
        for (who, walker) in walkers.iter_mut().enumerate() {
            if !self.involves(who) {
                walker.set_signal(self.move_along(walker, positions[who], plaza));
            }
        }
    }

    fn passage_ahead(&self, walker: &Walker, at: Vec2, plaza: &PlazaLayout) -> Option<Passage> {
        let is_one_way = |pinch: &Pinch| self.traffic.is_one_way(pinch);
        plaza.narrows.near(at, SIGHT_M).find(|it| is_one_way(it))?;
        Passage::on(&walker.route_from(at)?, SIGHT_M, &plaza.narrows, is_one_way)
    }

    /// A walker's ticket for this round, given the one that they `held`. `None` if it is too early.
    fn ask(
        &self,
        held: Option<Ticket>,
        passage: &Passage,
        (walker, at): (&Walker, Vec2),
        step: u64,
        plaza: &PlazaLayout,
    ) -> Option<Ticket> {
        let first = &passage.crossings[0];
        let was_let_through = held.is_some_and(|it| it.seniority == Seniority::LetThrough);
        let in_turn =
            (was_let_through || walker.walked_m < NEWCOMER_M) && self.traffic.runs_with(first);
        // A turn is lost by turning back, and does not carry over to the next passage.
        let held = held.filter(|_| in_turn || !was_let_through);
        let waiting = f32::from(self.traffic.waiting_for(first));
        if held.is_none() && first.ahead_m > WAITING_M + WAITING_ROOM_M * waiting.sqrt() {
            return None;
        }
        let out_of_turn = !in_turn;
        let seniority = match [at, passage.exit].map(|it| plaza.narrows.is_single_file_at(it)) {
            [true, false] => Seniority::ComingOut { out_of_turn },
            [true, true] => Seniority::StayingIn { out_of_turn },
            [false, _] if in_turn => Seniority::LetThrough,
            [false, _] => Seniority::Asking,
        };
        Some(Ticket {
            seniority,
            since_step: held.map_or(step, |it| it.since_step),
        })
    }

    /// The signal for a walker whose turn it is not.
    fn hold_back(
        &mut self,
        ticket: Ticket,
        passage: Passage,
        at: Vec2,
        plaza: &PlazaLayout,
    ) -> Signal {
        let (traffic, mut crossings) = (&mut self.traffic, passage.crossings);
        // Inside a passage, or on a gate, it is better to squeeze past than to stand.
        let on_a_gate = self.gates.iter().any(|it| it.at.distance(at) < MOUTH_M);
        if on_a_gate || plaza.narrows.containing(at).next().is_some() {
            crossings.retain(|it| it.pinch.is_single_file());
            if ticket.admits(&crossings, traffic) || crossings[0].ahead_m > WAITING_M {
                return Signal::Go;
            }
        }
        traffic.wait_for(&crossings);
        let mut opposed = crossings.iter().filter(|it| traffic.runs_against(it));
        match opposed.find_map(|it| traffic.exit(&it.pinch)) {
            Some(exit) if crossings[0].ahead_m < MOUTH_M => Signal::BackOut(exit),
            _ => Signal::Wait,
        }
    }

    /// Someone who stands idle in single file goes out ahead of those who are coming through.
    fn move_along(&self, walker: &Walker, at: Vec2, plaza: &PlazaLayout) -> Signal {
        if !matches!(walker.task, Task::Stand) {
            return Signal::Go;
        }
        let blocked = plaza
            .narrows
            .containing(at)
            .filter(|it| it.is_single_file());
        let mut exits = blocked.filter_map(|pinch| self.traffic.exit(pinch));
        let exit = exits.find(|&exit| !plaza.narrows.is_single_file_at(exit));
        exit.map_or(Signal::Go, Signal::BackOut)
    }
}
