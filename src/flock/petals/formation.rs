//! Each bird's place in the finale's figure. A bird cannot stop, so it wheels tightly round its place.
//!
//! The places stand in columns from one end to the other, as a murmuration's ribs do. A bird keeps its
//! column as the figure forms and as it turns round, so it never has far to go.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};

use super::choreography::FigurePose;
use crate::config::SkyFigure;
use crate::flock::course::{Course, HEIGHT_RESPONSE};
use crate::flock::flier::Flier;
use crate::flock::flight::{LOOK_SECONDS, tightest_turn};
use crate::model::{SeasonId, smoothstep};

const COLUMNS: usize = 48;
const ROWS: usize = 25;
/// Birds wheel this much wider than they could, which leaves them some turn to steer with.
const LEEWAY: f32 = 1.15;
/// How sharply a bird heads for its circle: the tangent of the angle, for each radius off.
const PULL: f32 = 1.3;

#[derive(Clone, Copy)]
struct Slot {
    part: usize,
    at_rest: Vec2,
    position: Vec3,
    velocity: Vec3,
}

pub struct Formation {
    /// Column by column from tail to head, and upwards in each.
    slots: Vec<Slot>,
    /// What the slots were last placed for: the season, and whether it had turned round.
    placed_for: Option<(SeasonId, bool)>,
}

impl Formation {
    pub fn new() -> Self {
        Self {
            slots: Vec::with_capacity(COLUMNS * ROWS),
            placed_for: None,
        }
    }

    pub fn is_laid_out(&self) -> bool {
        self.placed_for.is_some()
    }

    /// Moves the places on by one look.
    pub fn follow(&mut self, pose: &FigurePose) {
        let is_turned =
            pose.turned > 0.3 && (pose.turned > 0.7 || self.placed_for.is_some_and(|it| it.1));
        let before = self.placed_for.replace((pose.season, is_turned));
        if before.is_none_or(|(season, _)| season != pose.season) {
            self.fill(pose.figure());
        }
        let per_s = f32::from(before == self.placed_for) / LOOK_SECONDS;
        for slot in &mut self.slots {
            let position = pose.mover(
                &pose.figure().parts[slot.part],
                if is_turned { -1.0 } else { 1.0 },
            )(slot.at_rest);
            slot.velocity = (position - std::mem::replace(&mut slot.position, position)) * per_s;
        }
    }

    /// Spreads the slots over the figure. Thin parts get more than their area, or they would be lost.
    fn fill(&mut self, figure: &SkyFigure) {
        const GOLDEN: f32 = 0.618_034;
        let lengths = || {
            figure.parts.iter().enumerate().flat_map(|(index, part)| {
                let samples = part.samples(8);
                samples.clone().zip(samples.skip(1)).map(move |(from, to)| {
                    let weight =
                        (from.z + 0.3) * ((to - from).truncate().length() + (to.z - from.z).abs());
                    (index, from.lerp(to, 0.5), weight)
                })
            })
        };
        let per_weight = (COLUMNS * ROWS) as f32 / lengths().map(|it| it.2).sum::<f32>();
        let mut due = 0.5;
        self.slots.clear();
        for (part, middle, weight) in lengths() {
            due += weight * per_weight;
            for number in self.slots.len()..due as usize {
                let out = ((number as f32 * GOLDEN * GOLDEN * 7.0).fract()).sqrt();
                let at_rest = middle.truncate()
                    + Vec2::from_angle(TAU * GOLDEN * number as f32) * middle.z * out;
                self.slots.push(Slot {
                    part,
                    at_rest,
                    position: Vec3::ZERO,
                    velocity: Vec3::ZERO,
                });
            }
        }
        self.slots
            .sort_unstable_by(|a, b| a.at_rest.x.total_cmp(&b.at_rest.x));
        for column in self.slots.chunks_mut(ROWS) {
            column.sort_unstable_by(|a, b| a.at_rest.y.total_cmp(&b.at_rest.y));
        }
    }

    pub fn course(&self, bird: &Flier, cruise_mps: f32) -> Course {
        let place = |quirk: f32, count: usize| {
            (((0.5 + 0.5 * quirk) * count as f32) as usize).min(count - 1)
        };
        let forward = if self.placed_for.is_some_and(|it| it.1) {
            -1.0
        } else {
            1.0
        };
        let slot = &self.slots[(place(forward * bird.quirks.phase, COLUMNS) * ROWS
            + place(bird.quirks.lane, ROWS))
        .min(self.slots.len() - 1)];
        let (slowest_mps, radius_m) = tightest_turn(cruise_mps);
        let (off, radius_m) = (bird.flight.position - slot.position, LEEWAY * radius_m);
        let (outward, radii_off) = (
            off.truncate().normalize_or(Vec2::X),
            off.truncate().length() / radius_m - 1.0,
        );
        let direction = (outward.perp() - outward * (PULL * radii_off)).normalize();
        let far = smoothstep(0.5, 2.5, radii_off);
        let level = direction * (slowest_mps + far * cruise_mps) + 0.5 * slot.velocity.truncate();
        let own_m = 0.15 * radius_m * bird.quirks.level;
        Course {
            velocity: Vec3A::from(
                level.extend(slot.velocity.z + 1.5 * HEIGHT_RESPONSE * (own_m - off.z)),
            ),
            curve_per_m: (1.0 - far) / (radius_m * (1.0 + radii_off.max(0.0))),
            freedom: 0.0,
            flair: 0.0,
        }
    }
}
