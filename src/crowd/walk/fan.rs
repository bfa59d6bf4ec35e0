//! A fan of directions, each followed until it would meet a wall or a person.

use glam::Vec2;

use super::body::WALL_GAP_M;
use crate::crowd::plaza::Wall;

pub const HORIZON_M: f32 = 3.0;
const KEEP_COURSE: f32 = 0.12;
const KEEP_TO_GOAL: f32 = 0.08;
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

/// How far each direction is free, in arrays that the compiler turns into vector code.
pub struct Fan {
    horizon_m: f32,
    x: [f32; WAYS],
    y: [f32; WAYS],
    free_m: [f32; WAYS],
}

impl Fan {
    /// The ways round `towards`, to a goal `distance_m` off, for someone who is on `course`.
    pub fn new(towards: Vec2, course: Vec2, distance_m: f32) -> Self {
        let horizon_m = distance_m.clamp(0.05, HORIZON_M);
        let mut ways = FAN.map(|turn| towards.rotate(turn.into()));
        if course.dot(towards) > 0.0 {
            ways[0] = course;
        }
        Self {
            horizon_m,
            x: ways.map(|way| way.x),
            y: ways.map(|way| way.y),
            free_m: [horizon_m; WAYS],
        }
    }

    /// Cuts each way short at a disc, which moves by `drift` for each metre that the walker goes.
    pub fn meet_disc(&mut self, centre: Vec2, radius_m: f32, drift: Vec2) {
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

    pub fn meet_wall(&mut self, wall: &Wall) {
        let berth_m = wall.radius_m + (WALL_GAP_M + 0.04).min(wall.gap_m(Vec2::ZERO) - 0.01);
        let [from, to] = wall.ends;
        self.meet_disc(from, berth_m, Vec2::ZERO);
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

    /// The direction that ends nearest to the goal.
    pub fn best(&self, towards: Vec2, course: Vec2, keep_right: f32) -> Vec2 {
        let mut best = (f32::NEG_INFINITY, towards);
        for way in 0..WAYS {
            let direction = Vec2::new(self.x[way], self.y[way]);
            let (ahead, right) = (direction.dot(towards), direction.perp_dot(towards));
            let share = (self.free_m[way] / self.horizon_m).min(ahead);
            let open = (self.free_m[way] / self.horizon_m.min(0.6)).min(1.0);
            let merit = share * (2.0 * ahead - share)
                + keep_right * right.min(0.4) * open
                + KEEP_COURSE * direction.dot(course)
                + KEEP_TO_GOAL * ahead;
            if merit > best.0 {
                best = (merit, direction);
            }
        }
        best.1.normalize()
    }
}
