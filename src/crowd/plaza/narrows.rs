//! The narrow places of a plaza, as lines drawn across them from wall to wall.

use std::collections::BTreeMap;

use glam::Vec2;

use super::ground::Ground;
use super::walls::{Wall, Walls};

/// The widest gap that counts as narrow. In a wider one, even a crush sorts itself into lanes.
const WIDEST_M: f32 = 2.1;
/// In a gap narrower than this, two people cannot squeeze past each other.
const SINGLE_FILE_M: f32 = 0.69;
/// No body fits through a gap narrower than this.
const TIGHTEST_M: f32 = 0.36;
const SPACING_M: f32 = 0.4;
/// Someone this near a pinch is in it. It reaches into a bend, and to the end of a dead end.
const DEPTH_M: f32 = 0.55;

/// One line across a narrow place. A passage has a row of them.
#[derive(Clone, Copy, Debug)]
pub struct Pinch {
    pub index: usize,
    /// The row that the pinch belongs to, as the index of that row's first pinch.
    pub row: usize,
    span: Wall,
}

impl Pinch {
    pub fn middle(&self) -> Vec2 {
        self.span.ends[0].midpoint(self.span.ends[1])
    }

    /// The way through the pinch that counts as forward.
    pub fn forward(&self) -> Vec2 {
        self.across().perp().normalize()
    }

    pub fn is_single_file(&self) -> bool {
        self.across().length() < SINGLE_FILE_M
    }

    /// How far a straight walk goes before it passes through the pinch, if it does.
    pub fn crossed_after_m(&self, [from, to]: [Vec2; 2]) -> Option<f32> {
        let (walk, offset) = (to - from, self.span.ends[0] - from);
        let shares =
            [self.across(), walk].map(|line| offset.perp_dot(line) / walk.perp_dot(self.across()));
        let meets = shares.iter().all(|share| (0.0..=1.0).contains(share));
        meets.then(|| shares[0] * walk.length())
    }

    fn across(&self) -> Vec2 {
        self.span.ends[1] - self.span.ends[0]
    }
}

impl AsRef<Wall> for Pinch {
    fn as_ref(&self) -> &Wall {
        &self.span
    }
}

#[derive(Clone, Debug)]
pub struct Narrows {
    pinches: Walls<Pinch>,
    count: usize,
}

impl Default for Narrows {
    fn default() -> Self {
        Self::of_pinches(Vec::new())
    }
}

impl Narrows {
    pub fn of(ground: &Ground) -> Self {
        let width_m = |span: &Wall| span.ends[0].distance(span.ends[1]);
        // Each place is found from both sides, and only its tightest line is kept.
        let mut by_cell = BTreeMap::new();
        for span in ground.walls().flat_map(|wall| spans_from(wall, ground)) {
            let cell = (span.ends[0].midpoint(span.ends[1]) * 2.0 / SPACING_M).floor();
            let kept = by_cell.entry(cell.as_ivec2().to_array()).or_insert(span);
            if width_m(&span) < width_m(kept) {
                *kept = span;
            }
        }
        let alone = |(index, span)| Pinch {
            index,
            row: index,
            span,
        };
        let mut pinches: Vec<Pinch> = by_cell.into_values().enumerate().map(alone).collect();
        join_into_rows(&mut pinches, ground);
        Self::of_pinches(pinches)
    }

    fn of_pinches(pinches: Vec<Pinch>) -> Self {
        Self {
            count: pinches.len(),
            pinches: Walls::new(pinches),
        }
    }

    pub fn pinch_count(&self) -> usize {
        self.count
    }

    pub fn near(&self, point: Vec2, reach_m: f32) -> impl Iterator<Item = &Pinch> {
        let near = self.pinches.along([point; 2], reach_m);
        near.filter(move |pinch| pinch.span.gap_m(point) < reach_m)
    }

    /// The pinches that someone at `point` stands in.
    pub fn containing(&self, point: Vec2) -> impl Iterator<Item = &Pinch> {
        self.near(point, DEPTH_M).filter(move |pinch| {
            let between_its_walls = 0.0..pinch.across().length_squared();
            between_its_walls.contains(&(point - pinch.span.ends[0]).dot(pinch.across()))
        })
    }

    /// The pinches that a straight walk passes, in no order, each with how far along it is.
    pub fn crossed_by(&self, walk: [Vec2; 2]) -> impl Iterator<Item = (f32, &Pinch)> {
        let near = self.pinches.along(walk, 0.0);
        near.filter_map(move |pinch| Some((pinch.crossed_after_m(walk)?, pinch)))
    }

    pub fn is_single_file_at(&self, point: Vec2) -> bool {
        self.containing(point).any(Pinch::is_single_file)
    }
}

/// Floods from each pinch to its neighbours.
fn join_into_rows(pinches: &mut [Pinch], ground: &Ground) {
    let all = Narrows::of_pinches(pinches.to_vec());
    let mut is_joined = vec![false; pinches.len()];
    for row in 0..pinches.len() {
        let mut frontier = vec![row];
        while let Some(index) = frontier.pop() {
            if std::mem::replace(&mut is_joined[index], true) {
                continue;
            }
            pinches[index].row = row;
            let at = pinches[index].middle();
            let near = all
                .near(at, WIDEST_M / 2.0)
                .filter(|it| !is_joined[it.index]);
            let seen = near.filter(|it| ground.is_in_sight(at, it.middle()));
            frontier.extend(seen.map(|it| it.index));
        }
    }
}

/// Lines from points along `wall` to the walls that face it.
fn spans_from<'a>(wall: &'a Wall, ground: &'a Ground) -> impl Iterator<Item = Wall> {
    let [from, to] = wall.ends;
    let steps = (from.distance(to) / SPACING_M).ceil().max(1.0);
    // Its far end is where the next side begins.
    let points = (0..steps as usize).map(move |step| from.lerp(to, step as f32 / steps));
    points.flat_map(move |point| {
        let near = ground.walls_near(point, wall.radius_m + WIDEST_M);
        near.filter_map(move |other| {
            let way = (other.nearest(point) - point).try_normalize()?;
            let width_m = other.gap_m(point) - wall.radius_m;
            let start = point + way * wall.radius_m;
            // A line across the corner of a room runs close by one of its walls.
            let (middle, room_m) = (start + way * width_m / 2.0, 0.45 * width_m);
            let is_square_on = || wall.gap_m(middle) > room_m && ground.has_room(middle, room_m);
            (width_m > TIGHTEST_M && is_square_on()).then_some(Wall {
                ends: [start, start + way * width_m],
                radius_m: 0.0,
            })
        })
    })
}
