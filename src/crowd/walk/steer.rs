//! Picks a direction and a speed from what a walker sees ahead.
//!
//! Each direction of a fan is followed until it would meet a wall, or a person who keeps their
//! course. The one that ends nearest the goal wins. Speed is set by the gap to the person in
//! front and by how crowded it is ahead.

use glam::Vec2;

use super::{BODY_GAP_M, WALL_GAP_M};
use crate::crowd::plaza::Wall;

const WAYS: usize = 16;
/// Cosine and sine of each turn from the goal. The first is replaced by the present course.
const FAN: [(f32, f32); WAYS] = [
    (1.0, 0.0),
    (1.0, 0.0),
    (0.993, -0.122),
    (0.993, 0.122),
    (0.966, -0.259),
    (0.966, 0.259),
    (0.906, -0.423),
    (0.906, 0.423),
    (0.799, -0.602),
    (0.799, 0.602),
    (0.629, -0.777),
    (0.629, 0.777),
    (0.407, -0.914),
    (0.407, 0.914),
    (0.139, -0.990),
    (0.139, 0.990),
];

pub const HORIZON_M: f32 = 3.0;
pub const WALL_SIGHT_M: f32 = 1.2;
/// People plan to pass this far apart, centre to centre, and settle for less when close.
const PASSING_M: f32 = 0.58;
const SQUEEZING_M: f32 = BODY_GAP_M + 0.03;
/// Someone this near the line of travel is followed, not passed.
const LANE_M: f32 = 0.37;
const FOLLOWING_M: f32 = 0.38;
const TIME_GAP_S: f32 = 0.5;
const CROWDING_SIGHT_M: f32 = 1.6;
/// Speed at each count of people ahead, weighted by nearness. Fitted to real corridors.
const CROWDED_SPEEDS_MPS: [(f32, f32); 5] = [
    (0.3, 1.7),
    (1.2, 1.15),
    (2.4, 0.68),
    (4.0, 0.34),
    (7.0, 0.2),
];
const KEEP_RIGHT: f32 = 0.04;
const KEEP_COURSE: f32 = 0.12;
const KEEP_TO_GOAL: f32 = 0.08;

/// Another person, relative to the walker.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub index: usize,
    pub offset: Vec2,
    pub distance_m: f32,
    pub velocity: Vec2,
}

/// What a walker is after.
pub struct Wish {
    pub towards: Vec2,
    pub distance_m: f32,
    pub speed_mps: f32,
    /// The direction chosen last time.
    pub course: Vec2,
    pub squeezing: bool,
}

/// A direction and a speed. `walls` are relative to the walker too.
pub fn steer(wish: &Wish, people: &[Neighbour], walls: &[Wall]) -> (Vec2, f32) {
    let speed_mps = wish.speed_mps.min(crowded_speed_mps(wish.towards, people));
    let horizon_m = wish.distance_m.clamp(0.05, HORIZON_M);
    let mut fan = Fan::new(wish, horizon_m);
    for wall in walls {
        fan.meet_wall(wall);
    }
    for person in people {
        if person.offset.dot(wish.towards) > -SQUEEZING_M {
            let berth_m = berth_m(person.distance_m, wish.squeezing);
            let drift = person.velocity / speed_mps.max(0.3);
            fan.meet_disc(person.offset, berth_m, drift);
        }
    }
    let way = fan.best(wish, horizon_m);

    let stop_m = if wish.squeezing {
        SQUEEZING_M
    } else {
        FOLLOWING_M
    };
    let in_lane = people.iter().filter(|person| {
        let lane_m = berth_m(person.distance_m, wish.squeezing).min(LANE_M) - 0.02;
        person.offset.dot(way) > 0.0 && person.offset.perp_dot(way).abs() < lane_m
    });
    let gap_m = in_lane.fold(f32::INFINITY, |gap_m, person| gap_m.min(person.distance_m));
    (way, speed_mps.min((gap_m - stop_m).max(0.0) / TIME_GAP_S))
}

fn berth_m(distance_m: f32, squeezing: bool) -> f32 {
    let widest_m = if squeezing { SQUEEZING_M } else { PASSING_M };
    let shrunk_m = SQUEEZING_M + 0.35 * (distance_m - FOLLOWING_M);
    widest_m.min(shrunk_m).min(distance_m * 0.95)
}

fn crowded_speed_mps(towards: Vec2, people: &[Neighbour]) -> f32 {
    let weight = |person: &Neighbour| {
        let nearness = 1.0 - (person.distance_m / CROWDING_SIGHT_M).powi(2);
        let ahead = 0.5 + 2.0 * person.offset.dot(towards) / person.distance_m;
        nearness.max(0.0) * ahead.clamp(0.0, 1.0)
    };
    let crowding: f32 = people.iter().map(weight).sum();
    let slowing = CROWDED_SPEEDS_MPS.windows(2).map(|span| {
        let ((from, fast), (to, slow)) = (span[0], span[1]);
        (fast - slow) * ((crowding - from) / (to - from)).clamp(0.0, 1.0)
    });
    CROWDED_SPEEDS_MPS[0].1 - slowing.sum::<f32>()
}

/// How far each direction is free, in arrays that the compiler turns into vector code.
struct Fan {
    x: [f32; WAYS],
    y: [f32; WAYS],
    free_m: [f32; WAYS],
}

impl Fan {
    fn new(wish: &Wish, horizon_m: f32) -> Self {
        let mut ways = FAN.map(|turn| wish.towards.rotate(turn.into()));
        if wish.course.dot(wish.towards) > 0.0 {
            ways[0] = wish.course;
        }
        Self {
            x: ways.map(|way| way.x),
            y: ways.map(|way| way.y),
            free_m: [horizon_m; WAYS],
        }
    }

    /// The disc moves by `drift` for each metre that the walker goes.
    fn meet_disc(&mut self, centre: Vec2, radius_m: f32, drift: Vec2) {
        let outside = (centre.length_squared() - radius_m * radius_m).max(0.0);
        for way in 0..WAYS {
            let (x, y) = (self.x[way] - drift.x, self.y[way] - drift.y);
            let closing = x * centre.x + y * centre.y;
            let depth = closing * closing - (x * x + y * y) * outside;
            let meets_m = outside / (closing + depth.abs().sqrt());
            let sooner = (closing > 0.0) & (depth > 0.0) & (meets_m < self.free_m[way]);
            self.free_m[way] = if sooner { meets_m } else { self.free_m[way] };
        }
    }

    fn meet_wall(&mut self, wall: &Wall) {
        let berth_m = (WALL_GAP_M + 0.04).min(wall.gap_m(Vec2::ZERO) - 0.01);
        let [from, to] = wall.ends;
        self.meet_disc(from, wall.radius_m + berth_m, Vec2::ZERO);
        let Some(along) = (to - from).try_normalize() else {
            return;
        };
        self.meet_disc(to, berth_m, Vec2::ZERO);
        let into = along.perp() * along.perp().dot(from).signum();
        let (gap_m, span) = (into.dot(from) - berth_m, from.dot(along)..to.dot(along));
        for way in 0..WAYS {
            let direction = Vec2::new(self.x[way], self.y[way]);
            let meets_m = gap_m / direction.dot(into);
            if gap_m > 0.0 && meets_m > 0.0 && span.contains(&(meets_m * direction.dot(along))) {
                self.free_m[way] = self.free_m[way].min(meets_m);
            }
        }
    }

    fn best(&self, wish: &Wish, horizon_m: f32) -> Vec2 {
        let mut best = (f32::NEG_INFINITY, wish.towards);
        for way in 0..WAYS {
            let direction = Vec2::new(self.x[way], self.y[way]);
            let (ahead, right) = (
                direction.dot(wish.towards),
                direction.perp_dot(wish.towards),
            );
            let share = (self.free_m[way] / horizon_m).min(ahead);
            let merit = share * (2.0 * ahead - share)
                + KEEP_RIGHT * right * (1.0 - self.free_m[1] / horizon_m)
                + KEEP_COURSE * direction.dot(wish.course)
                + KEEP_TO_GOAL * ahead;
            if merit > best.0 {
                best = (merit, direction);
            }
        }
        best.1.normalize()
    }
}
