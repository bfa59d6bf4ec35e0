//! Grows the tree from its seed, at a scale of 1: boughs braid into a trunk and part for the
//! crown's lobes, where twigs find their way by space colonisation.

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::crown::{Lobe, lobes};
use super::roots::roots;
use super::skeleton::{Node, Skeleton};
use crate::config::View;
use crate::model::{Rng, rng_for, smoothstep};
use crate::stage::paint::{in_ball, meander, mix};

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
/// The smaller lobes that side branches carry, on each bough.
const SIDE_LOBES: usize = 2;
const BRANCH_NODES: usize = 18;

impl Skeleton {
    pub fn grow(seed: u32, view: View) -> Self {
        let rng = &mut rng_for("tree", seed.into());
        let mut tree = Self {
            nodes: Vec::new(),
            lobes: Vec::new(),
            roots: roots(rng),
        };
        let crown = lobes(view, rng);
        let attractors =
            ATTRACTORS / crown.len() / (SIDE_LOBES + 2) / if view == View::Table { 2 } else { 1 };
        for lobe in crown {
            tree.lobes.push(lobe);
            tree.raise_bough(view, rng);
            let bough = tree.nodes.len() - BOUGH_NODES;
            tree.colonise(2 * attractors, BOUGH_NODES / 2, rng);
            for side in 0..SIDE_LOBES {
                tree.lobes.push(lobe.beside(side, view, rng));
                tree.raise_branch(bough + BOUGH_NODES * (3 + side) / 9, rng);
                tree.colonise(attractors, BRANCH_NODES / 2, rng);
            }
        }
        tree.thicken();
        tree
    }

    /// Leads a side branch from `fork` to the newest lobe.
    fn raise_branch(&mut self, fork: usize, rng: &mut Rng) {
        let lobe = self.lobes.len() - 1;
        let Node {
            at: start, radius, ..
        } = self.nodes[fork];
        let end = self.lobes[lobe].centre - Vec3::Z * self.lobes[lobe].radii.z * 0.5;
        let onward =
            (self.nodes[fork + 1].at - start).normalize_or_zero() * start.distance(end) * 0.4;
        let middle = (start + onward).lerp(end - Vec3::Z * 1.2, 0.4);
        let wander: [u64; 3] = rng.random();
        for step in 1..=BRANCH_NODES {
            let along = step as f32 / BRANCH_NODES as f32;
            let gnarl = Vec3::from(wander.map(|axis| meander(axis, along * 5.0)))
                * 0.24
                * smoothstep(0.0, 0.4, along);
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
    fn raise_bough(&mut self, view: View, rng: &mut Rng) {
        let lobe = self.lobes.len() - 1;
        let Lobe { centre, radii } = self.lobes[lobe];
        let outward = centre.truncate().normalize_or_zero();
        let spread = smoothstep(1.0, 9.0, centre.truncate().length());
        let swirl = if view == View::Table {
            Vec2::from_angle(-1.3)
        } else {
            Vec2::X
        };
        let leaves_by = swirl.rotate(outward);
        let wander: [u64; 3] = rng.random();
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
                at + gnarl * 0.36 * smoothstep(0.1, 0.5, along),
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
    fn colonise(&mut self, count: usize, stock: usize, rng: &mut Rng) {
        let lobe = self.lobes.len() - 1;
        let Lobe { centre, radii } = self.lobes[lobe];
        // Each with its nearest node, and the distance to it.
        let mut attractors: Vec<(Vec3, usize, f32)> = (0..count)
            .map(|_| {
                let point = in_ball(rng);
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
                    + in_ball(rng) * 0.4;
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
