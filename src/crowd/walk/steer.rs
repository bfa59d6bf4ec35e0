//! Picks a direction and a speed from what a walker sees ahead.
//!
//! Each direction of a fan is followed until it would meet a wall, or a person who keeps their
//! course. The one that ends nearest the goal wins. Speed is set by the gap to the person in
//! front and by how crowded it is ahead.

use glam::Vec2;

use super::body::BODY_GAP_M;
use super::fan::Fan;
use crate::crowd::plaza::Wall;
use crate::model::rise_along;

/// People plan to pass this far apart, centre to centre, and settle for less when close.
const PASSING_M: f32 = 0.58;
const SQUEEZING_M: f32 = BODY_GAP_M + 0.03;
/// Someone this near the line of travel is in the way.
const LANE_M: f32 = 0.33;
/// Where people stop: behind someone who goes their way, and before anyone else.
const FOLLOWING_M: f32 = 0.55;
const FACING_M: f32 = 0.38;
/// Less than a body: whoever squeezes through keeps moving, and slides past.
const PRESSING_M: f32 = 0.15;
const TIME_GAP_S: f32 = 0.35;
/// On contact, how fast people drop back from one they follow, and edge past anyone else.
const DROP_BACK_MPS: f32 = 0.3;
const EDGE_PAST_MPS: f32 = 0.7;
const OPPOSED_WITHIN_M: f32 = 0.7;
const CROWDING_SIGHT_M: f32 = 1.6;
/// Speed at each count of people ahead, weighted by nearness. Fitted to real corridors.
const CROWDED_SPEEDS_MPS: [(f32, f32); 5] = [
    (0.25, 1.7),
    (0.95, 1.12),
    (1.95, 0.66),
    (3.3, 0.34),
    (5.8, 0.2),
];
/// The pull to the right for none, one, two, and three or more oncoming people. Lanes form by it.
const KEEP_RIGHT: [f32; 4] = [0.0, 0.08, 0.6, 1.1];

/// Another person, relative to the walker.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub index: usize,
    pub offset: Vec2,
    pub distance_m: f32,
    pub velocity: Vec2,
    /// The direction in which the neighbour is trying to go; zero if none.
    pub aim: Vec2,
}

/// What a walker is after.
pub struct WalkGoal {
    pub towards: Vec2,
    /// The direction of travel, looking round the next corner. Other walkers read this one.
    pub aim: Vec2,
    pub distance_m: f32,
    pub speed_mps: f32,
    /// The direction chosen last time.
    pub course: Vec2,
    pub squeezing: bool,
}

impl WalkGoal {
    fn is_shared_by(&self, person: &Neighbour) -> bool {
        person.aim != Vec2::ZERO && person.aim.dot(self.aim) > -0.3
    }

    /// Of two who go the same way exactly one is behind, so they never wait for each other.
    pub fn must_avoid(&self, person: &Neighbour) -> bool {
        let follows = self.is_shared_by(person) && person.offset.dot(self.aim + person.aim) < 0.0;
        !follows && person.offset.dot(self.towards) > -SQUEEZING_M
    }

    /// How squarely `person` is in front: 1 for straight ahead, 0 for abreast.
    fn ahead(&self, person: &Neighbour) -> f32 {
        person.offset.dot(self.towards) / person.distance_m
    }

    fn berth_m(&self, person: &Neighbour) -> f32 {
        let widest_m = if self.squeezing {
            SQUEEZING_M
        } else {
            PASSING_M
        };
        let shrunk_m = SQUEEZING_M + 0.35 * (person.distance_m - FACING_M);
        widest_m.min(shrunk_m).min(person.distance_m * 0.95)
    }
}

pub struct Steering {
    pub way: Vec2,
    pub speed_mps: f32,
    /// A velocity away from anyone who is very close, to be added to the walker's.
    pub recoil: Vec2,
    /// Whether someone close ahead is standing, or coming the other way.
    pub opposed: bool,
}

/// Steers towards `goal`, avoiding `people` and `walls`, which are relative to the walker.
pub fn steer(goal: &WalkGoal, people: &[Neighbour], walls: &[Wall]) -> Steering {
    let speed_mps = goal.speed_mps.min(crowded_speed_mps(goal, people));
    let mut fan = Fan::new(goal.towards, goal.course, goal.distance_m);
    for wall in walls {
        fan.meet_wall(wall);
    }
    let mut oncoming = 0;
    for person in people {
        let mut drift = person.velocity / speed_mps.max(0.3);
        if goal.is_shared_by(person) {
            // They are expected to get going, which keeps a stream from weaving.
            drift = drift.lerp(person.aim, 0.5);
        } else if goal.ahead(person) > 0.7 && person.aim.dot(goal.towards) < -0.5 {
            oncoming += 1;
        }
        fan.meet_disc(person.offset, goal.berth_m(person), drift);
    }
    let mut steering = Steering {
        way: fan.best(
            goal.towards,
            goal.course,
            KEEP_RIGHT[oncoming.min(KEEP_RIGHT.len() - 1)],
        ),
        speed_mps,
        recoil: Vec2::ZERO,
        opposed: false,
    };
    let near_m = FOLLOWING_M + speed_mps.max(1.0) * TIME_GAP_S;
    for person in people.iter().filter(|person| person.distance_m < near_m) {
        steering.keep_distance(goal, person);
    }
    steering
}

impl Steering {
    fn keep_distance(&mut self, goal: &WalkGoal, person: &Neighbour) {
        let shared = goal.is_shared_by(person);
        let (ahead_m, left_m) = (
            self.way.dot(person.offset),
            self.way.perp_dot(person.offset),
        );
        let (lane_m, stop_m) = match (shared, goal.squeezing) {
            (true, _) => (person.distance_m * 0.85, FOLLOWING_M),
            (false, true) => (goal.berth_m(person) - 0.02, PRESSING_M),
            (false, false) => (goal.berth_m(person) - 0.02, FACING_M),
        };
        if ahead_m > 0.0 && left_m.abs() < lane_m.min(LANE_M) {
            let room_m = (person.distance_m - stop_m).max(0.0);
            self.speed_mps = self.speed_mps.min(room_m / TIME_GAP_S);
        }
        let closeness = (FOLLOWING_M - person.distance_m).max(0.0) / (FOLLOWING_M - BODY_GAP_M);
        if shared {
            self.recoil -= person.offset / person.distance_m * closeness * DROP_BACK_MPS;
            // Two abreast can jam in a doorway like an arch, until the one behind lets go.
            if goal.squeezing && person.distance_m < SQUEEZING_M {
                self.speed_mps = 0.0;
                self.recoil -= goal.aim * DROP_BACK_MPS;
            }
        } else if ahead_m > 0.0 {
            // Dead ahead counts as to the left, so that both edge to their right.
            let towards_them = self.way.perp() * (left_m + 0.05).signum();
            self.recoil -= towards_them * closeness * EDGE_PAST_MPS;
        }
        let driven_back = person.velocity.dot(goal.towards) < -0.08;
        let close_ahead = person.distance_m < OPPOSED_WITHIN_M && goal.ahead(person) > 0.3;
        self.opposed |= close_ahead && (!shared || driven_back);
    }
}

fn crowded_speed_mps(goal: &WalkGoal, people: &[Neighbour]) -> f32 {
    let weight = |person: &Neighbour| {
        let nearness = 1.0 - (person.distance_m / CROWDING_SIGHT_M).powi(2);
        nearness.max(0.0) * (4.0 * goal.ahead(person) - 2.0).clamp(0.0, 1.0)
    };
    let crowding: f32 = people.iter().map(weight).sum();
    CROWDED_SPEEDS_MPS[0].1 + rise_along(&CROWDED_SPEEDS_MPS, crowding)
}
