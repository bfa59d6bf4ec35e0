//! The birds: instanced, flapping, banking, with halos and trails.

mod cutouts;
mod kind;
mod plumage;
mod sizing;
mod trails;
mod wakes;

use glam::{Vec2, Vec4};

use super::brush::{Brush, CRISP_PX, Knot, shine};
use super::camera::Camera;
use super::curves::mix;
use super::gpu::{Buffer, Image, Mesh, Program, QUAD, Target};
use super::raster::Cutout;
use super::shaders;
use super::shot::Shot;
use crate::config::Config;
use crate::flock::BirdView;
use crate::model::{Fault, STEP_SECONDS};
use kind::Kind;
use plumage::{OUTLINES, Plumage};
pub use wakes::Wakes;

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
            instances: Vec::new(),
            buffer: Buffer::for_vertices(),
        })
    }

    /// Comes before the two calls of `pose`.
    pub fn sort(&mut self, birds: &[BirdView], camera: &Camera) {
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
        let (behind, before) = self
            .order
            .split_at(self.order.partition_point(|(nearness, _)| *nearness < 0.0));
        let order = match side {
            Side::Behind => behind,
            Side::Before => before,
        };
        self.instances.clear();
        for bird in order.iter().map(|(_, index)| &birds[*index as usize]) {
            let kind = &self.kinds[bird.species];
            let lag_s = (1.0 - blend) * STEP_SECONDS;
            let at = bird.position - bird.velocity * lag_s;
            let sizing = shot.wakes.densest.sizing(bird.id, kind.rare, shot.scale);
            let (instance, span_px) = kind.pose(bird, at, bird.age_s - lag_s, sizing, shot);
            let opacity = instance[3].w * sizing.prominence.sqrt();
            if shot.detail.finery && sizing.prominence > 0.0 {
                let strength = 0.26 * opacity * shot.glow() * mix(0.45, 1.5, sizing.first_few);
                brush.glow(
                    shot.camera.project(at),
                    Vec2::splat(span_px * 0.95),
                    shine(kind.colour, strength),
                );
            }
            if let Some(trail) = shot
                .wakes
                .trails
                .of(bird.id)
                .filter(|trail| trail.rank < shot.detail.trails)
            {
                brush.ribbon(trail.knots(), CRISP_PX, |index| {
                    let (point, fresh) = trail.knot(index, at, shot.time);
                    let ink = shine(
                        kind.colour,
                        0.6 * fresh * fresh.sqrt() * opacity * shot.glow(),
                    );
                    Knot {
                        at: shot.camera.project(point),
                        radius: span_px * 0.017 * (0.3 + fresh),
                        ink,
                    }
                });
            }
            self.instances.push(instance);
        }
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
