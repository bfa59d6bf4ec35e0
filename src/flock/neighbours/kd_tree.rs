//! A k-d tree, grown afresh for each look, whose leaves and forks are each one vector wide.

use glam::{Vec3A, Vec4};
use wide::f32x8;

use crate::flock::crew::Hands;

/// The birds in a leaf, and the branches at a fork.
pub const WIDTH: usize = 8;
/// A smaller branch is not worth handing to another thread.
const BIRDS_WORTH_SHARING: usize = 1024;

/// The boxes round a fork's branches, by axis. A missing branch's box is inside out.
#[derive(Clone, Copy)]
pub struct Fork {
    pub low: [f32x8; 3],
    pub high: [f32x8; 3],
}

impl Fork {
    const BARE: Self = Self {
        low: [f32x8::splat(f32::MAX); 3],
        high: [f32x8::splat(f32::MIN); 3],
    };

    fn of(boxes: impl Iterator<Item = (Vec4, Vec4)>) -> Self {
        let mut fork = Self::BARE;
        for (branch, (low, high)) in boxes.take(WIDTH).enumerate() {
            for axis in 0..3 {
                fork.low[axis].as_mut_array()[branch] = low[axis];
                fork.high[axis].as_mut_array()[branch] = high[axis];
            }
        }
        fork
    }

    fn bounds(&self) -> (Vec4, Vec4) {
        let low = Vec3A::from(self.low.map(f32x8::fast_reduce_min));
        let high = Vec3A::from(self.high.map(f32x8::fast_reduce_max));
        (low.extend(0.0), high.extend(0.0))
    }
}

pub struct KdTree {
    /// After `grow`, each run of `WIDTH` is a leaf.
    pub spots: Vec<Vec4>,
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

    pub fn grow(&mut self, hands: Hands) {
        sort(&mut self.spots, hands);
        let Some((lowest, higher)) = self.tiers.split_first_mut() else {
            return;
        };
        lowest.resize(self.spots.len().div_ceil(WIDTH * WIDTH), Fork::BARE);
        hands.each(lowest, &|index, fork| {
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

fn bounds(spots: &[Vec4]) -> (Vec4, Vec4) {
    let widen = |(low, high): (Vec4, Vec4), &spot: &Vec4| (low.min(spot), high.max(spot));
    spots.iter().fold((Vec4::MAX, Vec4::MIN), widen)
}

/// Cuts `spots` across their longest side, again and again, until each part fits in a leaf.
/// Cuts fall at powers of two, so that no leaf or fork straddles one.
fn sort(spots: &mut [Vec4], hands: Hands) {
    if spots.len() <= WIDTH {
        return;
    }
    let (low, high) = bounds(spots);
    let size = high - low;
    let cut = spots.len().next_power_of_two() / 2;
    if size.x >= size.y.max(size.z) {
        split::<0>(spots, cut, low.x);
    } else if size.y >= size.z {
        split::<1>(spots, cut, low.y);
    } else {
        split::<2>(spots, cut, low.z);
    }
    let hands = hands.only_if(spots.len() > BIRDS_WORTH_SHARING);
    let (lower, upper) = spots.split_at_mut(cut);
    hands.both(|| sort(lower, hands), || sort(upper, hands));
}

/// Moves the `cut` spots that are lowest along `AXIS` to the front.
fn split<const AXIS: usize>(spots: &mut [Vec4], cut: usize, lowest: f32) {
    // Floats that are not negative sort as their bits do.
    spots.select_nth_unstable_by_key(cut, |spot| (spot[AXIS] - lowest).to_bits());
}
