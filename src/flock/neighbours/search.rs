//! The search for one leaf's nearest neighbours, with a bird in each lane of a vector.

use glam::Vec4;
use wide::f32x8;

use super::NEAREST;
use super::tree::{LEAF_BIRDS, Node, Tree};

/// No search opens more leaves than this, however the birds lie.
const MOST_LEAVES: usize = 64;
/// A candidate's ticket rides in these low bits of its squared distance, so that a minimum and
/// a maximum sort both at once, with no branch.
const TICKET_BITS: u32 = (MOST_LEAVES * LEAF_BIRDS - 1) as u32;
/// A branch is opened only if it reaches within this part of some bird's seventh distance.
/// What lies further is seldom among the seven, and then one of the last.
const REACH: f32 = 0.75;
/// Neighbours this near cannot be bettered, which ends the search among coincident birds.
const TOUCHING_M2: f32 = 1e-8;
const NOBODY: f32x8 = f32x8::splat(f32::MAX);

pub struct Nearest<'a> {
    tree: &'a Tree,
    birds: [f32x8; 3],
    /// Squared distances with their tickets, nearest first.
    best: [f32x8; NEAREST],
    opened: [u32; MOST_LEAVES],
    opened_count: usize,
}

impl<'a> Nearest<'a> {
    pub fn to_leaf(tree: &'a Tree, leaf: usize) -> Self {
        let own = tree.leaf(leaf);
        let lanes = |axis: usize| std::array::from_fn(|lane| own[lane.min(own.len() - 1)][axis]);
        let mut search = Self {
            tree,
            birds: [0, 1, 2].map(|axis| f32x8::new(lanes(axis))),
            best: [NOBODY; NEAREST],
            opened: [0; MOST_LEAVES],
            opened_count: 0,
        };
        search.open::<true>(leaf);

        // The branches not taken on the way down to the leaf hold every other bird.
        let mut passed = [0; u32::BITS as usize];
        let (mut at, mut depth) = (0, 0);
        while tree.nodes[at].leaves > 1 {
            let node = &tree.nodes[at];
            let half = node.leaves as usize / 2;
            let (lower, upper) = (at + 1, at + 2 * half);
            let in_lower = leaf < node.first_leaf as usize + half;
            (at, passed[depth]) = if in_lower {
                (lower, upper)
            } else {
                (upper, lower)
            };
            depth += 1;
        }
        for &branch in passed[..depth].iter().rev() {
            search.explore(branch);
        }
        search
    }

    fn explore(&mut self, branch: usize) {
        let nodes = &self.tree.nodes;
        let (mut at, end) = (branch, branch + nodes[branch].span());
        while at < end && self.opened_count < MOST_LEAVES {
            let node = &nodes[at];
            if !self.reaches(node) {
                at += node.span();
                continue;
            }
            if node.leaves == 1 {
                self.open::<false>(node.first_leaf as usize);
            }
            at += 1;
        }
    }

    fn reaches(&self, node: &Node) -> bool {
        let mut gap_squared = f32x8::splat(TOUCHING_M2);
        for axis in 0..3 {
            let (low, high) = (f32x8::splat(node.low[axis]), f32x8::splat(node.high[axis]));
            let gap = self.birds[axis].fast_max(low).fast_min(high) - self.birds[axis];
            gap_squared += gap * gap;
        }
        let needed = gap_squared * f32x8::splat(1.0 / (REACH * REACH));
        needed.simd_lt(self.best[NEAREST - 1]).any()
    }

    /// Offers every bird of `leaf` to every lane. In its `OWN` leaf, a bird passes over itself.
    fn open<const OWN: bool>(&mut self, leaf: usize) {
        let bits = |bits: u32| f32x8::splat(f32::from_bits(bits));
        let first_ticket = self.opened_count * LEAF_BIRDS;
        self.opened[self.opened_count] = leaf as u32;
        self.opened_count += 1;

        let [x, y, z] = self.birds;
        let mut best = self.best;
        for (index, spot) in self.tree.leaf(leaf).iter().enumerate() {
            let (dx, dy, dz) = (x - spot.x, y - spot.y, z - spot.z);
            let distance_squared = dx * dx + dy * dy + dz * dz;
            let mut offer =
                (distance_squared & bits(!TICKET_BITS)) | bits((first_ticket + index) as u32);
            if OWN {
                let lanes = f32x8::new(std::array::from_fn(|lane| lane as f32));
                offer = lanes.simd_eq(index as f32).select(NOBODY, offer);
            }
            for kept in &mut best {
                (*kept, offer) = (kept.fast_min(offer), kept.fast_max(offer));
            }
        }
        self.best = best;
    }

    /// The neighbours of the leaf's bird in `lane`: the spot of each, and its squared distance.
    pub fn of(&self, lane: usize) -> impl ExactSizeIterator<Item = (Vec4, f32)> {
        let spots = &self.tree.spots;
        let found = NEAREST.min(spots.len() - 1);
        self.best[..found].iter().map(move |best| {
            let bits = best.as_array()[lane].to_bits();
            let ticket = (bits & TICKET_BITS) as usize;
            let leaf = self.opened[ticket / LEAF_BIRDS] as usize;
            let spot = spots[leaf * LEAF_BIRDS + ticket % LEAF_BIRDS];
            (spot, f32::from_bits(bits & !TICKET_BITS))
        })
    }
}
