//! One walk to one point: its route, and how well it is going.

use glam::Vec2;

use crate::crowd::plaza::{Ground, PlazaLayout, nearest_between};
use crate::crowd::thought::THINK_SECONDS;

const ARRIVED_M: f32 = 0.09;
/// Someone who was moved further than this from where they had arrived goes back.
const DISPLACED_M: f32 = 0.3;
/// The least that counts as getting somewhere.
const PROGRESS_M: f32 = 0.3;
const AT_A_TURN_M: f32 = 0.5;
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
    /// Whether the route keeps off the fences.
    courteous: bool,
    /// Whether the route also ends outside the fences, which then count as walls.
    pub fenced: bool,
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
            courteous: true,
            fenced: false,
            nearest_m: f32::INFINITY,
            check_in_s: 0.0,
        }
    }

    /// Moves the goal a little, and keeps the route if it still serves.
    pub fn shift(&mut self, goal: Vec2) {
        // Only for someone who is moving: a restless goal must not hide that they are stuck.
        if self.stuck_s < 1.0 {
            self.nearest_m += self.goal.distance(goal);
        }
        self.goal = goal;
        if let Some(last) = self.route.first_mut() {
            *last = goal;
        }
    }

    /// Notes progress, and returns the point to head for. `None` on arrival, or if there is no way.
    pub fn advance(&mut self, at: Vec2, plaza: &PlazaLayout) -> Option<Vec2> {
        let slack_m = if self.arrived { DISPLACED_M } else { ARRIVED_M };
        self.arrived = at.distance(self.goal) < slack_m;
        if self.arrived {
            (self.stuck_s, self.nearest_m) = (0.0, f32::INFINITY);
            return None;
        }
        self.check_in_s -= THINK_SECONDS;
        let at_a_turn = matches!(self.route[..], [_, .., next] if next.distance(at) < AT_A_TURN_M);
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
        Some(match self.route[..] {
            [.., after, _] => furthest_in_view(at, next, after, self.ground(plaza)),
            _ => next,
        })
    }

    /// Counts progress from here, as if the walker had just set out.
    pub fn reset_progress(&mut self) {
        (self.stuck_s, self.nearest_m) = (0.0, f32::INFINITY);
    }

    /// The points still to pass, in order.
    pub fn ahead(&self) -> impl Iterator<Item = Vec2> {
        self.route.iter().rev().copied()
    }

    /// The way that the route runs after its next turn.
    pub fn onward(&self) -> Vec2 {
        match self.route[..] {
            [.., after, next] => (after - next).normalize_or_zero(),
            _ => Vec2::ZERO,
        }
    }

    /// Cuts corners that have come into view, and finds a new way after being jostled off this.
    fn check_route(&mut self, at: Vec2, plaza: &PlazaLayout) {
        let ground = self.ground(plaza);
        let is_clear = |to: Vec2| ground.is_clear(at, to);
        while let [.., after, _] = self.route[..]
            && is_clear(after)
        {
            self.route.pop();
        }
        // A turn that is behind them slides along the next leg, to stay abreast.
        if let [.., after, next] = &mut self.route[..] {
            let abreast = nearest_between([*next, *after], at);
            if abreast.distance(at) < AT_A_TURN_M && is_clear(abreast) {
                *next = abreast;
            }
        }
        if !self.route.last().is_some_and(|&next| is_clear(next)) {
            self.find_route(at, plaza);
        }
    }

    fn find_route(&mut self, at: Vec2, plaza: &PlazaLayout) {
        plaza.courteous.find(at, self.goal, &mut self.route);
        self.courteous = !self.route.is_empty();
        self.fenced = self.courteous
            && plaza
                .fences
                .iter()
                .all(|fence| fence.gap_m(self.goal) > 0.25);
        if self.route.is_empty() {
            plaza.roadmap.find(at, self.goal, &mut self.route);
        }
        if self.route.is_empty() {
            plaza.roadmap.find_a_squeeze(at, self.goal, &mut self.route);
        }
    }

    fn ground<'a>(&self, plaza: &'a PlazaLayout) -> &'a Ground {
        if self.courteous {
            &plaza.courteous.ground
        } else {
            &plaza.ground
        }
    }
}

/// People round a corner as it opens, so that a crowd does not funnel through one point.
fn furthest_in_view(at: Vec2, turn: Vec2, after: Vec2, ground: &Ground) -> Vec2 {
    const LOOKING_ROUND_M: f32 = 4.0;
    const HALVINGS: usize = 4;
    if at.distance(turn) > LOOKING_ROUND_M {
        return turn;
    }
    let (mut seen, mut further) = (turn, (after - turn).clamp_length_max(2.0));
    for _ in 0..HALVINGS {
        further /= 2.0;
        if ground.is_clear(at, seen + further) {
            seen += further;
        }
    }
    // Right at a turn, rounding can hide the next leg, though it is known to be clear.
    if seen.distance(at) < ARRIVED_M {
        turn + (after - turn).clamp_length_max(AT_A_TURN_M)
    } else {
        seen
    }
}
