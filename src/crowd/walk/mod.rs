//! Walking: bodies that go where they are sent and never enter a wall or each other.
//! Knows nothing of why they go.

mod body;
mod contacts;
mod fan;
mod give_way;
mod grid;
mod steer;
mod trip;
mod turns;
#[cfg(test)]
mod validation;
mod walker;

use glam::Vec2;

pub use walker::{Walker, turn_between};

use super::plaza::{PlazaLayout, Wall};
use super::thought::thinkers;
use crate::model::STEP_SECONDS;
use body::{BODY_GAP_M, WALL_GAP_M};
use contacts::Contacts;
use fan::HORIZON_M;
use give_way::{Rank, RightOfWay, strongest_request};
use grid::Grid;
use steer::Neighbour;
use trip::Trip;
use turns::Turns;
use walker::{Surroundings, Task};

/// A bench may stand against a wall.
const SEAT_WALL_GAP_M: f32 = 0.015;
const FASTEST_MPS: f32 = 1.9;
const LONGEST_STEP_M: f32 = FASTEST_MPS * STEP_SECONDS;
const SPEED_EASE_SECONDS: f32 = 0.18;
const MOST_ACCELERATION_MPS2: f32 = 3.0;
/// In a crush, sight shrinks until about this many are in it.
const PEOPLE_IN_SIGHT: usize = 16;
const WALL_SIGHT_M: f32 = 1.2;
const SHORTEST_SIGHT_M: f32 = 1.6;
/// The position of someone who is not in the plaza: far from everyone who is.
const ABSENT: Vec2 = Vec2::splat(-1e6);

/// Every body, by index. What neighbours read is kept apart, so that it stays in the cache.
#[derive(Clone, Debug)]
pub struct Throng {
    pub walkers: Vec<Walker>,
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    aims: Vec<Vec2>,
    claims: Vec<Option<RightOfWay>>,
    turns: Turns,
    grid: Grid,
    grid_is_stale: bool,
    step: u64,
    people_seen: Vec<Neighbour>,
    walls_seen: Vec<Wall>,
    contacts: Contacts,
}

impl Throng {
    /// Room for `people`, of whom none has entered yet.
    pub fn new(plaza: &PlazaLayout, people: usize) -> Self {
        Self {
            walkers: vec![Walker::new(0.0); people],
            positions: vec![ABSENT; people],
            velocities: vec![Vec2::ZERO; people],
            aims: vec![Vec2::ZERO; people],
            claims: vec![None; people],
            turns: Turns::new(plaza, people),
            grid: Grid::new(plaza.ground.bounds(), people),
            grid_is_stale: true,
            step: 0,
            people_seen: Vec::new(),
            walls_seen: Vec::new(),
            contacts: Contacts::default(),
        }
    }

    pub fn position(&self, who: usize) -> Vec2 {
        self.positions[who]
    }

    pub fn velocity(&self, who: usize) -> Vec2 {
        self.velocities[who]
    }

    pub fn enter(&mut self, who: usize, at: Vec2, heading: f32) {
        self.walkers[who] = Walker::new(heading);
        (self.positions[who], self.velocities[who]) = (at, Vec2::ZERO);
        (self.aims[who], self.claims[who]) = (Vec2::ZERO, None);
        self.grid_is_stale = true;
    }

    /// Asks to let someone in by a gate, which may have to wait for those who are on their way out.
    pub fn request_entry(&mut self, gate: Vec2) -> bool {
        self.turns.request_entry(gate)
    }

    /// Whether someone is in a narrow place where people take turns, or about to be.
    pub fn is_taking_a_turn(&self, who: usize) -> bool {
        self.turns.involves(who)
    }

    pub fn remove(&mut self, who: usize) {
        self.enter(who, ABSENT, 0.0);
    }

    /// Sends someone to `goal`, where they stay. Asking again changes nothing.
    pub fn send(&mut self, who: usize, goal: Vec2, speed_mps: f32) {
        let speed_mps = speed_mps.min(FASTEST_MPS);
        let walker = &mut self.walkers[who];
        match &mut walker.task {
            Task::Walk(trip) if trip.goal == goal => trip.speed_mps = speed_mps,
            _ => walker.set_out(Trip::new(goal, speed_mps), Rank::of(self.step + 1, who)),
        }
    }

    /// Like `send`, for a goal that keeps moving.
    pub fn lead(&mut self, who: usize, goal: Vec2, speed_mps: f32) {
        if let Task::Walk(trip) = &mut self.walkers[who].task
            && trip.goal.distance(goal) < 1.0
        {
            trip.shift(goal);
        }
        self.send(who, goal, speed_mps);
    }

    /// The nearest person within `reach_m` of a point who is `wanted`.
    pub fn nearest(
        &mut self,
        point: Vec2,
        reach_m: f32,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        self.refresh_grid();
        let mut nearest = (reach_m, None);
        self.grid.each_near(point, reach_m, |other| {
            let distance_m = self.positions[other].distance(point);
            if distance_m < nearest.0 && wanted(other) {
                nearest = (distance_m, Some(other));
            }
        });
        nearest.1
    }

    pub fn count_near(&mut self, point: Vec2, reach_m: f32) -> usize {
        self.refresh_grid();
        let mut count = 0;
        self.grid.each_near(point, reach_m, |other| {
            count += usize::from(self.positions[other].distance_squared(point) < reach_m * reach_m);
        });
        count
    }

    pub fn step(&mut self, plaza: &PlazaLayout) {
        self.refresh_grid();
        for who in thinkers(self.step, self.walkers.len()) {
            if self.positions[who] != ABSENT {
                self.decide(who, plaza);
            }
        }
        (self.turns).step(self.step, &mut self.walkers, &self.positions, plaza);
        for who in 0..self.walkers.len() {
            self.advance(who, plaza);
        }
        self.grid_is_stale = true;
        self.step += 1;
    }

    fn refresh_grid(&mut self) {
        if std::mem::take(&mut self.grid_is_stale) {
            self.grid.rebuild(&self.positions);
        }
    }

    fn decide(&mut self, who: usize, plaza: &PlazaLayout) {
        let (at, walker) = (self.positions[who], &mut self.walkers[who]);
        self.people_seen.clear();
        self.grid.each_near(at, walker.sight_m, |index| {
            let offset = self.positions[index] - at;
            if index != who && offset.length_squared() < walker.sight_m * walker.sight_m {
                self.people_seen.push(Neighbour {
                    index,
                    offset,
                    distance_m: offset.length(),
                    velocity: self.velocities[index],
                    aim: self.aims[index],
                });
            }
        });
        let crowded = self.people_seen.len() > PEOPLE_IN_SIGHT;
        walker.sight_m *= if crowded { 0.9 } else { 1.05 };
        walker.sight_m = walker.sight_m.clamp(SHORTEST_SIGHT_M, HORIZON_M);

        self.walls_seen.clear();
        walker.wall_room_m = WALL_SIGHT_M - WALL_GAP_M;
        for wall in plaza.ground.walls_near(at, WALL_SIGHT_M) {
            walker.wall_room_m = walker.wall_room_m.min(wall.gap_m(at) - WALL_GAP_M);
            self.walls_seen.push(wall.seen_from(at));
        }
        if walker.minds_fences() {
            let near = plaza
                .fences
                .iter()
                .filter(|fence| fence.gap_m(at) < WALL_SIGHT_M);
            self.walls_seen
                .extend(near.map(|fence| fence.seen_from(at)));
        }
        let rank = walker.rank();
        let seen = Surroundings {
            request: strongest_request(rank, &self.people_seen, |other| self.claims[other]),
            people: &mut self.people_seen,
            walls: &self.walls_seen,
        };
        self.claims[who] = walker.decide((at, self.velocities[who]), seen, plaza);
        self.aims[who] = walker.aim;
    }

    /// Moves one body while the others hold still, which is what makes the gaps certain.
    fn advance(&mut self, who: usize, plaza: &PlazaLayout) {
        let (at, walker) = (self.positions[who], &mut self.walkers[who]);
        walker.turn();
        let velocity = &mut self.velocities[who];
        if walker.wanted == Vec2::ZERO && velocity.length_squared() < 0.02 * 0.02 {
            *velocity = Vec2::ZERO;
            return;
        }
        let change = (walker.wanted - *velocity) / SPEED_EASE_SECONDS;
        *velocity += change.clamp_length_max(MOST_ACCELERATION_MPS2) * STEP_SECONDS;

        let contacts = &mut self.contacts;
        contacts.clear();
        // Others may have moved a step since the grid was rebuilt.
        let reach_m = BODY_GAP_M + LONGEST_STEP_M;
        self.grid.each_near(at, reach_m + LONGEST_STEP_M, |other| {
            let offset = self.positions[other] - at;
            if other != who && offset.length_squared() < reach_m * reach_m {
                contacts.add(offset, BODY_GAP_M);
            }
        });
        if walker.wall_room_m < LONGEST_STEP_M {
            let (ground, gap_m) = match walker.task {
                Task::Slide(_) => (&plaza.masonry, SEAT_WALL_GAP_M),
                _ => (&plaza.ground, WALL_GAP_M),
            };
            for wall in ground.walls_near(at, gap_m + LONGEST_STEP_M) {
                contacts.add(wall.nearest(at) - at, wall.radius_m + gap_m);
            }
        }
        let stride = contacts.allow(*velocity * STEP_SECONDS);
        let stride_m = stride.length();
        *velocity = stride / STEP_SECONDS;
        self.positions[who] += stride;
        walker.walked_m += stride_m;
        walker.wall_room_m -= stride_m;
    }
}
