//! Shortest routes: a graph of the turning points beside every corner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::TAU;

use glam::Vec2;

use super::ground::{Ground, PASSAGE_M, Solid, signed_area_m2};

/// How wide a corner is taken: the first of these for which there is room.
const BERTHS_M: [f32; 3] = [0.55, 0.38, PASSAGE_M + 0.01];
/// A corner that turns further than this gets several turning points.
const SHARPEST_TURN_RAD: f32 = 1.6;
const TURNS_ROUND_A_DISC: usize = 12;

/// A part of the plaza within which any point can be walked to from any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region(usize);

#[derive(Clone, Debug)]
pub struct Roadmap {
    turns: Vec<Vec2>,
    links: Vec<Vec<usize>>,
    /// By turning point; none where no gate leads.
    regions: Vec<Option<Region>>,
}

impl Roadmap {
    pub fn new(ground: &Ground, gates: &[Vec2]) -> Self {
        let mut turns = gates.to_vec();
        turns.extend(turning_points(ground));
        let mut links = vec![Vec::new(); turns.len()];
        for (a, &from) in turns.iter().enumerate() {
            for (b, &to) in turns[..a].iter().enumerate() {
                if ground.is_clear(from, to) {
                    links[a].push(b);
                    links[b].push(a);
                }
            }
        }
        let mut regions = vec![None; turns.len()];
        for gate in 0..gates.len() {
            let mut frontier = vec![gate];
            while let Some(turn) = frontier.pop() {
                if regions[turn].is_none() {
                    regions[turn] = Some(Region(gate));
                    frontier.extend(links[turn].iter().filter(|&&to| regions[to].is_none()));
                }
            }
        }
        Self {
            turns,
            links,
            regions,
        }
    }

    /// None where nobody can get to from a gate.
    pub fn region_at(&self, ground: &Ground, point: Vec2) -> Option<Region> {
        let mut turns = self.turns.iter().zip(&self.regions);
        turns.find_map(|(&turn, region)| region.filter(|_| ground.is_clear(point, turn)))
    }

    /// Fills `route` with the points to walk through, last first. Empty if there is no way.
    pub fn find(&self, ground: &Ground, from: Vec2, to: Vec2, route: &mut Vec<Vec2>) {
        route.clear();
        if ground.is_clear(from, to) {
            route.push(to);
            return;
        }
        // A*, which tests the first and last legs only when they are the best on offer.
        // Lengths are never negative, so their bits sort as they do.
        let offer = |turn: usize, walked_m: f32, before: Option<usize>| {
            let whole_m = walked_m + self.turns[turn].distance(to);
            Reverse((whole_m.to_bits(), walked_m.to_bits(), turn, before))
        };
        let first_legs = self.turns.iter().enumerate();
        let mut offers: BinaryHeap<_> = first_legs
            .map(|(turn, at)| offer(turn, at.distance(from), None))
            .collect();
        let mut reached_from = vec![None; self.turns.len()];
        let mut shortest_m = vec![f32::INFINITY; self.turns.len()];
        while let Some(Reverse((_, walked_bits, turn, before))) = offers.pop() {
            let at = self.turns[turn];
            if reached_from[turn].is_some() || (before.is_none() && !ground.is_clear(from, at)) {
                continue;
            }
            reached_from[turn] = Some(before);
            if ground.is_clear(at, to) {
                let back = std::iter::successors(Some(turn), |&turn| reached_from[turn].flatten());
                route.push(to);
                route.extend(back.map(|turn| self.turns[turn]));
                return;
            }
            for &next in &self.links[turn] {
                let walked_m = f32::from_bits(walked_bits) + at.distance(self.turns[next]);
                if reached_from[next].is_none() && walked_m < shortest_m[next] {
                    shortest_m[next] = walked_m;
                    offers.push(offer(next, walked_m, Some(turn)));
                }
            }
        }
    }
}

fn turning_points(ground: &Ground) -> Vec<Vec2> {
    let mut bends = bends_of(&ground.outline, false);
    for solid in &ground.solids {
        match solid {
            Solid::Polygon(corners) => bends.extend(bends_of(corners, true)),
            &Solid::Disc { centre, radius_m } => {
                let bend = Bend {
                    pivot: centre,
                    radius_m,
                    outward: Vec2::X,
                    turn_rad: TAU,
                };
                bends.extend(bend.split(TURNS_ROUND_A_DISC));
            }
        }
    }
    let mut points = Vec::new();
    for bend in bends {
        match bend.turning_point(ground) {
            Some(point) => points.push(point),
            // Another corner is close by: a tighter curve may still fit between them.
            None => points.extend(bend.split(3).filter_map(|part| part.turning_point(ground))),
        }
    }
    points
}

/// A stretch of wall that bulges into the floor.
#[derive(Clone, Copy)]
struct Bend {
    pivot: Vec2,
    radius_m: f32,
    /// Away from the wall, where the bend begins.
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

    fn turning_point(self, ground: &Ground) -> Option<Vec2> {
        let half = Vec2::from_angle(self.turn_rad / 2.0);
        let mitre = half.rotate(self.outward) / half.x;
        BERTHS_M.into_iter().find_map(|berth_m| {
            let point = self.pivot + mitre * (self.radius_m + berth_m);
            let on_this_side = || ground.is_in_sight(point, point - mitre * berth_m * 0.95);
            (ground.has_room(point, berth_m - 0.005) && on_this_side()).then_some(point)
        })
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
