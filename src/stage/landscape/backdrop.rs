//! All that lies behind and below: sky, mountains, lake and floor.

use glam::{Vec2, Vec3, Vec4};

use crate::config::{Config, Patch, Season, View};
use crate::model::Fault;
use crate::stage::gpu::{Canvas, Mesh, Program, Target, shaders};
use crate::stage::paint::{LAMPLIGHT, lap};
use crate::stage::props::{Furniture, MOST_POOLS};
use crate::stage::view::DrawContext;

/// Like house lights, the evening dims for good playing, so that the birds shine against it.
const HUSHED: Vec4 = Vec4::new(0.76, 0.76, 0.86, 1.0);
/// As the blossom takes flight, the sky is brighter than at any other time.
const RADIANT: Vec4 = Vec4::new(1.1, 1.08, 1.14, 1.0);
/// What is left of the hushed evening while a finale gathers.
const NIGHTFALL: Vec4 = Vec4::new(0.52, 0.55, 0.7, 1.0);
/// The uniform that holds the first pool of light, as in `ground.glsl`.
const FIRST_POOL: usize = 16;
/// The shaders' noise repeats after this many cells, which the clouds cross in `CLOUD_LAP_S`.
const NOISE_CELLS: f32 = 256.0;
const CLOUD_LAP_S: f32 = 200_000.0;

pub struct Backdrop {
    sky: Option<Program>,
    floor: Program,
    hush: Program,
    turning: Program,
    square: Mesh,
    paved: [Vec2; 2],
    terrace_edge_m: f32,
    pools: Vec<Vec4>,
    scale: f32,
    seed: f32,
}

impl Backdrop {
    pub fn new(config: &Config, furniture: &Furniture) -> Result<Self, Fault> {
        let (sky, floor) = match config.picture.view {
            View::Wall => (Some(Program::new(&shaders::SKY)?), &shaders::TERRACE),
            View::Table => (None, &shaders::DISC),
        };
        Ok(Self {
            sky,
            floor: Program::new(floor)?,
            hush: Program::new(&shaders::HUSH)?,
            turning: Program::new(&shaders::TURNING)?,
            square: Mesh::square(),
            paved: furniture.paved,
            terrace_edge_m: furniture.terrace_edge_m(),
            pools: furniture.pools.clone(),
            scale: config.tree.scale,
            seed: (config.tree.seed % 128) as f32,
        })
    }

    /// Paints it, darkened by the shadows that are already on the target.
    pub fn draw(&self, context: &DrawContext, target: &Target) {
        let edge = context.camera.project(Vec3::Y * self.terrace_edge_m).y;
        let skyline = self.sky.as_ref().map_or(0, |_| edge as u32);
        let uniforms = self.uniforms(context);
        if let Some(sky) = &self.sky {
            sky.draw(&target.within(0..skyline), &self.square, &uniforms, &[]);
        }
        let below = target.within(skyline..target.size.y);
        self.floor.draw(&below, &self.square, &uniforms, &[]);
    }

    /// Lays the cached backdrop on the target, as dim as the playing has made the evening.
    pub fn draw_dimmed(
        &self,
        [present, coming]: [&Canvas; 2],
        context: &DrawContext,
        target: &Target,
    ) {
        let effects = context.effects;
        let dimmer =
            Vec4::ONE.lerp(HUSHED, effects.hush) * Vec4::ONE.lerp(NIGHTFALL, effects.nightfall);
        let uniforms = [dimmer
            .lerp(RADIANT, effects.radiance * context.glow())
            .truncate()
            .extend(context.year.blend())];
        match context.year.turned > 0.0 {
            true => (self.turning).draw(
                target,
                &self.square,
                &uniforms,
                &[present.image, coming.image],
            ),
            false => (self.hush).draw(target, &self.square, &uniforms, &[present.image]),
        }
    }

    fn uniforms(&self, context: &DrawContext) -> [Vec4; FIRST_POOL + MOST_POOLS] {
        let DrawContext {
            camera,
            light,
            time,
            ..
        } = *context;
        let edge = match camera.view {
            View::Wall => self.terrace_edge_m,
            View::Table => camera.disc_radius_m(),
        };
        let Season { sky, ground, .. } = Season::of(context.year.present);
        let patch = |patch: Patch| patch.colour.0.extend(patch.share);
        let mut uniforms = [Vec4::ZERO; FIRST_POOL + MOST_POOLS];
        uniforms[..FIRST_POOL].copy_from_slice(&[
            (camera.size, camera.origin).into(),
            Vec4::new(camera.focal, -camera.eye.y, camera.eye.z, self.scale),
            light.zenith.extend(light.night),
            light.high.extend(light.sun_aside),
            light
                .low
                .extend(lap(time, CLOUD_LAP_S, 0.0).1 * NOISE_CELLS),
            light.horizon.extend(self.seed),
            light.sun.extend(edge),
            light.shade.extend(0.0),
            LAMPLIGHT.extend(sky.lake),
            (self.paved[0], self.paved[1]).into(),
            Vec4::new(
                sky.moon.aside,
                sky.moon.height,
                sky.moon.size,
                sky.moon.fullness,
            ),
            sky.moon.colour.0.extend(sky.sun),
            (sky.aurora.colour.0 * sky.aurora.share).extend(sky.haze),
            ground.bed.0.extend(sky.snow),
            patch(ground.cover),
            patch(ground.litter),
        ]);
        uniforms[FIRST_POOL..][..self.pools.len()].copy_from_slice(&self.pools);
        uniforms
    }
}
