//! One pair of legs: what it has been told to do, and the velocity that it picks.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::give_way::{Claim, Rank, Request};
use super::steer::{HORIZON_M, Neighbour, Wish, steer};
use super::trip::Trip;
use crate::crowd::THINK_SECONDS;
use crate::crowd::plaza::{Plaza, Wall};
use crate::model::STEP_SECONDS;

/// Slower than this towards the goal is being held up.
const HELD_UP_MPS: f32 = 0.14;
const HELD_UP_SECONDS: f32 = 0.7;
const INSIST_SECONDS: f32 = 1.5;
const STEP_ASIDE_MPS: f32 = 0.6;
/// After stepping aside, people let the other pass before they go on.
const DEFER_SECONDS: f32 = 0.7;
/// Nobody creeps: below this they stand.
const SLOWEST_MPS: f32 = 0.06;
const SEAT_MPS: f32 = 0.6;
const TURN_RAD_PER_S: f32 = 4.0;
const TURN_EASE_SECONDS: f32 = 0.16;

#[derive(Clone, Debug)]
pub(super) enum Task {
    Stand,
    Walk(Trip),
    /// Onto a seat or off it, which is the one move that enters a prop's footprint.
    Slide(Vec2),
}

#[derive(Clone, Debug)]
pub struct Walker {
    pub heading: f32,
    pub walked_m: f32,
    pub(super) task: Task,
    pub(super) rank: Rank,
    pub(super) wanted: Vec2,
    /// How much further they can go before walls need checking.
    pub(super) wall_room_m: f32,
    pub(super) sight_m: f32,
    /// Where to turn when not walking.
    facing: Option<Vec2>,
    wanted_heading: f32,
    course: Vec2,
    held_up_s: f32,
    insisting_s: f32,
    deferring_s: f32,
}

/// What a walker sees, relative to themselves.
pub(super) struct Surroundings<'a> {
    pub people: &'a [Neighbour],
    pub walls: &'a [Wall],
    pub request: Option<Request>,
}

impl Walker {
    pub(super) fn new(heading: f32) -> Self {
        Self {
            heading,
            walked_m: 0.0,
            task: Task::Stand,
            rank: Rank::LAST,
            wanted: Vec2::ZERO,
            wall_room_m: 0.0,
            sight_m: HORIZON_M,
            facing: None,
            wanted_heading: heading,
            course: Vec2::ZERO,
            held_up_s: 0.0,
            insisting_s: 0.0,
            deferring_s: 0.0,
        }
    }

    /// Turns that way whenever standing.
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

    /// How long it is since their goal came any nearer.
    pub fn stuck_s(&self) -> f32 {
        match &self.task {
            Task::Walk(trip) => trip.stuck_s,
            Task::Stand | Task::Slide(_) => 0.0,
        }
    }

    pub fn is_under_way(&self) -> bool {
        matches!(&self.task, Task::Walk(trip) if !trip.arrived)
    }

    pub(super) fn set_out(&mut self, trip: Trip, rank: Rank) {
        (self.task, self.rank, self.facing) = (Task::Walk(trip), rank, None);
    }

    /// Picks the velocity for the next tenth of a second, and says whether they claim the way.
    pub(super) fn decide(
        &mut self,
        (at, velocity): (Vec2, Vec2),
        seen: &Surroundings,
        plaza: &Plaza,
    ) -> Option<Claim> {
        self.insisting_s = (self.insisting_s - THINK_SECONDS).max(0.0);
        self.deferring_s = (self.deferring_s - THINK_SECONDS).max(0.0);
        self.wanted = Vec2::ZERO;
        let wish = match &mut self.task {
            Task::Stand => None,
            &mut Task::Slide(to) => return self.slide(to - at),
            Task::Walk(trip) => trip.waypoint(at, plaza).map(|next| Wish {
                towards: (next - at).normalize_or(Vec2::X),
                distance_m: next.distance(at),
                speed_mps: trip.speed_mps.min(0.12 + 1.5 * trip.goal.distance(at)),
                course: self.course,
                squeezing: self.insisting_s > 0.0,
            }),
        };
        let going_along = |request: &Request| {
            let agrees = |wish: &Wish| wish.towards.dot(request.claim.way) > 0.5;
            wish.as_ref().is_some_and(agrees)
        };
        if let Some(request) = seen.request.filter(|request| !going_along(request)) {
            let way = request.way_out(seen.walls);
            (self.wanted, self.deferring_s) = (way * STEP_ASIDE_MPS, DEFER_SECONDS);
            let rank = request.claim.rank;
            return Some(Claim { rank, way });
        }
        let Some(wish) = wish else {
            (self.held_up_s, self.course) = (0.0, Vec2::ZERO);
            self.wanted_heading = self.facing.map_or(self.wanted_heading, Vec2::to_angle);
            return None;
        };
        if self.deferring_s > 0.0 && seen.request.is_none() {
            return None;
        }
        let way = self.walk(&wish, velocity, seen);
        let rank = seen.request.map_or(self.rank, |request| request.claim.rank);
        (self.insisting_s > 0.0).then_some(Claim { rank, way })
    }

    fn walk(&mut self, wish: &Wish, velocity: Vec2, seen: &Surroundings) -> Vec2 {
        let held_up = velocity.dot(wish.towards) < HELD_UP_MPS;
        self.held_up_s = if held_up {
            self.held_up_s + THINK_SECONDS
        } else {
            0.0
        };
        if self.held_up_s > HELD_UP_SECONDS {
            self.insisting_s = INSIST_SECONDS;
        }
        let (way, mut speed_mps) = steer(wish, seen.people, seen.walls);
        self.course = way;
        match self.facing.filter(|_| wish.distance_m < 0.4) {
            // The last half step is a shuffle, made while turning.
            Some(facing) => self.wanted_heading = facing.to_angle(),
            None => {
                // In a crush people sidestep, and keep their eyes on the goal.
                let looking = wish.towards.lerp(way, (speed_mps / 0.7).min(1.0));
                self.wanted_heading = looking.to_angle();
                let turn_rad = turn_between(self.heading, self.wanted_heading).abs();
                speed_mps *= (1.5 - 0.6 * turn_rad).clamp(0.15, 1.0);
            }
        }
        if speed_mps > SLOWEST_MPS {
            self.wanted = way * speed_mps;
        }
        way
    }

    fn slide(&mut self, left: Vec2) -> Option<Claim> {
        if left.length() < 0.04 {
            return None;
        }
        self.wanted = (left * 2.5).clamp_length(0.15, SEAT_MPS);
        Some(Claim {
            rank: Rank::FIRST,
            way: left.normalize(),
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
