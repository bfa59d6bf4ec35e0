//! A k-d tree, built afresh for each look, whose leaves and nodes are each one vector wide.

use glam::Vec4;

use super::sorting::{WIDTH, bounds, sort};
use crate::flock::thread_pool::Joiner;

/// The boxes round a node's branches, by axis. A missing branch's box is inside out.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Node {
    pub low: [[f32; WIDTH]; 3],
    pub high: [[f32; WIDTH]; 3],
}

impl Node {
    const EMPTY: Self = Self {
        low: [[f32::MAX; WIDTH]; 3],
        high: [[f32::MIN; WIDTH]; 3],
    };

    fn of(boxes: impl Iterator<Item = (Vec4, Vec4)>) -> Self {
        let mut node = Self::EMPTY;
        for (branch, (low, high)) in boxes.take(WIDTH).enumerate() {
            for axis in 0..3 {
                node.low[axis][branch] = low[axis];
                node.high[axis][branch] = high[axis];
            }
        }
        node
    }

    fn bounds(&self) -> (Vec4, Vec4) {
        let corner = |sides: &[[f32; WIDTH]; 3], branch: usize| {
            Vec4::new(sides[0][branch], sides[1][branch], sides[2][branch], 0.0)
        };
        (0..WIDTH).fold((Vec4::MAX, Vec4::MIN), |(low, high), branch| {
            (
                low.min(corner(&self.low, branch)),
                high.max(corner(&self.high, branch)),
            )
        })
    }
}

pub struct KdTree {
    /// The birds' positions. After `build`, each run of `WIDTH` is a leaf.
    pub points: Vec<Vec4>,
    scratch: Vec<Vec4>,
    /// The nodes, from the leaves up. Branch `b` of node `n` is `n * WIDTH + b` in the tier below.
    pub tiers: Vec<Vec<Node>>,
}

impl KdTree {
    pub fn new(max_birds: usize) -> Self {
        let mut tiers = Vec::new();
        let mut below = max_birds.div_ceil(WIDTH);
        while below > 1 {
            below = below.div_ceil(WIDTH);
            tiers.push(Vec::with_capacity(below));
        }
        Self {
            points: Vec::with_capacity(max_birds),
            scratch: Vec::with_capacity(max_birds),
            tiers,
        }
    }

    pub fn leaves(&self) -> usize {
        self.points.len().div_ceil(WIDTH)
    }

    pub fn leaf(&self, leaf: usize) -> &[Vec4] {
        let rest = &self.points[leaf * WIDTH..];
        &rest[..rest.len().min(WIDTH)]
    }

    pub fn build(&mut self, joiner: Joiner) {
        self.scratch.resize(self.points.len(), Vec4::ZERO);
        sort(&mut self.points, &mut self.scratch, joiner);
        let Some((lowest, higher)) = self.tiers.split_first_mut() else {
            return;
        };
        lowest.resize(self.points.len().div_ceil(WIDTH * WIDTH), Node::EMPTY);
        joiner.for_each(lowest, &|index, node| {
            let leaves = self.points[index * WIDTH * WIDTH..].chunks(WIDTH);
            *node = Node::of(leaves.map(bounds));
        });
        let mut below = &*lowest;
        for tier in higher {
            tier.clear();
            let node = |branches: &[Node]| Node::of(branches.iter().map(Node::bounds));
            tier.extend(below.chunks(WIDTH).map(node));
            below = tier;
        }
    }
}
