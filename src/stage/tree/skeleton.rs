//! The grown tree, at a scale of 1, and the ways through it.

use glam::Vec3;

use super::crown::Lobe;

#[derive(Clone, Copy)]
pub struct Node {
    pub at: Vec3,
    pub radius: f32,
    pub parent: Option<usize>,
    /// The lobe that it serves.
    pub lobe: usize,
}

pub struct Skeleton {
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    pub lobes: Vec<Lobe>,
    /// Each from the trunk outwards: points, with their radius.
    pub roots: Vec<Vec<(Vec3, f32)>>,
}

impl Skeleton {
    /// The nodes from the ground up to `tip`.
    pub fn path_to(&self, tip: usize) -> Vec<Node> {
        let down = std::iter::successors(Some(self.nodes[tip]), |node| {
            node.parent.map(|at| self.nodes[at])
        });
        let mut path: Vec<_> = down.collect();
        path.reverse();
        path
    }

    /// The wood as unbroken lengths: each follows the thickest child, from a fork to a tip.
    pub fn limbs(&self) -> Vec<Vec<(Vec3, f32)>> {
        let mut heir: Vec<Option<usize>> = vec![None; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent
                && heir[parent].is_none_or(|rival| self.nodes[rival].radius < node.radius)
            {
                heir[parent] = Some(index);
            }
        }
        let begins =
            |(index, node): &(usize, &Node)| node.parent.is_none_or(|at| heir[at] != Some(*index));
        let limb = |(first, node): (usize, &Node)| {
            let fork = node
                .parent
                .map(|parent| (self.nodes[parent].at, node.radius));
            let rest = std::iter::successors(Some(first), |index| heir[*index]);
            fork.into_iter()
                .chain(rest.map(|at| (self.nodes[at].at, self.nodes[at].radius)))
                .collect()
        };
        self.nodes
            .iter()
            .enumerate()
            .filter(begins)
            .map(limb)
            .collect()
    }
}
