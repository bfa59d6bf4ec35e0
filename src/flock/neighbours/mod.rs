//! Each bird's seven nearest neighbours, of any species, and their pull on it.
//!
//! One k-d tree serves all Aviaries. It splits by count, so it is as quick for a knot of birds
//! as for a scattering, and it is searched for a whole leaf of birds at once.

mod kd_tree;
mod search;
mod sorting;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{Vec3, Vec3A, Vec4};

use super::thread_pool::Joiner;
use kd_tree::KdTree;
pub use search::NEAREST;
use search::Search;
use sorting::WIDTH;

/// About the metres a second away from a neighbour at half a bird's personal space.
const SEPARATION_MPS: f32 = 0.5;
/// Keeps separation finite as two birds meet, as a part of the personal space squared.
const SOFT_CORE: f32 = 0.05;
/// The part of the difference from its neighbours' velocity that a bird tries to make up.
const ALIGNMENT: f32 = 0.8;
/// A bird's speed towards its neighbours, for each metre from their middle.
const COHESION_PER_S: f32 = 0.6;
/// The limit on the neighbours' pull, so that the bird's own errand comes first.
const MOST_PULL_MPS: f32 = 0.9;
/// Leaves that are searched as one piece of work.
const BATCH_LEAVES: usize = 16;
const BATCH_BIRDS: usize = BATCH_LEAVES * WIDTH;

type BirdBatch = [Vec3A; BATCH_BIRDS];

/// Birds are added in one order and searched in another. Going between the two misses the cache,
/// so it is done in short loops of its own, where the misses overlap.
pub struct Neighbours {
    /// The widest vectors that this processor has. All widths give the same result.
    level: Level,
    tree: KdTree,
    /// Velocities, and indices into the tree, in the order in which the birds were added.
    added_velocities: Vec<Vec3A>,
    places_in_tree: Vec<u32>,
    /// Velocities and pulls, in the tree's order.
    velocities: Vec<BirdBatch>,
    pulls: Vec<BirdBatch>,
}

impl Neighbours {
    pub fn new(max_birds: usize) -> Self {
        let batches = max_birds.div_ceil(BATCH_BIRDS);
        Self {
            level: Level::new(),
            tree: KdTree::new(max_birds),
            added_velocities: Vec::with_capacity(max_birds),
            places_in_tree: Vec::with_capacity(max_birds),
            velocities: Vec::with_capacity(batches),
            pulls: Vec::with_capacity(batches),
        }
    }

    pub fn clear(&mut self) {
        self.tree.points.clear();
        self.added_velocities.clear();
    }

    pub fn len(&self) -> usize {
        self.tree.points.len()
    }

    pub fn add(&mut self, position: Vec3, velocity: Vec3) {
        self.tree.points.push(position.extend(self.len() as f32));
        self.added_velocities.push(velocity.into());
    }

    /// Finds the neighbours of every bird that was added.
    pub fn look(&mut self, joiner: Joiner, personal_space_m: f32) {
        self.tree.build(joiner);
        let batches = self.len().div_ceil(BATCH_BIRDS);
        self.places_in_tree.resize(self.len(), 0);
        self.velocities.resize(batches, [Vec3A::ZERO; BATCH_BIRDS]);
        self.pulls.resize(batches, [Vec3A::ZERO; BATCH_BIRDS]);

        let tree = &self.tree;
        let note_places = || {
            for (place, &point) in tree.points.iter().enumerate() {
                self.places_in_tree[number(point)] = place as u32;
            }
        };
        let fetch_velocities = |batch: usize, velocities: &mut BirdBatch| {
            let points = &tree.points[batch * BATCH_BIRDS..];
            for (velocity, &point) in velocities.iter_mut().zip(points) {
                *velocity = self.added_velocities[number(point)];
            }
        };
        joiner.join(note_places, || {
            joiner.for_each(&mut self.velocities, &fetch_velocities)
        });

        let birds = SortedBirds {
            tree,
            velocities: self.velocities.as_flattened(),
            personal_space_m,
        };
        joiner.for_each(&mut self.pulls, &|batch, pulls: &mut BirdBatch| {
            dispatch!(self.level, simd => birds.pull_on_batch(simd, batch, pulls));
        });
    }

    /// The change of velocity that their neighbours ask of the birds added from `first` on.
    pub fn pulls<const BIRDS: usize>(&self, first: usize) -> [Vec3A; BIRDS] {
        let mut pulls = [Vec3A::ZERO; BIRDS];
        let places = self.places_in_tree.iter().skip(first);
        for (pull, &place) in pulls.iter_mut().zip(places) {
            *pull = self.pulls.as_flattened()[place as usize];
        }
        pulls
    }
}

#[cfg(any(test, feature = "bench"))]
impl Neighbours {
    /// Each bird's position at the last look, and the positions of the neighbours found for it.
    pub fn found(&self) -> Vec<(Vec3, Vec<Vec3>)> {
        let mut found = Vec::new();
        let (tree, ranks) = (&self.tree, NEAREST.min(self.len().saturating_sub(1)));
        dispatch!(self.level, simd => {
            let mut search = Search::new(simd, tree);
            for leaf in 0..tree.leaves() {
                search.around(leaf);
                for (lane, point) in tree.leaf(leaf).iter().enumerate() {
                    let other = |rank| tree.points[search.place(rank, lane)].truncate();
                    found.push((point.truncate(), (0..ranks).map(other).collect()));
                }
            }
        });
        found
    }
}

/// The order in which a bird was added, which its point holds after the position.
fn number(point: Vec4) -> usize {
    point.w as u32 as usize
}

/// The birds in the tree's order.
struct SortedBirds<'a> {
    tree: &'a KdTree,
    velocities: &'a [Vec3A],
    personal_space_m: f32,
}

impl SortedBirds<'_> {
    #[inline(always)]
    fn pull_on_batch<S: Simd>(&self, simd: S, batch: usize, pulls: &mut BirdBatch) {
        let mut search = Search::new(simd, self.tree);
        let leaves = batch * BATCH_LEAVES..self.tree.leaves();
        for (leaf, pulls) in leaves.zip(pulls.chunks_exact_mut(WIDTH)) {
            search.around(leaf);
            // A constant lets the loops unroll.
            match self.tree.points.len() - 1 {
                NEAREST.. => self.pull_on_leaf(&search, leaf, NEAREST, pulls),
                others => self.pull_on_leaf(&search, leaf, others, pulls),
            }
        }
        for pull in pulls {
            *pull *= MOST_PULL_MPS / pull.length().max(MOST_PULL_MPS);
        }
    }

    /// Separation, alignment and cohesion. Birds on the very same spot do not push each other.
    #[inline(always)]
    fn pull_on_leaf<S: Simd>(
        &self,
        search: &Search<S>,
        leaf: usize,
        ranks: usize,
        pulls: &mut [Vec3A],
    ) {
        let (space_m, each) = (self.personal_space_m, (ranks.max(1) as f32).recip());
        // For each metre to a neighbour: cohesion draws the bird there, and separation away.
        let mut draws = [[0.0; WIDTH]; NEAREST];
        for (rank, draws) in draws[..ranks].iter_mut().enumerate() {
            let crowding =
                (search.distances_squared(rank) * (space_m * space_m).recip() + SOFT_CORE).recip()
                    - 1.0;
            (crowding.max(0.0) * (-SEPARATION_MPS / space_m) + each * COHESION_PER_S)
                .store_array(draws);
        }
        let points = &self.tree.points[..];
        let velocities = &self.velocities[..points.len()];
        for ((lane, &point), pull) in self
            .tree
            .leaf(leaf)
            .iter()
            .enumerate()
            .take(WIDTH)
            .zip(pulls)
        {
            let (mut drawn, mut along) = (
                Vec4::ZERO,
                velocities[leaf * WIDTH + lane] * -(ranks as f32),
            );
            for (rank, draws) in draws[..ranks].iter().enumerate() {
                let other = search.place(rank, lane);
                drawn += (points[other] - point) * draws[lane];
                along += velocities[other];
            }
            *pull = Vec3A::from_vec4(drawn) + along * (each * ALIGNMENT);
        }
    }
}

#[cfg(test)]
mod tests;
