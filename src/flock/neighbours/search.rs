//! The search for one leaf's nearest neighbours, with a bird in each lane of a vector.
//!
//! It is compiled for each width of vector, which only holds if all of it is inlined.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::kd_tree::{Fork, KdTree};
use super::sorting::WIDTH;

/// Starlings attend to this many others, however far away they are.
pub const NEAREST: usize = 7;
/// No search opens more leaves than this, however the birds lie.
const MOST_LEAVES: usize = 64;
/// Enough for 200,000 birds, with all branches of each tier waiting.
const MOST_WAITING: usize = 64;
/// A candidate's ticket rides in these low bits of its squared distance, so that a minimum and
/// a maximum sort both at once, with no branch.
const TICKET_BITS: u32 = (MOST_LEAVES * WIDTH - 1) as u32;
/// A branch is opened only if it reaches within this part of some bird's seventh distance.
/// A leaf's birds lie close together, so most of what one would miss is opened for another.
const REACH: f32 = 0.513;
/// Neighbours this near cannot be bettered, which ends the search among coincident birds.
const TOUCHING_M2: f32 = 1e-8;
const NOBODY: f32 = f32::MAX;

pub struct Search<'a, S: Simd> {
    simd: S,
    tree: &'a KdTree,
    birds: [f32x8<S>; 3],
    /// Squared distances with their tickets, nearest first.
    best: [f32x8<S>; NEAREST],
    opened: [u32; MOST_LEAVES],
    opened_count: usize,
    /// Forks yet to be looked into: tier and number.
    waiting: [(u32, u32); MOST_WAITING],
    waiting_count: usize,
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
            waiting: [(0, 0); MOST_WAITING],
            waiting_count: 0,
        }
    }

    #[inline(always)]
    pub fn around(&mut self, leaf: usize) {
        let own = self.tree.leaf(leaf);
        let mut lanes = [[0.0; WIDTH]; 3];
        for lane in 0..WIDTH {
            let spot = own[lane.min(own.len() - 1)];
            (lanes[0][lane], lanes[1][lane], lanes[2][lane]) = (spot.x, spot.y, spot.z);
        }
        self.birds = [
            self.load(&lanes[0]),
            self.load(&lanes[1]),
            self.load(&lanes[2]),
        ];
        (self.best, self.opened_count) = ([self.splat(NOBODY); NEAREST], 0);
        self.open::<true>(leaf);

        // Climb from the leaf, looking into the branches beside the way, nearest kin first.
        let (mut own_branch, mut reach) = (leaf, self.reach());
        for tier in 0..self.tree.tiers.len() {
            let others = !(1 << (own_branch % WIDTH));
            own_branch /= WIDTH;
            let (mut fork, mut branches) = ((tier as u32, own_branch as u32), others);
            loop {
                self.explore(fork, branches, &reach);
                let Some(last) = self.waiting_count.checked_sub(1) else {
                    break;
                };
                (fork, branches, self.waiting_count) =
                    (self.waiting[last % MOST_WAITING], !0, last);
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

    /// Looks into those of a fork's `branches`, a bit for each, that lie within `reach`.
    #[inline(always)]
    fn explore(
        &mut self,
        (tier, number): (u32, u32),
        mut branches: u64,
        [low, high]: &[[f32; 3]; 2],
    ) {
        let fork = &self.tree.tiers[tier as usize][number as usize];
        for axis in 0..3 {
            let overlap = self.load(&fork.low[axis]).simd_le(high[axis])
                & self.load(&fork.high[axis]).simd_ge(low[axis]);
            branches &= overlap.to_bitmask();
        }
        while branches != 0 && self.opened_count < MOST_LEAVES {
            let branch = branches.trailing_zeros() as usize % WIDTH;
            branches &= branches - 1;
            let (below, is_reached) =
                (number as usize * WIDTH + branch, self.reaches(fork, branch));
            if tier > 0 {
                self.waiting[self.waiting_count % MOST_WAITING] = (tier - 1, below as u32);
                self.waiting_count += usize::from(is_reached);
            } else if is_reached {
                self.open::<false>(below);
            }
        }
    }

    /// Whether any one of the birds reaches the branch.
    #[inline(always)]
    fn reaches(&self, fork: &Fork, branch: usize) -> bool {
        let mut gap_squared = self.splat(TOUCHING_M2);
        for (axis, &birds) in self.birds.iter().enumerate() {
            let gap = birds
                .max(fork.low[axis][branch])
                .min(fork.high[axis][branch])
                - birds;
            gap_squared += gap * gap;
        }
        (gap_squared * (1.0 / (REACH * REACH)))
            .simd_lt(self.best[NEAREST - 1])
            .any_true()
    }

    /// Offers every bird of `leaf` to every lane. In its `OWN` leaf, a bird passes over itself.
    #[inline(always)]
    fn open<const OWN: bool>(&mut self, leaf: usize) {
        let mut ticket = u32x8::splat(self.simd, (self.opened_count * WIDTH) as u32);
        self.opened[self.opened_count % MOST_LEAVES] = leaf as u32;
        self.opened_count += 1;

        let ([x, y, z], mut best) = (self.birds, self.best);
        for spot in self.tree.leaf(leaf) {
            let spot: &[f32; 4] = spot.as_ref();
            let (dx, dy, dz) = (x - spot[0], y - spot[1], z - spot[2]);
            let mut offer =
                f32x8::from_bits(((dx * dx + dy * dy + dz * dz).to_bits() & !TICKET_BITS) | ticket);
            if OWN {
                let lanes = u32x8::load_array(self.simd, [0, 1, 2, 3, 4, 5, 6, 7]);
                offer = lanes.simd_eq(ticket).select(self.splat(NOBODY), offer);
            }
            for kept in &mut best {
                // Floats that are not negative sort as their bits do, and whole numbers sort faster.
                let (one, other) = (kept.bitcast::<i32x8<S>>(), offer.bitcast::<i32x8<S>>());
                (*kept, offer) = (one.min(other).bitcast(), one.max(other).bitcast());
            }
            ticket += u32x8::splat(self.simd, 1);
        }
        self.best = best;
    }

    /// The squared distance from each lane's bird to its neighbour of this rank.
    #[inline(always)]
    pub fn distances_squared(&self, rank: usize) -> f32x8<S> {
        f32x8::from_bits(self.best[rank].to_bits() & !TICKET_BITS)
    }

    /// That neighbour's place in the tree.
    #[inline(always)]
    pub fn place(&self, rank: usize, lane: usize) -> usize {
        let ticket = (self.best[rank][lane].to_bits() & TICKET_BITS) as usize;
        self.opened[ticket / WIDTH] as usize * WIDTH + ticket % WIDTH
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
