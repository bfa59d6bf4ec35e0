//! One walk to one point: its route, and how well it is going.

use glam::Vec2;

use crate::crowd::THINK_SECONDS;
use crate::crowd::plaza::Plaza;

const ARRIVED_M: f32 = 0.09;
/// Someone who was moved further than this from where they had arrived goes back.
const DISPLACED_M: f32 = 0.3;
/// The least that counts as getting somewhere.
const PROGRESS_M: f32 = 0.3;
const CHECK_ROUTE_SECONDS: f32 = 0.3;

#[derive(Clone, Debug)]
pub struct Trip {
    pub goal: Vec2,
    pub speed_mps: f32,
    pub arrived: bool,
    /// How long it is since the goal came any nearer.
    pub stuck_s: f32,
    /// The points still to pass, last first.
    route: Vec<Vec2>,
    nearest_m: f32,
    check_in_s: f32,
}

impl Trip {
    pub fn new(goal: Vec2, speed_mps: f32) -> Self {
        Self {
            goal,
            speed_mps,
            arrived: false,
            stuck_s: 0.0,
            route: Vec::new(),
            nearest_m: f32::INFINITY,
            check_in_s: 0.0,
        }
    }

    /// Moves the goal a little, and keeps the route if it still serves.
    pub fn shift(&mut self, goal: Vec2) {
        self.nearest_m += self.goal.distance(goal);
        self.goal = goal;
        if let Some(last) = self.route.first_mut() {
            *last = goal;
        }
    }

    /// The point to head for now. None on arrival, or when there is no way.
    pub fn waypoint(&mut self, at: Vec2, plaza: &Plaza) -> Option<Vec2> {
        let slack_m = if self.arrived { DISPLACED_M } else { ARRIVED_M };
        self.arrived = at.distance(self.goal) < slack_m;
        if self.arrived {
            (self.stuck_s, self.nearest_m) = (0.0, f32::INFINITY);
            return None;
        }
        self.check_in_s -= THINK_SECONDS;
        let at_a_turn = matches!(self.route[..], [_, .., next] if next.distance(at) < 0.5);
        if self.check_in_s <= 0.0 || at_a_turn {
            self.check_in_s = CHECK_ROUTE_SECONDS;
            self.check_route(at, plaza);
        }
        self.stuck_s += THINK_SECONDS;
        let &next = self.route.last()?;
        let legs_m = self.route.windows(2).map(|leg| leg[0].distance(leg[1]));
        let left_m = at.distance(next) + legs_m.sum::<f32>();
        if left_m < self.nearest_m - PROGRESS_M {
            (self.stuck_s, self.nearest_m) = (0.0, left_m);
        }
        Some(next)
    }

    /// Cuts corners that have come into view, and finds a new way after being jostled off this.
    fn check_route(&mut self, at: Vec2, plaza: &Plaza) {
        let is_clear = |to: Vec2| plaza.ground.is_clear(at, to);
        while let [.., after, next] = self.route[..]
            && (is_clear(after) || next.distance(at) < ARRIVED_M)
        {
            self.route.pop();
        }
        if !self.route.last().is_some_and(|&next| is_clear(next)) {
            (plaza.roadmap).find(&plaza.ground, at, self.goal, &mut self.route);
        }
    }
}
