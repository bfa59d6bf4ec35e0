//! The birds: instanced, flapping, banking, with halos and trails.

mod bird_frame;
mod cue;
mod great_figure;
mod kind;
mod petal;
pub mod plumage;
pub mod ring_light;
mod tint;
mod trailing;

use glam::Vec4;

use super::gpu::{Image, Instances, Program, QUAD, Target, shaders};
use super::paint::{Brush, Knot};
pub use super::scene::TrailHistory;
use super::view::DrawContext;
use crate::config::{Config, View};
use crate::flock::{BirdView, Dance};
use crate::model::{Fault, MAX_STATIONS, STEP_SECONDS, smoothstep};
use bird_frame::BirdFrame;
use cue::BirdCues;
pub use great_figure::draw_face;
use kind::SpeciesLook;
use petal::Petal;
use plumage::{OUTLINES, Plumage};

/// A bird sinks into the crown over this far behind the trunk, at a tree scale of 1.
const CROWN_DEPTH_M: f32 = 2.0;
/// From above, a bird is before the crown from this height, or with this much limelight from any.
const OVER_THE_CROWN_M: f32 = 11.5;
const LIMELIGHT_OVER_THE_CROWN: f32 = 0.13;

/// How many straight lengths a bending wing has, and a bending tail.
pub const WING_LENGTHS: u32 = 5;
pub const TAIL_LENGTHS: u32 = 9;

/// Which side of the trunk.
#[derive(Clone, Copy)]
pub enum Side {
    Behind,
    Before,
}

pub struct Birds {
    kinds: Vec<SpeciesLook>,
    petal: Petal,
    fine: (Program, Instances),
    /// With flat wings.
    plain: (Program, Instances),
    plumage: Image,
    /// Nearness and index, far to near.
    order: Vec<(f32, u32)>,
    cues: [BirdCues; MAX_STATIONS],
    knots: Vec<Knot>,
    instances: Vec<[Vec4; 4]>,
}

impl Birds {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        Ok(Self {
            kinds: config.species.iter().map(SpeciesLook::of).collect(),
            petal: Petal::new(config),
            fine: (
                Program::new(&shaders::FINE_BIRD)?,
                mesh(WING_LENGTHS, TAIL_LENGTHS),
            ),
            plain: (Program::new(&shaders::BIRD)?, mesh(1, 1)),
            plumage: plumage::image(),
            order: Vec::new(),
            cues: Default::default(),
            knots: Vec::new(),
            instances: Vec::new(),
        })
    }

    pub fn adjust(&mut self, config: &Config) {
        self.kinds = config.species.iter().map(SpeciesLook::of).collect();
    }

    /// Comes before the two calls of `pose`.
    pub fn ready(
        &mut self,
        birds: &[BirdView],
        dances: &[Dance; MAX_STATIONS],
        context: &DrawContext,
    ) {
        self.cues = std::array::from_fn(|station| BirdCues::of(station, &dances[station], context));
        let nearness = |bird: &BirdView| match context.camera.view {
            View::Wall => context.camera.nearness(bird.position),
            View::Table => {
                bird.position.z
                    + OVER_THE_CROWN_M
                        * context.scale
                        * (bird.limelight / LIMELIGHT_OVER_THE_CROWN - 1.0)
            }
        };
        let known = birds
            .iter()
            .zip(0..)
            .filter(|(bird, _)| bird.species <= self.kinds.len());
        self.petal.ready(context);
        self.order.clear();
        self.order
            .extend(known.map(|(bird, index)| (nearness(bird), index)));
        self.order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// Readies the birds on one side of the trunk as `instances`. Halos and trails go to the brush.
    pub fn pose(
        &mut self,
        side: Side,
        birds: &[BirdView],
        blend: f32,
        context: &DrawContext,
        brush: &mut Brush,
    ) {
        // Those that are sinking into the crown are on both sides, and fade from before it.
        let depth_m = CROWN_DEPTH_M * context.scale;
        let from = |least: f32| {
            self.order
                .partition_point(|(nearness, _)| *nearness < least)
        };
        let places = match side {
            Side::Behind => 0..from(0.0),
            Side::Before => from(-depth_m)..self.order.len(),
        };
        self.instances.clear();
        if matches!(side, Side::Before) {
            great_figure::draw_body(brush, context);
        }
        for place in places {
            let (nearness, index) = self.order[place];
            let bird = &birds[index as usize];
            let lag_s = (1.0 - blend) * STEP_SECONDS;
            let cue = bird
                .owner()
                .map(|station| self.cues[station.index()].to(bird));
            let cue = cue.unwrap_or_default();
            let sunk = match side {
                Side::Behind => 1.0,
                Side::Before => smoothstep(-depth_m, 0.0, nearness),
            };
            let Some(kind) = self.kinds.get(bird.species) else {
                let mut instance = self.petal.pose(bird, lag_s, cue, context);
                instance[3].w *= sunk;
                if let Some(trail) = context.trail_history.trails.of(bird.id) {
                    if context.detail.finery && (nearness < 0.0) == matches!(side, Side::Behind) {
                        self.petal.draw_haze(brush, bird, cue, context);
                    }
                    self.petal
                        .draw_trail(brush, &mut self.knots, instance, trail, context);
                }
                self.instances.push(instance);
                continue;
            };
            let sighting = BirdFrame {
                bird,
                lag_s,
                sizing: context
                    .trail_history
                    .densities
                    .sizing(bird, kind.rare, context.scale),
                cue,
            };
            let mut pose = kind.pose(&sighting, context);
            pose.0[3].w *= sunk;
            if let Some(trail) = context.trail_history.trails.of(bird.id) {
                self.draw_wake(&sighting, pose, trail, context, brush);
                self.leave_poses(bird, pose, trail, context);
            }
            self.instances.push(pose.0);
        }
    }

    pub fn instances(&self) -> &[[Vec4; 4]] {
        &self.instances
    }

    /// Whether they are few enough for bending wings.
    pub fn are_fine(&self, context: &DrawContext) -> bool {
        self.order.len() <= context.detail.fine_birds
    }

    pub fn draw(&mut self, context: &DrawContext, target: &Target) {
        let uniforms = OUTLINES
            .map(Plumage::of)
            .map(|plumage| Vec4::new(plumage.tail_length, plumage.streaming, plumage.sweep, 0.0));
        let (program, mesh) = if self.are_fine(context) {
            &mut self.fine
        } else {
            &mut self.plain
        };
        mesh.draw(
            program,
            target,
            &self.instances,
            (&uniforms, &[self.plumage.0]),
        );
    }
}

/// Tail, wings and body, in the order of painting, with so many lengths to a wing and the tail.
fn mesh(wing: u32, tail: u32) -> Instances {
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
    Instances::of(corners, indices)
}
