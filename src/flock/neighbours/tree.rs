//! A k-d tree with full leaves, grown afresh for each look.

use glam::{Vec3A, Vec4};

use crate::flock::crew::Hands;

/// One bird for each lane of a vector.
pub const LEAF_BIRDS: usize = 8;
/// A smaller branch is not worth handing to another thread.
const BIRDS_WORTH_SHARING: usize = 512;

/// The box round a branch's birds. Nodes are stored parent first, so a branch of `leaves`
/// leaves is a run of `2 * leaves - 1` nodes.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub low: [f32; 3],
    pub first_leaf: u32,
    pub high: [f32; 3],
    pub leaves: u32,
}

impl Node {
    pub fn span(&self) -> usize {
        2 * self.leaves as usize - 1
    }
}

pub struct Tree {
    /// After `grow`, each run of `LEAF_BIRDS` is a leaf.
    pub spots: Vec<Vec4>,
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn new(max_birds: usize) -> Self {
        Self {
            spots: Vec::with_capacity(max_birds),
            nodes: Vec::with_capacity(2 * max_birds.div_ceil(LEAF_BIRDS)),
        }
    }

    pub fn leaves(&self) -> usize {
        self.spots.len().div_ceil(LEAF_BIRDS)
    }

    pub fn leaf(&self, leaf: usize) -> &[Vec4] {
        let rest = &self.spots[leaf * LEAF_BIRDS..];
        &rest[..rest.len().min(LEAF_BIRDS)]
    }

    pub fn grow(&mut self, hands: Hands) {
        let nodes = (2 * self.leaves()).saturating_sub(1);
        self.nodes.resize(nodes, Node::default());
        branch(&mut self.spots, &mut self.nodes, 0, hands);
    }
}

/// Boxes `spots`, and halves them across the box's longest side until they fit in a leaf.
fn branch(spots: &mut [Vec4], nodes: &mut [Node], first_leaf: usize, hands: Hands) {
    let Some((node, below)) = nodes.split_first_mut() else {
        return;
    };
    let widen = |(low, high): (Vec4, Vec4), &spot: &Vec4| (low.min(spot), high.max(spot));
    let (low, high) = spots.iter().fold((Vec4::MAX, Vec4::MIN), widen);
    let leaves = spots.len().div_ceil(LEAF_BIRDS);
    *node = Node {
        low: low.truncate().into(),
        first_leaf: first_leaf as u32,
        high: high.truncate().into(),
        leaves: leaves as u32,
    };
    if leaves == 1 {
        return;
    }

    let size = Vec3A::from(high - low);
    let half = leaves / 2;
    let cut = half * LEAF_BIRDS;
    if size.x >= size.y.max(size.z) {
        split::<0>(spots, cut, low.x);
    } else if size.y >= size.z {
        split::<1>(spots, cut, low.y);
    } else {
        split::<2>(spots, cut, low.z);
    }
    let hands = hands.only_if(spots.len() > BIRDS_WORTH_SHARING);
    let (lower, upper) = spots.split_at_mut(cut);
    let (lower_nodes, upper_nodes) = below.split_at_mut(2 * half - 1);
    hands.both(
        || branch(lower, lower_nodes, first_leaf, hands),
        || branch(upper, upper_nodes, first_leaf + half, hands),
    );
}

/// Moves the `cut` spots that are lowest along `AXIS` to the front.
fn split<const AXIS: usize>(spots: &mut [Vec4], cut: usize, lowest: f32) {
    // Floats that are not negative sort as their bits do.
    spots.select_nth_unstable_by_key(cut, |spot| (spot[AXIS] - lowest).to_bits());
}
