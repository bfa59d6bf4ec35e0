//! The fine lines that some birds leave: their real paths.

use glam::Vec3;

use crate::flock::BirdView;
use crate::model::{Micros, STEP_SECONDS, STEPS_PER_SECOND};
use crate::stage::quality::MOST_TRAILS;

const POINTS: usize = 17;
const STEPS_APART: i64 = 4;
const APART: Micros = Micros::of_step(STEPS_APART);

#[derive(Clone)]
pub struct Trail {
    bird: u64,
    /// Newest first.
    points: [Vec3; POINTS],
    length: usize,
    last_seen: Micros,
    /// A quality level draws only the trails below some rank.
    pub rank: usize,
}

impl Trail {
    /// The number of points, with the bird itself as the first.
    pub fn knots(&self) -> usize {
        self.length + 1
    }

    /// A point behind the bird at `head`, and its freshness: 1 at the bird, 0 at the far end.
    pub fn knot(&self, index: usize, head: Vec3, now: Micros) -> (Vec3, f32) {
        let since = ((now - self.last_seen).0 as f32 / APART.0 as f32).clamp(0.0, 1.0);
        match index.checked_sub(1) {
            None => (head, 1.0),
            Some(kept) => (
                self.points[kept],
                (1.0 - (kept as f32 + since) / (POINTS - 1) as f32).max(0.0),
            ),
        }
    }
}

/// In order of their birds' ids.
#[derive(Clone, Default)]
pub struct Trails(Vec<Trail>);

impl Trails {
    pub fn of(&self, bird: u64) -> Option<&Trail> {
        self.find(bird).ok().map(|index| &self.0[index])
    }

    fn find(&self, bird: u64) -> Result<usize, usize> {
        self.0.binary_search_by_key(&bird, |trail| trail.bird)
    }

    pub fn step(&mut self, time: Micros, birds: &[BirdView], deserves: impl Fn(u64) -> bool) {
        let step = (time.seconds() * STEPS_PER_SECOND as f64).round() as i64;
        if step % STEPS_APART != 0 {
            return;
        }
        let mut taken = [false; MOST_TRAILS];
        self.0.iter().for_each(|trail| taken[trail.rank] = true);
        let mut free = (0..MOST_TRAILS).filter(|rank| !taken[*rank]);
        for bird in birds {
            let index = match self.find(bird.id) {
                Ok(index) if deserves(bird.id) => index,
                Err(index) if deserves(bird.id) => {
                    let Some(rank) = free.next() else { continue };
                    let points = [bird.position; POINTS];
                    self.0.insert(
                        index,
                        Trail {
                            bird: bird.id,
                            points,
                            length: 0,
                            last_seen: time,
                            rank,
                        },
                    );
                    index
                }
                _ => continue,
            };
            let trail = &mut self.0[index];
            trail.points.rotate_right(1);
            // Two steps behind, where no interpolated frame can have the bird short of it.
            trail.points[0] = bird.position - bird.velocity * 2.0 * STEP_SECONDS;
            (trail.length, trail.last_seen) = ((trail.length + 1).min(POINTS), time);
        }
        self.0.retain(|trail| trail.last_seen == time);
    }
}
