//! The peer: plain boids on kiddo's seven nearest neighbours, which looks round as often as we do.

use std::num::NonZero;

use glam::Vec3;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use crate::flock::Flock;
use crate::flock::flight::STEPS_PER_LOOK;
use crate::flock::neighbours::NEAREST;
use crate::model::STEP_SECONDS;

/// The neighbours to ask for: one extra, since a bird finds itself first.
const WITH_ITSELF: NonZero<usize> = NonZero::new(NEAREST + 1).unwrap();

pub struct Boids {
    positions: Vec<[f32; 3]>,
    velocities: Vec<Vec3>,
    pushes: Vec<Vec3>,
    steps: i64,
}

impl Boids {
    pub fn like(flock: &Flock) -> Self {
        Self {
            positions: flock.birds().map(|bird| bird.position.into()).collect(),
            velocities: flock.birds().map(|bird| bird.velocity).collect(),
            pushes: vec![Vec3::ZERO; flock.len()],
            steps: 0,
        }
    }

    pub fn step(&mut self) {
        if self.steps % STEPS_PER_LOOK == 0 {
            self.look();
        }
        self.fly();
        self.steps += 1;
    }

    fn look(&mut self) {
        let tree = tree_of(&self.positions);
        for (bird, push) in self.pushes.iter_mut().enumerate() {
            let position = &self.positions[bird];
            let query = tree.query(position);
            let nearest = query.nearest_n::<SquaredEuclidean<f32>>(WITH_ITSELF);
            let (mut apart, mut towards, mut along) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
            for other in &nearest.execute()[1..] {
                let index = other.item as usize;
                let offset = Vec3::from(self.positions[index]) - Vec3::from(*position);
                apart -= offset / (other.distance + 0.01);
                towards += offset;
                along += self.velocities[index] - self.velocities[bird];
            }
            *push = (apart + (towards + along) / NEAREST as f32).clamp_length_max(12.0);
        }
    }

    fn fly(&mut self) {
        let birds = self.positions.iter_mut().zip(&mut self.velocities);
        for ((position, velocity), &push) in birds.zip(&self.pushes) {
            *velocity = (*velocity + push * STEP_SECONDS).clamp_length(3.0, 4.5);
            *position = (Vec3::from(*position) + *velocity * STEP_SECONDS).into();
        }
        std::hint::black_box(&self.positions);
    }
}

fn tree_of(positions: &[[f32; 3]]) -> ImmutableKdTree<f32, 3> {
    ImmutableKdTree::new_from_slice(positions).expect("kiddo takes any finite points")
}

/// The part of the true seven nearest that is among those `found`.
pub fn recall(found: &[(Vec3, Vec<Vec3>)]) -> f64 {
    let positions: Vec<[f32; 3]> = found.iter().map(|(bird, _)| bird.to_array()).collect();
    let tree = tree_of(&positions);
    let hits = found.iter().zip(&positions).map(|((_, ours), position)| {
        let query = tree.query(position);
        let nearest = query.nearest_n::<SquaredEuclidean<f32>>(WITH_ITSELF);
        let truth = nearest.execute();
        let truth = truth[1..].iter().map(|one| positions[one.item as usize]);
        truth.filter(|&at| ours.contains(&at.into())).count()
    });
    hits.sum::<usize>() as f64 / (NEAREST * found.len()) as f64
}
