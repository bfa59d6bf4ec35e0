//! The search for one leaf's nearest neighbours, with a bird in each lane of a vector.

use wide::f32x8;

use super::kd_tree::{Fork, KdTree, WIDTH};

/// Starlings attend to this many others, however far away they are.
pub const NEAREST: usize = 7;
/// No search opens more leaves than this, however the birds lie.
const MOST_LEAVES: usize = 64;
/// A candidate's ticket rides in these low bits of its squared distance, so that a minimum and
/// a maximum sort both at once, with no branch.
const TICKET_BITS: u32 = (MOST_LEAVES * WIDTH - 1) as u32;
/// A branch is opened only if it reaches within this part of some bird's seventh distance.
/// A leaf's birds lie close together, so most of what one would miss is opened for another.
const REACH: f32 = 0.5;
/// Neighbours this near cannot be bettered, which ends the search among coincident birds.
const TOUCHING_M2: f32 = 1e-8;
const NOBODY: f32x8 = f32x8::splat(f32::MAX);

pub struct Nearest<'a> {
    tree: &'a KdTree,
    birds: [f32x8; 3],
    /// Squared distances with their tickets, nearest first.
    best: [f32x8; NEAREST],
    opened: [u32; MOST_LEAVES],
    opened_count: usize,
}

impl<'a> Nearest<'a> {
    pub fn to_leaf(tree: &'a KdTree, leaf: usize) -> Self {
        let own = tree.leaf(leaf);
        let lanes = |axis: usize| std::array::from_fn(|lane| own[lane.min(own.len() - 1)][axis]);
        let mut search = Self {
            tree,
            birds: [0, 1, 2].map(|axis| f32x8::from_array(lanes(axis))),
            best: [NOBODY; NEAREST],
            opened: [0; MOST_LEAVES],
            opened_count: 0,
        };
        search.open::<true>(leaf);

        // Climb from the leaf, looking into the branches beside the way, nearest kin first.
        let mut own_branch = leaf;
        for tier in 0..tree.tiers.len() {
            let others = !(1 << (own_branch % WIDTH));
            own_branch /= WIDTH;
            search.explore(tier, own_branch, others, &search.reach());
        }
        search
    }

    /// One box round all that any of the birds still reaches: its low and high sides, by axis.
    fn reach(&self) -> [(f32, f32); 3] {
        let reach = self.best[NEAREST - 1].sqrt() * REACH;
        let sides = |at: f32x8| {
            (
                (at - reach).fast_reduce_min(),
                (at + reach).fast_reduce_max(),
            )
        };
        self.birds.map(sides)
    }

    /// Looks into those of a fork's `branches`, a bit for each, that lie within `reach`.
    fn explore(&mut self, tier: usize, index: usize, branches: u32, reach: &[(f32, f32); 3]) {
        let fork = &self.tree.tiers[tier][index];
        let overlap = |axis: usize| {
            let (low, high) = reach[axis];
            fork.low[axis].simd_le(high) & fork.high[axis].simd_ge(low)
        };
        let mut branches = branches & (overlap(0) & overlap(1) & overlap(2)).to_bitmask();
        while branches != 0 && self.opened_count < MOST_LEAVES {
            let branch = branches.trailing_zeros() as usize;
            branches &= branches - 1;
            if !self.reaches(fork, branch) {
                continue;
            }
            match tier.checked_sub(1) {
                Some(below) => self.explore(below, index * WIDTH + branch, !0, reach),
                None => self.open::<false>(index * WIDTH + branch),
            }
        }
    }

    /// Whether any one of the birds reaches the branch.
    fn reaches(&self, fork: &Fork, branch: usize) -> bool {
        let mut gap_squared = f32x8::splat(TOUCHING_M2);
        for axis in 0..3 {
            let low = f32x8::splat(fork.low[axis].as_array()[branch]);
            let high = f32x8::splat(fork.high[axis].as_array()[branch]);
            let gap = self.birds[axis].fast_max(low).fast_min(high) - self.birds[axis];
            gap_squared += gap * gap;
        }
        let needed = gap_squared * f32x8::splat(1.0 / (REACH * REACH));
        needed.simd_lt(self.best[NEAREST - 1]).any()
    }

    /// Offers every bird of `leaf` to every lane. In its `OWN` leaf, a bird passes over itself.
    fn open<const OWN: bool>(&mut self, leaf: usize) {
        let bits = |bits: u32| f32x8::splat(f32::from_bits(bits));
        let first_ticket = self.opened_count * WIDTH;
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
                let lanes = f32x8::from_array(std::array::from_fn(|lane| lane as f32));
                offer = lanes.simd_eq(index as f32).select(NOBODY, offer);
            }
            for kept in &mut best {
                (*kept, offer) = (kept.fast_min(offer), kept.fast_max(offer));
            }
        }
        self.best = best;
    }

    /// The neighbours of the leaf's bird in `lane`: each one's place in the tree, and its
    /// squared distance.
    pub fn of(&self, lane: usize) -> impl ExactSizeIterator<Item = (usize, f32)> {
        let found = NEAREST.min(self.tree.spots.len() - 1);
        self.best[..found].iter().map(move |best| {
            let bits = best.as_array()[lane].to_bits();
            let ticket = (bits & TICKET_BITS) as usize;
            let leaf = self.opened[ticket / WIDTH] as usize;
            let place = leaf * WIDTH + ticket % WIDTH;
            (place, f32::from_bits(bits & !TICKET_BITS))
        })
    }
}
