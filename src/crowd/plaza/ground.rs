//! Where a body can stand, and where it can walk in a straight line.

use glam::Vec2;

/// A straight walk keeps this far from walls, so a passage must be twice as wide.
pub const PASSAGE_M: f32 = 0.24;
const WALLS_IN_A_BATCH: usize = 8;

/// Something that people walk round.
#[derive(Clone, Debug)]
pub enum Solid {
    Polygon(Vec<Vec2>),
    Round(Wall),
}

impl Solid {
    fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Polygon(corners) => encloses(corners, point),
            Self::Round(wall) => wall.gap_m(point) < 0.0,
        }
    }

    fn walls(&self) -> Vec<Wall> {
        match self {
            Self::Polygon(corners) => sides(corners).collect(),
            Self::Round(wall) => vec![*wall],
        }
    }
}

/// Every point within `radius_m` of a segment: a polygon's side, a disc or a capsule.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub ends: [Vec2; 2],
    pub radius_m: f32,
}

impl Wall {
    /// The point of its spine that is nearest to `point`.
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

    /// How close a straight walk comes to it.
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
}

pub fn nearest_between([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let span = to - from;
    let share = (point - from).dot(span) / span.length_squared().max(1e-12);
    from + span * share.clamp(0.0, 1.0)
}

pub fn sides(corners: &[Vec2]) -> impl Iterator<Item = Wall> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(&from, &to)| Wall {
        ends: [from, to],
        radius_m: 0.0,
    })
}

/// Positive when the corners run anticlockwise.
pub fn signed_area_m2(corners: &[Vec2]) -> f32 {
    let doubled = sides(corners).map(|side| side.ends[0].perp_dot(side.ends[1]));
    doubled.sum::<f32>() / 2.0
}

pub fn encloses(corners: &[Vec2], point: Vec2) -> bool {
    let crossed = |side: &Wall| {
        let [a, b] = side.ends;
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides(corners).filter(crossed).count() % 2 == 1
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    fn round(points: impl IntoIterator<Item = Vec2>, margin_m: f32) -> Self {
        let nothing = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let grow = |(low, high): (Vec2, Vec2), point| (low.min(point), high.max(point));
        let (low, high) = points.into_iter().fold(nothing, grow);
        Self {
            low: low - margin_m,
            high: high + margin_m,
        }
    }

    fn meets(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }

    pub fn size_m(&self) -> Vec2 {
        self.high - self.low
    }
}

/// The floor inside an outline, less the solids on it.
#[derive(Clone, Debug)]
pub struct Ground {
    pub outline: Vec<Vec2>,
    pub solids: Vec<Solid>,
    /// Neighbouring walls, so that a search can skip them together.
    batches: Vec<(Bounds, Vec<Wall>)>,
}

impl Ground {
    pub fn new(outline: Vec<Vec2>, solids: Vec<Solid>) -> Self {
        let mut batches = Vec::new();
        let mut add = |walls: &[Wall]| {
            let ends = walls.iter().flat_map(|wall| wall.ends);
            batches.push((Bounds::round(ends, walls[0].radius_m), walls.to_vec()));
        };
        // The outline's sides are far apart: a batch of a few would cover the whole plaza.
        let rim: Vec<Wall> = sides(&outline).collect();
        rim.chunks(1 + rim.len() / 32).for_each(&mut add);
        for solid in &solids {
            solid.walls().chunks(WALLS_IN_A_BATCH).for_each(&mut add);
        }
        Self {
            outline,
            solids,
            batches,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::round(self.outline.iter().copied(), 0.0)
    }

    fn walls_in(&self, area: Bounds) -> impl Iterator<Item = &Wall> {
        let batches = self.batches.iter();
        let met = batches.filter(move |(bounds, _)| bounds.meets(&area));
        met.flat_map(|(_, walls)| walls)
    }

    pub fn walls_near(&self, point: Vec2, reach_m: f32) -> impl Iterator<Item = &Wall> {
        self.walls_in(Bounds::round([point], reach_m))
            .filter(move |wall| wall.gap_m(point) < reach_m)
    }

    /// Whether `point` is on the floor, with no wall within `room_m`.
    pub fn has_room(&self, point: Vec2, room_m: f32) -> bool {
        self.walls_near(point, room_m).next().is_none()
            && encloses(&self.outline, point)
            && !self.solids.iter().any(|solid| solid.contains(point))
    }

    /// Whether a body can walk straight there. It may start or end close to a wall.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.keeps_off_walls(from, to, PASSAGE_M)
    }

    /// The same for a body that brushes the walls.
    pub fn is_a_squeeze(&self, from: Vec2, to: Vec2) -> bool {
        self.keeps_off_walls(from, to, PASSAGE_M / 2.0)
    }

    fn keeps_off_walls(&self, from: Vec2, to: Vec2, margin_m: f32) -> bool {
        const ROUNDING_M: f32 = 0.005;
        !self
            .walls_in(Bounds::round([from, to], margin_m))
            .any(|wall| {
                let gap_m = wall.gap_to_walk_m([from, to]);
                gap_m < margin_m && gap_m < wall.gap_m(from).min(wall.gap_m(to)) - ROUNDING_M
            })
    }

    /// Whether no wall at all lies between two points.
    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.walls_in(Bounds::round([from, to], 0.0))
            .all(|wall| wall.gap_to_walk_m([from, to]) > 0.0)
    }
}
