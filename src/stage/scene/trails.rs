//! The fine lines that some birds leave: their real paths, in the colour of their drum.

use glam::Vec3;

use super::livery::livery;
use crate::flock::BirdView;
use crate::model::{Micros, STEP_SECONDS, STEPS_PER_SECOND};
use crate::stage::paint::Emblems;

const MOST_TRAILS: usize = 900;
const POINTS: usize = 17;
const STEPS_APART: i64 = 4;
const APART: Micros = Micros::of_step(STEPS_APART);
/// With each point, a trail fades in or out by this much.
const FADING: f32 = 0.12;

#[derive(Clone)]
pub struct Trail {
    bird: u64,
    /// Newest first.
    points: [Point; POINTS],
    length: usize,
    last_seen: Micros,
    pub strength: f32,
}

/// A bird as it was.
#[derive(Clone, Copy)]
pub struct Point {
    pub at: Vec3,
    pub colour: Vec3,
    pub wing_turns: f32,
}

impl Trail {
    pub fn colour(&self) -> Vec3 {
        self.points[0].colour
    }

    /// Every `stride`th point, newest first, with its freshness: 1 at the bird, 0 at the far end.
    /// They are the same points from frame to frame.
    pub fn points(&self, stride: usize, now: Micros) -> impl Iterator<Item = (Point, f32)> {
        let since = ((now - self.last_seen).0 as f32 / APART.0 as f32).clamp(0.0, 1.0);
        let first = (step_of(self.last_seen) / STEPS_APART).rem_euclid(stride as i64) as usize;
        let kept = self.points[..self.length]
            .iter()
            .enumerate()
            .skip(first)
            .step_by(stride);
        kept.map(move |(age, point)| {
            (
                *point,
                (1.0 - (age as f32 + since) / (POINTS - stride) as f32).max(0.0),
            )
        })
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

    pub fn step(
        &mut self,
        time: Micros,
        birds: &[BirdView],
        emblems: &Emblems,
        deserves: impl Fn(&BirdView) -> bool,
    ) {
        if step_of(time) % STEPS_APART != 0 {
            return;
        }
        for bird in birds {
            // Two steps behind, where no interpolated frame can have the bird short of it.
            let back_s = 2.0 * STEP_SECONDS;
            let point = Point {
                at: bird.position - bird.velocity * back_s,
                colour: livery(bird, emblems),
                wing_turns: bird.wing_turns - bird.wingbeat_hz * back_s,
            };
            let index = match self.find(bird.id) {
                Ok(index) => index,
                Err(index) if self.0.len() < MOST_TRAILS && deserves(bird) => {
                    let points = [point; POINTS];
                    self.0.insert(
                        index,
                        Trail {
                            bird: bird.id,
                            points,
                            length: 0,
                            last_seen: time,
                            strength: 0.0,
                        },
                    );
                    index
                }
                Err(_) => continue,
            };
            let trail = &mut self.0[index];
            trail.points.rotate_right(1);
            trail.points[0] = point;
            trail.strength =
                (trail.strength + if deserves(bird) { FADING } else { -FADING }).min(1.0);
            (trail.length, trail.last_seen) = ((trail.length + 1).min(POINTS), time);
        }
        self.0
            .retain(|trail| trail.last_seen == time && trail.strength > 0.0);
    }
}

fn step_of(time: Micros) -> i64 {
    (time.seconds() * STEPS_PER_SECOND as f64).round() as i64
}
