//! Each bird's seven nearest neighbours, of any species, and their pull on it.
//!
//! One k-d tree serves all Aviaries. It splits by count, so it is as quick for a knot of birds
//! as for a scattering, and it is searched for a whole leaf of birds at once.

mod search;
mod tree;

use glam::{Vec3, Vec3A, Vec4};

use super::crew::Hands;
use search::Nearest;
use tree::{LEAF_BIRDS, Tree};

/// Starlings attend to this many others, however far away they are.
pub const NEAREST: usize = 7;
/// Metres a second away from a neighbour at half a bird's personal space.
const SEPARATION_MPS: f32 = 0.5;
/// The part of the difference from its neighbours' velocity that a bird would make up.
const ALIGNMENT: f32 = 0.35;
/// Metres a second towards its neighbours, for each metre from their middle.
const COHESION_PER_S: f32 = 0.6;
/// However the neighbours pull, the bird's own errand comes first.
const MOST_PULL_MPS: f32 = 0.9;
/// Leaves that are searched as one piece of work.
const BATCH_LEAVES: usize = 16;
const BATCH_BIRDS: usize = BATCH_LEAVES * LEAF_BIRDS;

pub struct Neighbours {
    tree: Tree,
    /// In the order in which the birds were added.
    velocities: Vec<Vec3A>,
    places_in_tree: Vec<u32>,
    /// In the tree's order.
    pulls: Vec<[Vec3A; BATCH_BIRDS]>,
}

impl Neighbours {
    pub fn new(max_birds: usize) -> Self {
        Self {
            tree: Tree::new(max_birds),
            velocities: Vec::with_capacity(max_birds),
            places_in_tree: Vec::with_capacity(max_birds),
            pulls: Vec::with_capacity(max_birds.div_ceil(BATCH_BIRDS)),
        }
    }

    pub fn clear(&mut self) {
        self.tree.spots.clear();
        self.velocities.clear();
    }

    pub fn len(&self) -> usize {
        self.velocities.len()
    }

    pub fn add(&mut self, position: Vec3, velocity: Vec3) {
        self.tree.spots.push(position.extend(self.len() as f32));
        self.velocities.push(velocity.into());
    }

    /// Finds the neighbours of every bird that was added.
    pub fn look(&mut self, hands: Hands, personal_space_m: f32) {
        let birds = self.len();
        self.tree.grow(hands);
        self.places_in_tree.resize(birds, 0);
        let batches = birds.div_ceil(BATCH_BIRDS);
        self.pulls.resize(batches, [Vec3A::ZERO; BATCH_BIRDS]);

        let (tree, velocities) = (&self.tree, &self.velocities[..]);
        let note_places = || {
            for (place, &spot) in tree.spots.iter().enumerate() {
                self.places_in_tree[number(spot)] = place as u32;
            }
        };
        let search_batch = |batch: usize, pulls: &mut [Vec3A; BATCH_BIRDS]| {
            let leaves = batch * BATCH_LEAVES..tree.leaves();
            for (leaf, pulls) in leaves.zip(pulls.chunks_exact_mut(LEAF_BIRDS)) {
                let nearest = Nearest::to_leaf(tree, leaf);
                for (lane, (&spot, pull)) in tree.leaf(leaf).iter().zip(pulls).enumerate() {
                    *pull = pull_of(spot, nearest.of(lane), velocities, personal_space_m);
                }
            }
        };
        hands.both(note_places, || hands.each(&mut self.pulls, &search_batch));
    }

    /// The change of velocity that its neighbours ask of the bird that was added as `number`.
    pub fn pull(&self, number: usize) -> Vec3A {
        self.pulls.as_flattened()[self.places_in_tree[number] as usize]
    }
}

/// A spot is a bird's position, and then the order in which it was added.
fn number(spot: Vec4) -> usize {
    spot.w as u32 as usize
}

/// Separation, alignment and cohesion. Birds on the very same spot do not push each other.
fn pull_of(
    spot: Vec4,
    neighbours: impl ExactSizeIterator<Item = (Vec4, f32)>,
    velocities: &[Vec3A],
    personal_space_m: f32,
) -> Vec3A {
    let count = neighbours.len();
    if count == 0 {
        return Vec3A::ZERO;
    }
    let space_squared = personal_space_m * personal_space_m;
    let (mut apart, mut towards, mut along) = (Vec3A::ZERO, Vec3A::ZERO, Vec3A::ZERO);
    for (other, distance_squared) in neighbours {
        let offset = Vec3A::from(other - spot);
        let crowding = space_squared / (distance_squared + 0.05 * space_squared) - 1.0;
        apart -= offset * crowding.max(0.0);
        towards += offset;
        along += velocities[number(other)];
    }
    let each = (count as f32).recip();
    let pull = apart * (SEPARATION_MPS / personal_space_m)
        + (along * each - velocities[number(spot)]) * ALIGNMENT
        + towards * (each * COHESION_PER_S);
    pull * (MOST_PULL_MPS / pull.length().max(MOST_PULL_MPS))
}
