//! Walls, and a tree of boxes that finds those near a point or a walk.

use glam::Vec2;

const WALLS_IN_A_LEAF: usize = 2;

/// Every point within `radius_m` of a segment: a polygon's side, a disc or a capsule.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub ends: [Vec2; 2],
    pub radius_m: f32,
}

impl Wall {
    /// The point of the wall's segment that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        nearest_between(self.ends, point)
    }

    pub fn seen_from(&self, point: Vec2) -> Self {
        Self {
            ends: self.ends.map(|end| end - point),
            ..*self
        }
    }

    pub fn gap_m(&self, point: Vec2) -> f32 {
        self.nearest(point).distance(point) - self.radius_m
    }

    /// How close a straight walk comes to the wall.
    pub fn gap_to_walk_m(&self, walk: [Vec2; 2]) -> f32 {
        let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
            (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
        };
        if straddles(self.ends, walk) && straddles(walk, self.ends) {
            return -self.radius_m;
        }
        let closest = |line: [Vec2; 2], [a, b]: [Vec2; 2]| {
            let squared = |point| nearest_between(line, point).distance_squared(point);
            squared(a).min(squared(b))
        };
        let squared = closest(self.ends, walk).min(closest(walk, self.ends));
        squared.sqrt() - self.radius_m
    }

    /// Whether a walk passes within `margin_m` of the wall, and closer than it starts or ends.
    pub fn blocks(&self, [from, to]: [Vec2; 2], margin_m: f32) -> bool {
        const ROUNDING_M: f32 = 0.005;
        let gap_m = self.gap_to_walk_m([from, to]);
        gap_m < margin_m && gap_m < self.gap_m(from).min(self.gap_m(to)) - ROUNDING_M
    }
}

impl AsRef<Wall> for Wall {
    fn as_ref(&self) -> &Wall {
        self
    }
}

pub fn nearest_between([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let span = to - from;
    let share = (point - from).dot(span) / span.length_squared().max(1e-12);
    from + span * share.clamp(0.0, 1.0)
}

pub fn sides(corners: &[Vec2]) -> impl Iterator<Item = Wall> {
    let closing = corners.last().zip(corners.first());
    let closing = closing.map(|(&last, &first)| [last, first]);
    let pairs = corners.array_windows().copied().chain(closing);
    pairs.map(|ends| Wall {
        ends,
        radius_m: 0.0,
    })
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec2>, margin_m: f32) -> Self {
        let nothing = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let grow = |(low, high): (Vec2, Vec2), point| (low.min(point), high.max(point));
        let (low, high) = points.into_iter().fold(nothing, grow);
        Self {
            low: low - margin_m,
            high: high + margin_m,
        }
    }

    pub fn size_m(&self) -> Vec2 {
        self.high - self.low
    }
}

#[derive(Clone, Debug)]
struct Branch<W> {
    middle: Vec2,
    half_m: Vec2,
    /// The index after the branch's last descendant.
    end: usize,
    /// A leaf's walls. Other branches have none.
    walls: Vec<W>,
}

/// A bounding volume hierarchy of walls. Each branch is followed by its descendants.
#[derive(Clone, Debug)]
pub struct Walls<W = Wall>(Vec<Branch<W>>);

impl<W: AsRef<Wall> + Clone> Walls<W> {
    pub fn new(mut walls: Vec<W>) -> Self {
        let mut tree = Self(Vec::new());
        tree.build(&mut walls);
        tree
    }

    fn build(&mut self, walls: &mut [W]) {
        let extremes = |wall: &W| {
            let wall = wall.as_ref();
            let bounds = Bounds::around(wall.ends, wall.radius_m);
            [bounds.low, bounds.high]
        };
        let bounds = Bounds::around(walls.iter().flat_map(extremes), 0.0);
        let (index, half_m) = (self.0.len(), bounds.size_m() / 2.0);
        self.0.push(Branch {
            middle: bounds.low + half_m,
            half_m,
            end: 0,
            walls: Vec::new(),
        });
        if walls.len() <= WALLS_IN_A_LEAF {
            self.0[index].walls = walls.to_vec();
        } else {
            let middle = |wall: &W| wall.as_ref().ends[0].midpoint(wall.as_ref().ends[1]);
            let spread_m = Bounds::around(walls.iter().map(middle), 0.0).size_m();
            let axis = usize::from(spread_m.y > spread_m.x);
            walls.sort_by(|a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
            let (first, second) = walls.split_at_mut(walls.len() / 2);
            self.build(first);
            self.build(second);
        }
        self.0[index].end = self.0.len();
    }

    pub fn iter(&self) -> impl Iterator<Item = &W> {
        self.0.iter().flat_map(|branch| &branch.walls)
    }

    /// Every wall within `margin_m` of a straight walk, and a few that are further.
    pub fn along(&self, [from, to]: [Vec2; 2], margin_m: f32) -> impl Iterator<Item = &W> {
        const ROUNDING_M: f32 = 0.001;
        let (middle, half) = (from.midpoint(to), (to - from) / 2.0);
        let meets = move |branch: &Branch<W>| {
            let (offset, room_m) = (
                branch.middle - middle,
                branch.half_m + margin_m + ROUNDING_M,
            );
            offset.abs().cmple(room_m + half.abs()).all()
                && half.perp_dot(offset).abs() <= room_m.dot(half.perp().abs())
        };
        let mut index = 0;
        let branches_met = std::iter::from_fn(move || {
            loop {
                let branch = self.0.get(index)?;
                let met = meets(branch);
                index = if met { index + 1 } else { branch.end };
                if met && !branch.walls.is_empty() {
                    return Some(&branch.walls);
                }
            }
        });
        branches_met.flatten()
    }
}
