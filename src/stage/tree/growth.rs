//! Grows the tree from its seed, at a scale of 1: boughs braid into a trunk and part for the
//! crown's lobes, where twigs find their way by space colonisation.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rand::RngExt;

use crate::config::View;
use crate::model::{Chance, chance_for};
use crate::stage::curves::{ease, meander, mix, spline};

const ATTRACTORS: usize = 3600;
const STRIDE_M: f32 = 0.26;
/// An attractor is used up by a twig this close.
const REACHED_M: f32 = 0.4;
const MOST_GROWTH_ROUNDS: usize = 26;
/// A parent's radius to this power is the sum of its children's.
const THICKNESS_EXPONENT: f32 = 2.1;
const TIP_RADIUS_M: f32 = 0.014;
/// The height up to which the boughs stay braided, and how far they turn on the way.
const BRAID_TOP_M: f32 = 4.4;
const BRAID_TURN: f32 = 1.25;
const BRAID_NODES: usize = 16;
const BOUGH_NODES: usize = 34;
const ROOTS: usize = 15;

/// The middle of each lobe of the wall's crown, then its radius across and up.
const SPREADING_CROWN: [[f32; 5]; 9] = [
    [-9.2, 0.0, 9.2, 2.7, 0.95],
    [9.3, -0.5, 9.9, 2.7, 1.0],
    [-5.7, -1.8, 12.0, 2.9, 1.1],
    [5.0, 0.6, 12.9, 3.0, 1.15],
    [-0.7, 0.3, 14.2, 3.1, 1.2],
    [1.9, -3.2, 11.0, 2.1, 0.85],
    [-3.0, 4.2, 10.6, 2.5, 0.95],
    [7.2, 4.4, 11.4, 2.6, 0.9],
    [-7.6, 4.6, 12.6, 2.6, 0.9],
];
const TABLE_LOBES: usize = 9;
/// The smaller lobes that side branches carry, on each bough.
const SIDE_LOBES: usize = 2;
const BRANCH_NODES: usize = 18;

#[derive(Clone, Copy)]
pub struct Node {
    pub at: Vec3,
    pub radius: f32,
    pub parent: Option<usize>,
    /// The lobe that it serves.
    pub lobe: usize,
}

#[derive(Clone, Copy)]
pub struct Lobe {
    pub centre: Vec3,
    pub radii: Vec3,
}

impl Lobe {
    /// A smaller lobe to one side of this.
    fn beside(&self, side: usize, view: View, chance: &mut Chance) -> Self {
        let outward = self.centre.truncate().normalize_or_zero();
        let hand = if side == 0 { -1.0 } else { 1.0 };
        let off = match view {
            View::Wall => {
                let rise =
                    if side == 0 { 0.55 } else { -1.0 } * (self.centre.x.abs() - 3.5).signum();
                Vec3::new(
                    hand * outward.x.signum() * self.radii.x * 0.92,
                    1.2 * hand,
                    rise.min(-0.6 + 1.9 * ease(5.0, 8.0, self.centre.x.abs())) * 1.15,
                )
            }
            View::Table => {
                (outward.perp() * hand * 1.0 + outward * (0.4 * hand - 1.1)).extend(hand)
            }
        };
        Self {
            centre: self.centre + off + in_ball(chance) * 0.45,
            radii: self.radii * chance.random_range(0.52..0.72),
        }
    }
}

pub struct Skeleton {
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    pub lobes: Vec<Lobe>,
    /// Each from the trunk outwards: points, with their radius.
    pub roots: Vec<Vec<(Vec3, f32)>>,
}

impl Skeleton {
    pub fn grow(seed: u32, view: View) -> Self {
        let chance = &mut chance_for("tree", seed.into());
        let mut tree = Self {
            nodes: Vec::new(),
            lobes: Vec::new(),
            roots: roots(chance),
        };
        let crown = lobes(view, chance);
        let attractors =
            ATTRACTORS / crown.len() / (SIDE_LOBES + 2) / if view == View::Table { 2 } else { 1 };
        for lobe in crown {
            tree.lobes.push(lobe);
            tree.raise_bough(view, chance);
            let bough = tree.nodes.len() - BOUGH_NODES;
            tree.colonise(2 * attractors, BOUGH_NODES / 2, chance);
            for side in 0..SIDE_LOBES {
                tree.lobes.push(lobe.beside(side, view, chance));
                tree.raise_branch(bough + BOUGH_NODES * (3 + side) / 9, chance);
                tree.colonise(attractors, BRANCH_NODES / 2, chance);
            }
        }
        tree.thicken();
        tree
    }

    /// Leads a side branch from `fork` to the newest lobe.
    fn raise_branch(&mut self, fork: usize, chance: &mut Chance) {
        let lobe = self.lobes.len() - 1;
        let Node {
            at: start, radius, ..
        } = self.nodes[fork];
        let end = self.lobes[lobe].centre - Vec3::Z * self.lobes[lobe].radii.z * 0.5;
        let onward =
            (self.nodes[fork + 1].at - start).normalize_or_zero() * start.distance(end) * 0.4;
        let middle = (start + onward).lerp(end - Vec3::Z * 1.2, 0.4);
        let wander: [u64; 3] = chance.random();
        for step in 1..=BRANCH_NODES {
            let along = step as f32 / BRANCH_NODES as f32;
            let gnarl = Vec3::from(wander.map(|axis| meander(axis, along * 5.0)))
                * 0.24
                * ease(0.0, 0.4, along);
            self.nodes.push(Node {
                at: start
                    .lerp(middle, along)
                    .lerp(middle.lerp(end, along), along)
                    + gnarl,
                radius: radius * 0.52 * (1.0 - along) + 0.02,
                parent: Some(if step == 1 {
                    fork
                } else {
                    self.nodes.len() - 1
                }),
                lobe,
            });
        }
    }

    /// Leads a bough from the ground, through the trunk, to the newest lobe.
    fn raise_bough(&mut self, view: View, chance: &mut Chance) {
        let lobe = self.lobes.len() - 1;
        let Lobe { centre, radii } = self.lobes[lobe];
        let outward = centre.truncate().normalize_or_zero();
        let spread = ease(1.0, 9.0, centre.truncate().length());
        let swirl = if view == View::Table {
            Vec2::from_angle(-1.3)
        } else {
            Vec2::X
        };
        let leaves_by = swirl.rotate(outward);
        let wander: [u64; 3] = chance.random();
        let mut points: Vec<(Vec3, f32)> = (0..BRAID_NODES)
            .map(|step| {
                let up = step as f32 / BRAID_NODES as f32;
                let side = Vec2::from_angle(BRAID_TURN * (up - 1.0)).rotate(leaves_by);
                let waist = 0.66 + 0.3 * (1.0 - up).powi(3);
                ((side * waist).extend(up * BRAID_TOP_M), mix(0.6, 0.54, up))
            })
            .collect();
        let start = (leaves_by * 0.68).extend(BRAID_TOP_M);
        let end = centre + (outward * radii.x * 0.3 * spread).extend(-radii.z * 0.45);
        let rise = end.z - start.z;
        let lift = start + (leaves_by * 0.3).extend(rise * mix(0.45, 0.72, spread));
        let reach = start
            .lerp(end, 0.55)
            .truncate()
            .extend(start.z + rise * mix(0.6, 0.5, spread));
        points.extend((0..BOUGH_NODES).map(|step| {
            let along = step as f32 / (BOUGH_NODES - 1) as f32;
            let bend = |a: Vec3, b: Vec3, c: Vec3| a.lerp(b, along).lerp(b.lerp(c, along), along);
            let gnarl = Vec3::from(wander.map(|axis| meander(axis, along * 5.5)));
            let at = bend(start, lift, reach).lerp(bend(lift, reach, end), along);
            (
                at + gnarl * 0.36 * ease(0.1, 0.5, along),
                0.52 * (1.0 - along).powf(1.3) + 0.02,
            )
        }));
        for (step, (at, radius)) in points.into_iter().enumerate() {
            let parent = (step > 0).then(|| self.nodes.len() - 1);
            self.nodes.push(Node {
                at,
                radius,
                parent,
                lobe,
            });
        }
    }

    /// Fills the newest lobe with twigs, which sprout from the last `stock` nodes.
    fn colonise(&mut self, count: usize, stock: usize, chance: &mut Chance) {
        let lobe = self.lobes.len() - 1;
        let Lobe { centre, radii } = self.lobes[lobe];
        // Each with its nearest node, and the distance to it.
        let mut attractors: Vec<(Vec3, usize, f32)> = (0..count)
            .map(|_| {
                let point = in_ball(chance);
                let drooping =
                    point.z.max(point.z * 0.45) - 0.4 * point.truncate().length_squared();
                (
                    centre + point.truncate().extend(drooping) * radii,
                    0,
                    f32::INFINITY,
                )
            })
            .collect();
        // The first twigs come from well below the lobe, and fan up into it.
        let mut fresh = self.nodes.len() - stock..self.nodes.len() - stock * 2 / 3;
        for round in 0..MOST_GROWTH_ROUNDS {
            for (point, nearest, distance) in &mut attractors {
                for node in fresh.clone() {
                    let apart = point.distance(self.nodes[node].at);
                    if apart < *distance {
                        (*nearest, *distance) = (node, apart);
                    }
                }
            }
            attractors.retain(|(.., distance)| *distance > REACHED_M);
            attractors.sort_by_key(|(_, nearest, _)| *nearest);
            let first_new = if round == 0 {
                fresh.end
            } else {
                self.nodes.len()
            };
            for pulling in attractors.chunk_by(|a, b| a.1 == b.1) {
                let parent = pulling[0].1;
                let from = self.nodes[parent].at;
                let pull: Vec3 = pulling
                    .iter()
                    .map(|(point, ..)| (*point - from).normalize())
                    .sum();
                let behind = self.nodes[parent]
                    .parent
                    .map_or(from, |node| self.nodes[node].at);
                let way = pull.normalize_or_zero()
                    + (from - behind).normalize_or_zero() * 0.7
                    + in_ball(chance) * 0.4;
                let way = way.normalize_or_zero();
                self.nodes.push(Node {
                    at: from + way * STRIDE_M,
                    radius: 0.0,
                    parent: Some(parent),
                    lobe,
                });
            }
            fresh = first_new..self.nodes.len();
        }
    }

    fn thicken(&mut self) {
        let mut carried = vec![0.0f32; self.nodes.len()];
        for (index, node) in self.nodes.iter_mut().enumerate().rev() {
            let load = carried[index].max(TIP_RADIUS_M.powf(THICKNESS_EXPONENT));
            node.radius = node.radius.max(load.powf(THICKNESS_EXPONENT.recip()));
            if let Some(parent) = node.parent {
                carried[parent] += load;
            }
        }
    }

    /// The nodes from the ground up to `tip`.
    pub fn path_to(&self, tip: usize) -> Vec<Node> {
        let down = std::iter::successors(Some(self.nodes[tip]), |node| {
            node.parent.map(|at| self.nodes[at])
        });
        let mut path: Vec<_> = down.collect();
        path.reverse();
        path
    }

    /// The wood as unbroken lengths: each follows the thickest child, from a fork to a tip.
    pub fn limbs(&self) -> Vec<Vec<(Vec3, f32)>> {
        let mut heir: Vec<Option<usize>> = vec![None; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent
                && heir[parent].is_none_or(|rival| self.nodes[rival].radius < node.radius)
            {
                heir[parent] = Some(index);
            }
        }
        let begins =
            |(index, node): &(usize, &Node)| node.parent.is_none_or(|at| heir[at] != Some(*index));
        let limb = |(first, node): (usize, &Node)| {
            let fork = node
                .parent
                .map(|parent| (self.nodes[parent].at, node.radius));
            let rest = std::iter::successors(Some(first), |index| heir[*index]);
            fork.into_iter()
                .chain(rest.map(|at| (self.nodes[at].at, self.nodes[at].radius)))
                .collect()
        };
        self.nodes
            .iter()
            .enumerate()
            .filter(begins)
            .map(limb)
            .collect()
    }
}

pub fn in_ball(chance: &mut Chance) -> Vec3 {
    loop {
        let point = Vec3::from(chance.random::<[f32; 3]>()) * 2.0 - 1.0;
        if point.length_squared() < 1.0 {
            return point;
        }
    }
}

fn lobes(view: View, chance: &mut Chance) -> Vec<Lobe> {
    let handed = if chance.random() { 1.0 } else { -1.0 };
    let plans = match view {
        View::Wall => SPREADING_CROWN.to_vec(),
        View::Table => (0..TABLE_LOBES)
            .map(|lobe| Vec2::from_angle(TAU * lobe as f32 / TABLE_LOBES as f32) * 4.35)
            .map(|at| [at.x, at.y, 10.0, 1.25, 0.7])
            .collect(),
    };
    let lobe = |[x, y, z, across, up]: [f32; 5]| Lobe {
        centre: Vec3::new(x * handed, y, z) + in_ball(chance) * Vec3::new(0.5, 0.5, 0.35),
        radii: Vec3::new(across, across * 0.85, up) * chance.random_range(0.93..1.07),
    };
    plans.into_iter().map(lobe).collect()
}

fn roots(chance: &mut Chance) -> Vec<Vec<(Vec3, f32)>> {
    const POINTS: usize = 28;
    let root = |index: usize| {
        let angle = TAU * (index as f32 + chance.random_range(-0.3..0.3)) / ROOTS as f32;
        let (size, wander) = (chance.random_range(0.72..1.15), chance.random());
        let point = |step: usize| {
            let along = step as f32 / (POINTS - 1) as f32;
            let out = spline(&[0.85, 1.12, 1.62, 2.4, 3.3, 4.3], along);
            let up = spline(&[2.3, 1.15, 0.33, 0.04, 0.02, 0.0], along);
            let radius = spline(&[0.2, 0.4, 0.35, 0.18, 0.08, 0.004], along);
            let snake = 0.3 * along + 0.2 * along * meander(wander, along * 4.2) - 0.25;
            let out = out * mix(1.0, size, along);
            (
                (Vec2::from_angle(angle - snake) * out).extend(up * size),
                radius * size,
            )
        };
        (0..POINTS).map(point).collect()
    };
    (0..ROOTS).map(root).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn a_seed_grows_its_own_tree_round_the_trunk_that_birds_avoid() {
        let points = |seed| {
            Skeleton::grow(seed, View::Wall)
                .nodes
                .iter()
                .map(|node| node.at)
                .collect::<Vec<_>>()
        };
        assert_eq!(points(1), points(1));
        assert_ne!(points(1), points(2));
        let trunk = Config::default().tree.trunk_radius_m();
        for seed in 0..8 {
            let tree = Skeleton::grow(seed, View::Wall);
            assert!(
                (1500..8000).contains(&tree.nodes.len()),
                "{}",
                tree.nodes.len()
            );
            for node in tree
                .nodes
                .iter()
                .filter(|node| (2.0..BRAID_TOP_M).contains(&node.at.z))
            {
                assert!((node.at.truncate().length() + node.radius - trunk).abs() < 0.15);
            }
        }
    }
}
