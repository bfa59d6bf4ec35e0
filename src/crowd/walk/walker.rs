//! One pair of legs: what it has been told to do, and the velocity that it picks.

use std::f32::consts::{PI, TAU};
use std::iter::once;

use glam::Vec2;

use super::fan::HORIZON_M;
use super::give_way::{OWN_REACH_M, Precedence, Rank, Request, RightOfWay};
use super::steer::{Neighbour, Steering, WalkGoal, steer};
use super::trip::Trip;
use crate::crowd::plaza::{PlazaLayout, Wall};
use crate::crowd::thought::THINK_SECONDS;
use crate::model::STEP_SECONDS;

/// Below this speed a walker stands, so that nobody creeps.
const SLOWEST_MPS: f32 = 0.06;
const TURNING_BACK_MPS: f32 = 0.25;
const HALT_SECONDS: f32 = 0.42;
const BACKING_OUT_MPS: f32 = 1.1;
/// Waiting for a turn does not count as being stuck until it has taken this long.
const PATIENCE_SECONDS: f32 = 28.0;
const SEAT_MPS: f32 = 0.6;
const TURN_RAD_PER_S: f32 = 4.0;
const TURN_EASE_SECONDS: f32 = 0.16;

#[derive(Clone, Debug)]
pub(super) enum Task {
    Stand,
    Walk(Trip),
    /// Moving onto a seat or off it, which is the one move that enters a prop's footprint.
    Slide(Vec2),
}

/// What a narrow place asks of a walker, whatever their task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    Go,
    Wait,
    BackOut(Vec2),
}

#[derive(Clone, Debug)]
pub struct Walker {
    pub heading: f32,
    pub walked_m: f32,
    pub(super) task: Task,
    signal: Signal,
    waited_s: f32,
    /// The walk that backing out takes.
    detour: Option<Box<Trip>>,
    precedence: Precedence,
    pub(super) wanted: Vec2,
    pub(super) aim: Vec2,
    /// How much further the walker can go before walls need checking.
    pub(super) wall_room_m: f32,
    pub(super) sight_m: f32,
    /// Where to turn when not walking.
    facing: Option<Vec2>,
    wanted_heading: f32,
    course: Vec2,
    halting_s: f32,
}

/// What a walker sees, relative to themselves.
pub(super) struct Surroundings<'a> {
    pub people: &'a mut Vec<Neighbour>,
    pub walls: &'a [Wall],
    pub request: Option<Request>,
}

impl Walker {
    pub(super) fn new(heading: f32) -> Self {
        Self {
            heading,
            walked_m: 0.0,
            task: Task::Stand,
            signal: Signal::Go,
            waited_s: 0.0,
            detour: None,
            precedence: Precedence::new(Rank::LAST),
            wanted: Vec2::ZERO,
            aim: Vec2::ZERO,
            wall_room_m: 0.0,
            sight_m: HORIZON_M,
            facing: None,
            wanted_heading: heading,
            course: Vec2::ZERO,
            halting_s: 0.0,
        }
    }

    /// Makes the walker turn towards `way` whenever they stand.
    pub fn face(&mut self, way: Vec2) {
        self.facing = way.try_normalize();
    }

    pub fn is_facing(&self, way: Vec2) -> bool {
        turn_between(self.heading, way.to_angle()).abs() < 0.15
    }

    pub fn stand(&mut self) {
        self.task = Task::Stand;
    }

    pub fn slide_to(&mut self, point: Vec2) {
        self.task = Task::Slide(point);
    }

    pub fn has_arrived(&self) -> bool {
        matches!(&self.task, Task::Walk(trip) if trip.arrived)
    }

    /// How long it is since the walker's goal came any nearer.
    pub fn stuck_s(&self) -> f32 {
        match &self.task {
            Task::Walk(trip) => trip.stuck_s,
            Task::Stand | Task::Slide(_) => 0.0,
        }
    }

    pub fn is_under_way(&self) -> bool {
        matches!(&self.task, Task::Walk(trip) if !trip.arrived)
    }

    /// Whether the walker waits for their turn at a narrow place, or backs out of it.
    pub fn is_held_back(&self) -> bool {
        self.signal != Signal::Go
    }

    /// The route from `at` to the goal, if the walker is under way.
    pub(super) fn route_from(&self, at: Vec2) -> Option<Vec<Vec2>> {
        match &self.task {
            Task::Walk(trip) if !trip.arrived => Some(once(at).chain(trip.ahead()).collect()),
            _ => None,
        }
    }

    pub(super) fn set_signal(&mut self, signal: Signal) {
        self.signal = signal;
        match (signal, &self.detour) {
            (Signal::BackOut(exit), Some(detour)) if detour.goal.distance(exit) < 0.5 => {}
            (Signal::BackOut(exit), _) => {
                self.detour = Some(Box::new(Trip::new(exit, BACKING_OUT_MPS)));
            }
            (Signal::Wait, _) => self.detour = None,
            (Signal::Go, _) => (self.detour, self.waited_s) = (None, 0.0),
        }
    }

    pub(super) fn minds_fences(&self) -> bool {
        matches!(&self.task, Task::Walk(trip) if trip.fenced) && !self.precedence.is_insisting()
    }

    pub(super) fn rank(&self) -> Rank {
        if self.is_under_way() && self.signal != Signal::Wait {
            self.precedence.rank()
        } else {
            Rank::LAST
        }
    }

    pub(super) fn set_out(&mut self, trip: Trip, rank: Rank) {
        // Someone who changes their mind in a crush keeps their claim, or they would never get out.
        if self.stuck_s() < 1.0 {
            self.precedence = Precedence::new(rank);
        }
        (self.task, self.facing) = (Task::Walk(trip), None);
    }

    /// Picks the velocity for the next tenth of a second, and says whether they claim the way.
    pub(super) fn decide(
        &mut self,
        (at, velocity): (Vec2, Vec2),
        seen: Surroundings,
        plaza: &PlazaLayout,
    ) -> Option<RightOfWay> {
        self.precedence.tick();
        (self.wanted, self.aim) = (Vec2::ZERO, Vec2::ZERO);
        if let Task::Slide(to) = self.task {
            return self.slide(to - at);
        }
        if let Some(goal) = self.update_goal(at, plaza) {
            seen.people.retain(|person| goal.must_avoid(person));
            let steering = steer(&goal, seen.people, seen.walls);
            (self.precedence).note_progress(velocity, goal.towards, steering.opposed);
            self.walk(&goal, &steering, velocity);
        } else {
            self.course = Vec2::ZERO;
            self.precedence.stop_insisting();
            self.wanted_heading = self.facing.map_or(self.wanted_heading, Vec2::to_angle);
        }
        let ways = (self.aim, self.course);
        (self.precedence).settle(seen.request, ways, seen.walls, &mut self.wanted)
    }

    /// Advances the trip, and returns what to steer for. `None` if there is nowhere to go just now.
    fn update_goal(&mut self, at: Vec2, plaza: &PlazaLayout) -> Option<WalkGoal> {
        let (course, squeezing) = (self.course, self.precedence.is_insisting());
        let follow = |trip: &mut Trip| {
            let next = trip.advance(at, plaza)?;
            let towards = (next - at).normalize_or(Vec2::X);
            Some(WalkGoal {
                towards,
                aim: (towards + trip.onward()).normalize_or(towards),
                distance_m: next.distance(at),
                speed_mps: trip.speed_mps.min(0.12 + 1.5 * trip.goal.distance(at)),
                course,
                squeezing,
            })
        };
        let mut own = None;
        if let Task::Walk(trip) = &mut self.task {
            own = follow(trip);
            if self.signal != Signal::Go && self.waited_s < PATIENCE_SECONDS {
                self.waited_s += THINK_SECONDS;
                trip.reset_progress();
            }
        }
        match self.signal {
            Signal::Go => own,
            Signal::Wait | Signal::BackOut(_) => self.detour.as_deref_mut().and_then(follow),
        }
    }

    fn walk(&mut self, goal: &WalkGoal, steering: &Steering, velocity: Vec2) {
        let (way, mut speed_mps) = (steering.way, steering.speed_mps);
        (self.aim, self.course) = (goal.aim, way);
        match self.facing.filter(|_| goal.distance_m < 0.4) {
            // The last half step is a shuffle, made while turning.
            Some(facing) => self.wanted_heading = facing.to_angle(),
            None => {
                // In a crush people sidestep, and keep their eyes on the goal.
                let looking = goal.towards.lerp(way, (speed_mps / 0.7).min(1.0));
                self.wanted_heading = looking.to_angle();
                let turn_rad = turn_between(self.heading, self.wanted_heading).abs();
                speed_mps *= (1.5 - 0.6 * turn_rad).clamp(0.15, 1.0);
            }
        }
        // People stop before they turn back.
        self.halting_s -= THINK_SECONDS;
        if velocity.dot(way) < -TURNING_BACK_MPS {
            self.halting_s = HALT_SECONDS;
        }
        if self.halting_s > 0.0 {
            speed_mps = 0.0;
        }
        let wanted = way * speed_mps + steering.recoil;
        if wanted.length() > SLOWEST_MPS {
            self.wanted = wanted.clamp_length_max(goal.speed_mps.max(0.3));
        }
    }

    fn slide(&mut self, left: Vec2) -> Option<RightOfWay> {
        if left.length() < 0.04 {
            return None;
        }
        self.wanted = (left * 2.5).clamp_length(0.15, SEAT_MPS);
        Some(RightOfWay {
            rank: Rank::FIRST,
            way: left.normalize(),
            reach_m: OWN_REACH_M,
        })
    }

    pub(super) fn turn(&mut self) {
        let rate = turn_between(self.heading, self.wanted_heading) / TURN_EASE_SECONDS;
        let turned = self.heading + rate.clamp(-TURN_RAD_PER_S, TURN_RAD_PER_S) * STEP_SECONDS;
        self.heading = turn_between(0.0, turned);
    }
}

/// The shorter turn from one heading to another, each within half a turn of zero.
pub fn turn_between(from: f32, to: f32) -> f32 {
    match to - from {
        turn if turn > PI => turn - TAU,
        turn if turn < -PI => turn + TAU,
        turn => turn,
    }
}
