//! Where a body can stand, and where it can walk in a straight line.

use glam::Vec2;

use super::walls::{Bounds, Wall, Walls, sides};

/// A straight walk keeps this far from walls, so a passage must be twice as wide.
pub const PASSAGE_M: f32 = 0.24;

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

/// The area of a polygon, which is positive when its corners run anticlockwise.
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

/// Grows from 0 to 1 with the angle of `way`, and is far cheaper than the angle.
fn pseudo_angle(way: Vec2) -> f32 {
    let upward = way.y / (way.x.abs() + way.y.abs());
    if way.x < 0.0 {
        0.75 - upward / 4.0
    } else {
        0.25 + upward / 4.0
    }
}

/// The floor inside an outline, less the solids on it.
#[derive(Clone, Debug)]
pub struct Ground {
    pub outline: Vec<Vec2>,
    pub solids: Vec<Solid>,
    walls: Walls,
}

impl Ground {
    pub fn new(outline: Vec<Vec2>, solids: Vec<Solid>) -> Self {
        let walls = sides(&outline).chain(solids.iter().flat_map(Solid::walls));
        Self {
            walls: Walls::new(walls.collect()),
            outline,
            solids,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.iter().copied(), 0.0)
    }

    pub fn walls(&self) -> impl Iterator<Item = &Wall> {
        self.walls.iter()
    }

    pub fn walls_near(&self, point: Vec2, reach_m: f32) -> impl Iterator<Item = &Wall> {
        self.walls
            .along([point; 2], reach_m)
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
        self.wall_in_the_way(from, to, PASSAGE_M).is_none()
    }

    /// `is_clear`, for many walks from one point. The wall that blocked the last walk in a
    /// direction mostly blocks the next too, which spares a search.
    pub fn clear_from(&self, from: Vec2) -> impl FnMut(Vec2) -> bool {
        const DIRECTIONS: usize = 256;
        let mut blockers: [Option<&Wall>; DIRECTIONS] = [None; DIRECTIONS];
        move |to| {
            let direction = (pseudo_angle(to - from) * DIRECTIONS as f32) as usize % DIRECTIONS;
            let blocker = &mut blockers[direction];
            if blocker.is_some_and(|wall| wall.blocks([from, to], PASSAGE_M)) {
                return false;
            }
            let found = self.wall_in_the_way(from, to, PASSAGE_M);
            *blocker = found.or(*blocker);
            found.is_none()
        }
    }

    /// `is_clear`, for a body that brushes the walls.
    pub fn is_a_squeeze(&self, from: Vec2, to: Vec2) -> bool {
        self.wall_in_the_way(from, to, PASSAGE_M / 2.0).is_none()
    }

    fn wall_in_the_way(&self, from: Vec2, to: Vec2, margin_m: f32) -> Option<&Wall> {
        let mut near = self.walls.along([from, to], margin_m);
        near.find(|wall| wall.blocks([from, to], margin_m))
    }

    /// Whether no wall at all lies between two points.
    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.walls
            .along([from, to], 0.0)
            .all(|wall| wall.gap_to_walk_m([from, to]) > 0.0)
    }
}
