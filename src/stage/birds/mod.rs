//! The birds: instanced, flapping, banking, with halos and trails.

mod cue;
mod cutouts;
mod kind;
mod livery;
mod plumage;
mod sizing;
mod trails;
mod wakes;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::brush::{Brush, CRISP_PX, Knot, solid};
use super::curves::mix;
use super::gpu::{Buffer, Image, Mesh, Program, QUAD, Target};
use super::raster::Cutout;
use super::shaders;
use super::shot::Shot;
use crate::config::Config;
use crate::flock::{BirdView, Dance};
use crate::model::{Fault, MAX_STATIONS, STEP_SECONDS, smoothstep};
use cue::Cues;
use kind::{Kind, Pose, Sighting};
use plumage::{OUTLINES, Plumage};
use trails::Trail;
pub use wakes::Wakes;

/// A bird sinks into the crown over this far behind the trunk, at a tree scale of 1.
const CROWN_DEPTH_M: f32 = 2.0;
/// A bird in this much limelight is a soloist, and leaves its wing poses behind it.
const SOLO_FROM: f32 = 0.25;
const POSES_APART: usize = 3;
const VEIL_M: f32 = 0.26;

/// Which side of the trunk.
#[derive(Clone, Copy)]
pub enum Side {
    Behind,
    Before,
}

pub struct Birds {
    kinds: Vec<Kind>,
    fine: (Program, Mesh),
    /// With flat wings.
    plain: (Program, Mesh),
    plumage: Image,
    /// Nearness and index, far to near.
    order: Vec<(f32, u32)>,
    cues: [Cues; MAX_STATIONS],
    knots: Vec<Knot>,
    instances: Vec<[Vec4; 4]>,
    buffer: Buffer,
}

impl Birds {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        Ok(Self {
            kinds: config.species.iter().map(Kind::of).collect(),
            fine: (Program::new(&shaders::FINE_BIRD)?, mesh(5, 9)),
            plain: (Program::new(&shaders::BIRD)?, mesh(1, 1)),
            plumage: plumage::image(128).with_mipmaps(),
            order: Vec::new(),
            cues: Default::default(),
            knots: Vec::new(),
            instances: Vec::new(),
            buffer: Buffer::for_vertices(),
        })
    }

    /// Comes before the two calls of `pose`.
    pub fn ready(&mut self, birds: &[BirdView], dances: &[Dance; MAX_STATIONS], shot: &Shot) {
        let camera = &shot.camera;
        self.cues = dances.each_ref().map(|dance| Cues::of(dance, shot));
        let known = birds
            .iter()
            .zip(0..)
            .filter(|(bird, _)| bird.species < self.kinds.len());
        self.order.clear();
        self.order
            .extend(known.map(|(bird, index)| (camera.nearness(bird.position), index)));
        self.order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// Readies the birds on one side of the trunk for `draw` or `cutouts`. Halos and trails go to the brush.
    pub fn pose(
        &mut self,
        side: Side,
        birds: &[BirdView],
        blend: f32,
        shot: &Shot,
        brush: &mut Brush,
    ) {
        // Those that are sinking into the crown are on both sides, and fade from before it.
        let depth_m = CROWN_DEPTH_M * shot.scale;
        let from = |least: f32| {
            self.order
                .partition_point(|(nearness, _)| *nearness < least)
        };
        let places = match side {
            Side::Behind => 0..from(0.0),
            Side::Before => from(-depth_m)..self.order.len(),
        };
        self.instances.clear();
        for place in places {
            let (nearness, index) = self.order[place];
            let bird = &birds[index as usize];
            let kind = &self.kinds[bird.species];
            let sighting = Sighting {
                bird,
                lag_s: (1.0 - blend) * STEP_SECONDS,
                sizing: shot.wakes.densities.sizing(bird, kind.rare, shot.scale),
                cue: bird
                    .owner()
                    .map(|station| self.cues[station.index()].to(bird))
                    .unwrap_or_default(),
            };
            let mut pose = kind.pose(&sighting, shot);
            if let Side::Before = side {
                pose.0[3].w *= smoothstep(-depth_m, 0.0, nearness);
            }
            if let Some(trail) = shot.wakes.trails.of(bird.id) {
                self.draw_wake(&sighting, pose, trail, shot, brush);
                self.leave_poses(bird, pose, trail, shot);
            }
            self.instances.push(pose.0);
        }
    }

    /// Halo and trail. Both cover what is behind them, so that no number of them is whiter than one.
    fn draw_wake(
        &mut self,
        sighting: &Sighting,
        (instance, span_px): Pose,
        trail: &Trail,
        shot: &Shot,
        brush: &mut Brush,
    ) {
        let (bird, head) = (sighting.bird, shot.camera.project(sighting.at()));
        let rank = sighting.sizing.rank;
        let chosen = smoothstep(
            shot.detail.trails,
            0.7 * shot.detail.trails,
            rank * (1.0 - 3.5 * bird.limelight).max(0.0),
        );
        let strength = instance[3].w * trail.strength * bird.regard * chosen * shot.glow();
        if strength == 0.0 {
            return;
        }
        if shot.detail.finery {
            let halo = strength * (0.45 * sighting.sizing.first_few + 0.25 * sighting.cue.wave);
            brush.glow(
                head,
                Vec2::splat(span_px * 0.95),
                solid(trail.colour()) * halo,
            );
        }
        // Broad, faint wakes join up into a band of light, which shows the form between its birds.
        // It is darker than they are, so they stand out before blossom too.
        let veil = strength * smoothstep(0.5, 0.3, rank) * (1.0 - bird.limelight) * bird.regard;
        if shot.detail.finery && veil > 0.0 {
            let radius = VEIL_M * shot.scale * shot.camera.px_per_m(bird.position);
            self.knots.clear();
            self.knots
                .extend(trail.points(2, shot.time).map(|(point, fresh)| Knot {
                    at: shot.camera.project(point.at),
                    radius: radius * (0.4 + 0.6 * fresh),
                    ink: solid(point.colour * 0.7)
                        * (0.5 * veil * fresh * smoothstep(0.87, 0.6, fresh)),
                }));
            brush.ribbon(self.knots.len(), 2.0 * radius, |index| self.knots[index]);
        }
        let width_px = span_px.min(0.04 * shot.camera.size.min_element()) * 0.024;
        let knot = |at: Vec2, colour: Vec3, fresh: f32| Knot {
            at,
            radius: width_px * (0.25 + fresh),
            ink: solid(colour) * (0.8 * fresh * strength),
        };
        self.knots.clear();
        self.knots.push(knot(head, trail.colour(), 1.0));
        let points = trail.points(shot.detail.trail_stride, shot.time);
        self.knots.extend(points.map(|(point, fresh)| {
            // The body rises and falls with each wingbeat.
            let bob = Vec2::Y * (0.04 * span_px * (TAU * point.wing_turns).sin());
            knot(shot.camera.project(point.at) + bob, point.colour, fresh)
        }));
        brush.ribbon(self.knots.len(), CRISP_PX, |index| self.knots[index]);
    }

    /// A soloist's wingbeats hang in the air behind it.
    fn leave_poses(
        &mut self,
        bird: &BirdView,
        ([centre, axes, wings, tint], span_px): Pose,
        trail: &Trail,
        shot: &Shot,
    ) {
        if bird.limelight <= SOLO_FROM {
            return;
        }
        // Seen from ahead or behind, they would pile up.
        let side_on = smoothstep(0.35, 0.85, centre.zw().length() / span_px);
        let strength = side_on * tint.w * smoothstep(SOLO_FROM, 0.8, bird.limelight) * shot.glow();
        let points = trail.points(POSES_APART, shot.time);
        self.instances.extend(points.map(|(point, fresh)| {
            let size = mix(0.6, 1.0, fresh);
            let opacity = 0.55 * strength * fresh * smoothstep(0.98, 0.8, fresh);
            [
                (shot.camera.project(point.at), centre.zw() * size).into(),
                axes * size,
                Vec4::new(TAU * point.wing_turns, wings.y.max(0.6), 0.0, wings.w),
                point
                    .colour
                    .lerp(tint.xyz(), 0.6 * fresh * fresh)
                    .extend(opacity),
            ]
        }));
    }

    pub fn cutouts(&self) -> impl Iterator<Item = Cutout> {
        self.instances.iter().flat_map(cutouts::cut)
    }

    pub fn draw(&mut self, shot: &Shot, target: &Target) {
        let uniforms = OUTLINES
            .map(Plumage::of)
            .map(|plumage| Vec4::new(plumage.tail_length, plumage.streaming, plumage.sweep, 0.0));
        let (program, mesh) = if self.order.len() <= shot.detail.fine_birds {
            &self.fine
        } else {
            &self.plain
        };
        self.buffer.fill(&self.instances);
        program.draw(
            target,
            mesh,
            Some(&self.buffer),
            &uniforms,
            &[self.plumage.0],
        );
    }
}

/// Tail, wings and body, in the order of painting, with so many lengths to a wing and the tail.
fn mesh(wing: u32, tail: u32) -> Mesh {
    let (mut corners, mut indices) = (Vec::new(), Vec::new());
    for (part, side, lengths) in [
        (2.0, 0.0, tail),
        (0.0, 1.0, wing),
        (0.0, -1.0, wing),
        (1.0, 0.0, 1),
    ] {
        let first = corners.len() as u32;
        indices
            .extend((0..lengths).flat_map(|length| QUAD.map(|corner| first + 2 * length + corner)));
        let along = (0..=lengths).map(|length| length as f32 / lengths as f32);
        corners.extend(
            along.flat_map(|along| [0.0, 1.0].map(|across| Vec4::new(along, across, part, side))),
        );
    }
    Mesh::new(&corners, &indices)
}
