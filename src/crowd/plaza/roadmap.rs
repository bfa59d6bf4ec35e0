//! Shortest routes: a graph of the turning points beside every corner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::PI;

use glam::Vec2;

use super::ground::{Ground, PASSAGE_M, Solid, signed_area_m2};
use super::walls::Wall;

/// How wide a corner is taken: the first of these for which there is room.
const BERTHS_M: [f32; 3] = [0.55, 0.38, TIGHTEST_M];
const TIGHTEST_M: f32 = PASSAGE_M + 0.008;
/// A corner that turns further than this gets several turning points.
const SHARPEST_TURN_RAD: f32 = 1.6;
const TURNS_IN_A_HALF_CIRCLE: usize = 5;

/// A part of the plaza within which any point can be walked to from any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region(usize);

#[derive(Clone, Debug)]
pub struct Roadmap {
    pub ground: Ground,
    turns: Vec<Vec2>,
    /// For each turning point, the others that are a straight walk away. Empty until `link`.
    links: Vec<Vec<usize>>,
    /// The region of each turning point, or `None` where no gate leads.
    regions: Vec<Option<Region>>,
}

impl Roadmap {
    /// A roadmap that knows its regions at once, and routes round corners only after `link`.
    pub fn new(ground: Ground, gates: &[Vec2]) -> Self {
        let mut turns = gates.to_vec();
        turns.extend(turning_points(&ground));
        Self {
            links: vec![Vec::new(); turns.len()],
            regions: regions(&ground, &turns, gates.len()),
            ground,
            turns,
        }
    }

    /// Tries every pair of turning points, which is most of the work of laying out a plaza.
    pub fn link(&mut self) {
        for (a, &from) in self.turns.iter().enumerate() {
            let mut is_clear = self.ground.clear_from(from);
            for (b, &to) in self.turns[..a].iter().enumerate() {
                if is_clear(to) {
                    self.links[a].push(b);
                    self.links[b].push(a);
                }
            }
        }
    }

    /// A linked copy of this roadmap with `fences` on it. Between turning points that they leave in
    /// place, fences can only cut a link, so the other walls need no second look.
    pub fn fenced(&self, fences: &[Wall]) -> Self {
        let fences: Vec<Solid> = fences.iter().copied().map(Solid::Round).collect();
        let solids = [&self.ground.solids[..], &fences].concat();
        let mut fenced = Self::new(Ground::new(self.ground.outline.clone(), solids), &[]);
        let only_fences = Ground::new(Vec::new(), fences);
        let kept = |turn: &Vec2| self.turns.iter().position(|own| own == turn);
        let kept: Vec<Option<usize>> = fenced.turns.iter().map(kept).collect();
        for (a, &from) in fenced.turns.iter().enumerate() {
            let mut was_linked = vec![false; self.turns.len()];
            for &own in kept[a].map_or(&[][..], |own| &self.links[own]) {
                was_linked[own] = true;
            }
            for (b, &to) in fenced.turns[..a].iter().enumerate() {
                let is_clear = match kept[a].and(kept[b]) {
                    Some(own) => was_linked[own] && only_fences.is_clear(from, to),
                    None => fenced.ground.is_clear(from, to),
                };
                if is_clear {
                    fenced.links[a].push(b);
                    fenced.links[b].push(a);
                }
            }
        }
        fenced
    }

    /// The region that holds `point`, or `None` if no gate leads there.
    pub fn region_at(&self, point: Vec2) -> Option<Region> {
        let mut turns = self.turns.iter().zip(&self.regions);
        turns.find_map(|(&turn, region)| region.filter(|_| self.ground.is_clear(point, turn)))
    }

    /// Fills `route` with the points to walk through, last first. Empty if there is no way.
    pub fn find(&self, from: Vec2, to: Vec2, route: &mut Vec<Vec2>) {
        self.search(from, to, Ground::is_clear, route);
    }

    /// Finds a route for someone who has been jostled through a gap too tight for `find`.
    pub fn find_a_squeeze(&self, from: Vec2, to: Vec2, route: &mut Vec<Vec2>) {
        self.search(from, to, Ground::is_a_squeeze, route);
    }

    fn search(
        &self,
        from: Vec2,
        to: Vec2,
        is_open: fn(&Ground, Vec2, Vec2) -> bool,
        route: &mut Vec<Vec2>,
    ) {
        let ground = &self.ground;
        route.clear();
        if is_open(ground, from, to) {
            route.push(to);
            return;
        }
        // A*, which tests the first and last legs only when they are the best on offer.
        // Lengths are never negative, so their bits sort as they do.
        let entry = |turn: usize, walked_m: f32, before: Option<usize>| {
            let whole_m = walked_m + self.turns[turn].distance(to);
            Reverse((whole_m.to_bits(), walked_m.to_bits(), turn, before))
        };
        let first_legs = self.turns.iter().enumerate();
        let mut frontier: BinaryHeap<_> = first_legs
            .map(|(turn, at)| entry(turn, at.distance(from), None))
            .collect();
        let mut reached_from = vec![None; self.turns.len()];
        let mut shortest_m = vec![f32::INFINITY; self.turns.len()];
        while let Some(Reverse((_, walked_bits, turn, before))) = frontier.pop() {
            let at = self.turns[turn];
            if reached_from[turn].is_some() || (before.is_none() && !is_open(ground, from, at)) {
                continue;
            }
            reached_from[turn] = Some(before);
            if is_open(ground, at, to) {
                let back = std::iter::successors(Some(turn), |&turn| reached_from[turn].flatten());
                route.push(to);
                route.extend(back.map(|turn| self.turns[turn]));
                return;
            }
            for &next in &self.links[turn] {
                let walked_m = f32::from_bits(walked_bits) + at.distance(self.turns[next]);
                if reached_from[next].is_none() && walked_m < shortest_m[next] {
                    shortest_m[next] = walked_m;
                    frontier.push(entry(next, walked_m, Some(turn)));
                }
            }
        }
    }
}

/// Floods the turning points from each gate in turn. The gates are the first of them.
fn regions(ground: &Ground, turns: &[Vec2], gates: usize) -> Vec<Option<Region>> {
    let mut regions = vec![None; turns.len()];
    for gate in 0..gates {
        if regions[gate].is_some() {
            continue;
        }
        regions[gate] = Some(Region(gate));
        let mut frontier = vec![gate];
        while let Some(turn) = frontier.pop() {
            let mut is_clear = ground.clear_from(turns[turn]);
            for (other, region) in regions.iter_mut().enumerate() {
                if region.is_none() && is_clear(turns[other]) {
                    *region = Some(Region(gate));
                    frontier.push(other);
                }
            }
        }
    }
    regions
}

fn turning_points(ground: &Ground) -> Vec<Vec2> {
    let mut bends = bends_of(&ground.outline, false);
    for solid in &ground.solids {
        match solid {
            Solid::Polygon(corners) => bends.extend(bends_of(corners, true)),
            &Solid::Round(Wall {
                ends: [a, b],
                radius_m,
            }) => {
                let side = (b - a).normalize_or(Vec2::X).perp();
                for (pivot, outward) in [(a, side), (b, -side)] {
                    let bend = Bend {
                        pivot,
                        radius_m,
                        outward,
                        turn_rad: PI,
                    };
                    bends.extend(bend.split(TURNS_IN_A_HALF_CIRCLE));
                }
            }
        }
    }
    let mut points = Vec::new();
    for bend in bends {
        let roomy = |&berth_m: &f32| bend.has_room_all_round(ground, berth_m);
        match BERTHS_M.into_iter().find(roomy) {
            Some(berth_m) => points.extend(bend.turning_point(ground, berth_m)),
            // Another wall is close by: part of a tighter curve may still fit.
            None => {
                let parts = bend.split(3);
                points.extend(parts.filter_map(|part| part.turning_point(ground, TIGHTEST_M)));
            }
        }
    }
    points
}

/// A stretch of wall that bulges into the floor.
#[derive(Clone, Copy)]
struct Bend {
    pivot: Vec2,
    radius_m: f32,
    /// The direction away from the wall, where the bend begins.
    outward: Vec2,
    turn_rad: f32,
}

impl Bend {
    fn split(self, parts: usize) -> impl Iterator<Item = Self> {
        let turn_rad = self.turn_rad / parts as f32;
        (0..parts).map(move |part| Self {
            outward: Vec2::from_angle(turn_rad * part as f32).rotate(self.outward),
            turn_rad,
            ..self
        })
    }

    fn turning_point(self, ground: &Ground, berth_m: f32) -> Option<Vec2> {
        let half = Vec2::from_angle(self.turn_rad / 2.0);
        self.beside(ground, half.rotate(self.outward) / half.x, berth_m)
    }

    fn has_room_all_round(self, ground: &Ground, berth_m: f32) -> bool {
        let ends = [
            self.outward,
            Vec2::from_angle(self.turn_rad).rotate(self.outward),
        ];
        self.turning_point(ground, berth_m).is_some()
            && ends
                .iter()
                .all(|&end| self.beside(ground, end, berth_m).is_some())
    }

    fn beside(self, ground: &Ground, outward: Vec2, berth_m: f32) -> Option<Vec2> {
        let point = self.pivot + outward * (self.radius_m + berth_m);
        let on_this_side = || ground.is_in_sight(point, point - outward * berth_m * 0.95);
        (ground.has_room(point, berth_m - 0.005) && on_this_side()).then_some(point)
    }
}

fn bends_of(corners: &[Vec2], solid_inside: bool) -> Vec<Bend> {
    // Go round with the solid side on the left, so that a bend is a left turn.
    let mut corners = corners.to_vec();
    if (signed_area_m2(&corners) > 0.0) != solid_inside {
        corners.reverse();
    }
    let mut bends = Vec::new();
    for (index, &pivot) in corners.iter().enumerate() {
        let before = corners[(index + corners.len() - 1) % corners.len()];
        let arriving = (pivot - before).normalize_or_zero();
        let leaving = corners[(index + 1) % corners.len()] - pivot;
        let turn_rad = arriving.perp_dot(leaving).atan2(arriving.dot(leaving));
        if turn_rad > 1e-3 {
            let bend = Bend {
                pivot,
                radius_m: 0.0,
                outward: -arriving.perp(),
                turn_rad,
            };
            bends.extend(bend.split((turn_rad / SHARPEST_TURN_RAD).ceil() as usize));
        }
    }
    bends
}

#[cfg(test)]
mod tests {
    use crate::crowd::plaza::PlazaLayout;
    use crate::crowd::tests::generated_plaza;

    #[test]
    fn the_short_cuts_find_the_links_and_regions_that_trying_every_pair_would() {
        for seed in 0..20 {
            let plaza = PlazaLayout::new(&generated_plaza(seed));
            for map in [&plaza.roadmap, &plaza.courteous] {
                for (a, &from) in map.turns.iter().enumerate() {
                    for (b, &to) in map.turns[..a].iter().enumerate() {
                        let linked = map.links[a].contains(&b);
                        assert_eq!(linked, map.ground.is_clear(from, to), "seed {seed}");
                        assert!(!linked || map.regions[a] == map.regions[b], "seed {seed}");
                    }
                }
            }
        }
    }
}
