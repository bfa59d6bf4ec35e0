//! A k-d tree, grown afresh for each look, whose leaves and forks are each one vector wide.

use glam::Vec4;

use super::sorting::{WIDTH, bounds, sort};
use crate::flock::thread_pool::Joiner;

/// The boxes round a fork's branches, by axis. A missing branch's box is inside out.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Fork {
    pub low: [[f32; WIDTH]; 3],
    pub high: [[f32; WIDTH]; 3],
}

impl Fork {
    const BARE: Self = Self {
        low: [[f32::MAX; WIDTH]; 3],
        high: [[f32::MIN; WIDTH]; 3],
    };

    fn of(boxes: impl Iterator<Item = (Vec4, Vec4)>) -> Self {
        let mut fork = Self::BARE;
        for (branch, (low, high)) in boxes.take(WIDTH).enumerate() {
            for axis in 0..3 {
                fork.low[axis][branch] = low[axis];
                fork.high[axis][branch] = high[axis];
            }
        }
        fork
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
    /// After `grow`, each run of `WIDTH` is a leaf.
    pub spots: Vec<Vec4>,
    spare: Vec<Vec4>,
    /// From the leaves up. Branch `b` of fork `f` is number `f * WIDTH + b` of the tier below.
    pub tiers: Vec<Vec<Fork>>,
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
            spots: Vec::with_capacity(max_birds),
            spare: Vec::with_capacity(max_birds),
            tiers,
        }
    }

    pub fn leaves(&self) -> usize {
        self.spots.len().div_ceil(WIDTH)
    }

    pub fn leaf(&self, leaf: usize) -> &[Vec4] {
        let rest = &self.spots[leaf * WIDTH..];
        &rest[..rest.len().min(WIDTH)]
    }

    pub fn grow(&mut self, joiner: Joiner) {
        self.spare.resize(self.spots.len(), Vec4::ZERO);
        sort(&mut self.spots, &mut self.spare, joiner);
        let Some((lowest, higher)) = self.tiers.split_first_mut() else {
            return;
        };
        lowest.resize(self.spots.len().div_ceil(WIDTH * WIDTH), Fork::BARE);
        joiner.each(lowest, &|index, fork| {
            let leaves = self.spots[index * WIDTH * WIDTH..].chunks(WIDTH);
            *fork = Fork::of(leaves.map(bounds));
        });
        let mut below = &*lowest;
        for tier in higher {
            tier.clear();
            let fork = |branches: &[Fork]| Fork::of(branches.iter().map(Fork::bounds));
            tier.extend(below.chunks(WIDTH).map(fork));
            below = tier;
        }
    }
}
