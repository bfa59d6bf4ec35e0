//! The search for one leaf's nearest neighbours, with a bird in each lane of a vector.
//!
//! It is compiled for each width of vector, which only holds if all of it is inlined.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::kd_tree::{KdTree, Node};
use super::sorting::WIDTH;

/// Starlings attend to this many others, however far away they are.
pub const NEAREST: usize = 7;
/// No search opens more leaves than this, however the birds lie.
const MOST_LEAVES: usize = 64;
/// The stack holds all branches of each tier of a tree of 200,000 birds.
const STACK_SIZE: usize = 64;
/// A candidate's tag rides in these low bits of its squared distance, so that a minimum and a
/// maximum sort both at once, with no branch.
const TAG_BITS: u32 = (MOST_LEAVES * WIDTH - 1) as u32;
/// A branch is opened only if it reaches within this part of some bird's seventh distance.
/// A leaf's birds lie close together, so most of what one would miss is opened for another.
const REACH: f32 = 0.513;
/// Neighbours this near cannot be bettered, which ends the search among coincident birds.
const TOUCHING_M2: f32 = 1e-8;
const NOBODY: f32 = f32::MAX;

/// Puts each of these pairs of places in order, one after another.
macro_rules! order {
    ($row:ident: $($low:literal $high:literal),+) => {
        $(($row[$low], $row[$high]) = ordered($row[$low], $row[$high]);)+
    };
}

#[inline(always)]
fn ordered<S: Simd>(one: f32x8<S>, other: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    // Floats that are not negative sort as their bits do, and whole numbers sort faster.
    let (one, other) = (one.bitcast::<i32x8<S>>(), other.bitcast::<i32x8<S>>());
    (one.min(other).bitcast(), one.max(other).bitcast())
}

pub struct Search<'a, S: Simd> {
    simd: S,
    tree: &'a KdTree,
    birds: [f32x8<S>; 3],
    /// Squared distances with their tags, nearest first.
    best: [f32x8<S>; NEAREST],
    opened: [u32; MOST_LEAVES],
    opened_count: usize,
    /// Nodes yet to be explored: tier and number.
    stack: [(u32, u32); STACK_SIZE],
    stack_len: usize,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, tree: &'a KdTree) -> Self {
        let nobody = f32x8::splat(simd, NOBODY);
        Self {
            simd,
            tree,
            birds: [nobody; 3],
            best: [nobody; NEAREST],
            opened: [0; MOST_LEAVES],
            opened_count: 0,
            stack: [(0, 0); STACK_SIZE],
            stack_len: 0,
        }
    }

    #[inline(always)]
    pub fn around(&mut self, leaf: usize) {
        let own = self.tree.leaf(leaf);
        let mut lanes = [[0.0; WIDTH]; 3];
        for lane in 0..WIDTH {
            let point = own[lane.min(own.len() - 1)];
            (lanes[0][lane], lanes[1][lane], lanes[2][lane]) = (point.x, point.y, point.z);
        }
        self.birds = [
            self.load(&lanes[0]),
            self.load(&lanes[1]),
            self.load(&lanes[2]),
        ];
        self.opened_count = 0;
        self.open::<true>(leaf);

        // Climb from the leaf, looking into the branches beside the way, nearest kin first.
        let (mut own_branch, mut reach) = (leaf, self.reach());
        for tier in 0..self.tree.tiers.len() {
            let others = !(1 << (own_branch % WIDTH));
            own_branch /= WIDTH;
            let (mut node, mut branches) = ((tier as u32, own_branch as u32), others);
            loop {
                self.explore(node, branches, &reach);
                let Some(last) = self.stack_len.checked_sub(1) else {
                    break;
                };
                (node, branches, self.stack_len) = (self.stack[last % STACK_SIZE], !0, last);
            }
            if tier == 0 {
                reach = self.reach();
            }
        }
    }

    /// One box round all that any of the birds still reaches: its low and high sides, by axis.
    #[inline(always)]
    fn reach(&self) -> [[f32; 3]; 2] {
        let (reach, [x, y, z]) = (self.best[NEAREST - 1].sqrt() * REACH, self.birds);
        [
            [
                (x - reach).reduce_min(),
                (y - reach).reduce_min(),
                (z - reach).reduce_min(),
            ],
            [
                (x + reach).reduce_max(),
                (y + reach).reduce_max(),
                (z + reach).reduce_max(),
            ],
        ]
    }

    /// Looks into those of a node's `branches`, a bit for each, that lie within `reach`.
    #[inline(always)]
    fn explore(
        &mut self,
        (tier, number): (u32, u32),
        mut branches: u64,
        [low, high]: &[[f32; 3]; 2],
    ) {
        let node = &self.tree.tiers[tier as usize][number as usize];
        for axis in 0..3 {
            let overlap = self.load(&node.low[axis]).simd_le(high[axis])
                & self.load(&node.high[axis]).simd_ge(low[axis]);
            branches &= overlap.to_bitmask();
        }
        while branches != 0 && self.opened_count < MOST_LEAVES {
            let branch = branches.trailing_zeros() as usize % WIDTH;
            branches &= branches - 1;
            let (below, is_reached) =
                (number as usize * WIDTH + branch, self.reaches(node, branch));
            if tier > 0 {
                self.stack[self.stack_len % STACK_SIZE] = (tier - 1, below as u32);
                self.stack_len += usize::from(is_reached);
            } else if is_reached {
                self.open::<false>(below);
            }
        }
    }

    /// Whether any one of the birds reaches the branch.
    #[inline(always)]
    fn reaches(&self, node: &Node, branch: usize) -> bool {
        let mut gap_squared = self.splat(TOUCHING_M2);
        for (axis, &birds) in self.birds.iter().enumerate() {
            let [low, high] = [&node.low, &node.high].map(|side| self.splat(side[axis][branch]));
            // Unlike `max` and `min`, this is quick in WebAssembly too.
            let floored = birds.simd_lt(low).select(low, birds);
            let gap = high.simd_lt(floored).select(high, floored) - birds;
            gap_squared += gap * gap;
        }
        (gap_squared * (1.0 / (REACH * REACH)))
            .simd_lt(self.best[NEAREST - 1])
            .any_true()
    }

    /// Offers every bird of `leaf` to every lane. In its `OWN` leaf, a bird passes over itself.
    #[inline(always)]
    fn open<const OWN: bool>(&mut self, leaf: usize) {
        let mut tag = u32x8::splat(self.simd, (self.opened_count * WIDTH) as u32);
        self.opened[self.opened_count % MOST_LEAVES] = leaf as u32;
        self.opened_count += 1;

        let [x, y, z] = self.birds;
        let mut offers = [self.splat(NOBODY); WIDTH];
        for (offer, point) in offers.iter_mut().zip(self.tree.leaf(leaf)) {
            let point: &[f32; 4] = point.as_ref();
            let (dx, dy, dz) = (x - point[0], y - point[1], z - point[2]);
            *offer = f32x8::from_bits(((dx * dx + dy * dy + dz * dz).to_bits() & !TAG_BITS) | tag);
            if OWN {
                let lanes = u32x8::load_array(self.simd, [0, 1, 2, 3, 4, 5, 6, 7]);
                *offer = lanes.simd_eq(tag).select(self.splat(NOBODY), *offer);
            }
            tag += u32x8::splat(self.simd, 1);
        }
        // The shortest sorting network for eight.
        order!(offers: 0 2, 1 3, 4 6, 5 7, 0 4, 1 5, 2 6, 3 7, 0 1, 2 3, 4 5, 6 7, 2 4, 3 5, 1 4, 3 6, 1 2, 3 4, 5 6);
        if OWN {
            return self.best.copy_from_slice(&offers[..NEAREST]);
        }
        // The lesser of a rising and a falling row are the nearest seven, and a bitonic merge sorts them.
        let mut best = self.best;
        for (rank, kept) in best.iter_mut().enumerate() {
            *kept = ordered(*kept, offers[NEAREST - 1 - rank]).0;
        }
        order!(best: 0 4, 1 5, 2 6, 0 2, 3 5, 4 6, 1 2, 3 4, 5 6);
        self.best = best;
    }

    /// The squared distance from each lane's bird to its neighbour of this rank.
    #[inline(always)]
    pub fn distances_squared(&self, rank: usize) -> f32x8<S> {
        f32x8::from_bits(self.best[rank].to_bits() & !TAG_BITS)
    }

    /// The index in the tree of this lane's neighbour of this rank.
    #[inline(always)]
    pub fn place(&self, rank: usize, lane: usize) -> usize {
        let tag = (self.best[rank][lane].to_bits() & TAG_BITS) as usize;
        self.opened[tag / WIDTH] as usize * WIDTH + tag % WIDTH
    }

    #[inline(always)]
    fn load(&self, lanes: &[f32; WIDTH]) -> f32x8<S> {
        f32x8::load_array_ref(self.simd, lanes)
    }

    #[inline(always)]
    fn splat(&self, value: f32) -> f32x8<S> {
        f32x8::splat(self.simd, value)
    }
}
