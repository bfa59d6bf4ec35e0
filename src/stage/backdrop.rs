//! All that lies behind and below: too costly to paint each frame, so it is kept, and renewed
//! a stripe at a time as the light drifts.

use glam::{Vec2, Vec3, Vec4};

use super::camera::Camera;
use super::curves::lap;
use super::gpu::{self, Blend, Canvas, Mesh, Program, Recipe};
use super::light::{LAMPLIGHT, Light};
use super::props::{Furniture, MOST_POOLS};
use crate::config::{Config, View};
use crate::model::{Fault, Micros};

/// Like house lights, the evening dims for good playing, so that the birds shine against it.
const HUSHED: Vec4 = Vec4::new(0.76, 0.76, 0.86, 1.0);
const STRIPES: usize = 48;
/// As in `ground.glsl`.
const FIRST_POOL: usize = 10;
/// The shaders' noise repeats after this many cells, which the clouds cross in `CLOUD_LAP_S`.
const NOISE_CELLS: f32 = 256.0;
const CLOUD_LAP_S: f32 = 200_000.0;

pub struct Backdrop {
    sky: Option<Program>,
    floor: Program,
    under_shadows: Program,
    square: Mesh,
    paved: [Vec2; 2],
    terrace_edge_m: f32,
    pools: Vec<Vec4>,
    scale: f32,
    seed: f32,
}

/// The backdrop at one size, with the moment that each stripe shows.
pub struct Cloth {
    canvas: Canvas,
    painted: [Option<Micros>; STRIPES],
}

impl Cloth {
    pub fn new(camera: &Camera) -> Self {
        Self {
            canvas: Canvas::new(camera.size.as_uvec2()),
            painted: [None; STRIPES],
        }
    }
}

impl Backdrop {
    pub fn new(config: &Config, furniture: &Furniture) -> Result<Self, Fault> {
        let fill = include_str!("shaders/fill.glsl");
        let scenery = |body| {
            Program::new(&Recipe {
                source: &[fill, include_str!("shaders/ground.glsl"), body],
                per_vertex: &["corner"],
                per_instance: &[],
                uniforms: FIRST_POOL + MOST_POOLS,
                images: &[],
                blend: Blend::Replace,
            })
        };
        let (sky, floor) = match config.picture.view {
            View::Wall => (
                Some(scenery(include_str!("shaders/sky.glsl"))?),
                scenery(include_str!("shaders/terrace.glsl"))?,
            ),
            View::Table => (None, scenery(include_str!("shaders/disc.glsl"))?),
        };
        let under_shadows = Program::new(&Recipe {
            source: &[fill, include_str!("shaders/cloth.glsl")],
            per_vertex: &["corner"],
            per_instance: &[],
            uniforms: 1,
            images: &["image"],
            blend: Blend::Shadowed,
        })?;
        Ok(Self {
            sky,
            floor,
            under_shadows,
            square: Mesh::square(),
            paved: furniture.paved,
            terrace_edge_m: furniture.terrace_edge_m(),
            pools: furniture.pools.clone(),
            scale: config.tree.scale,
            seed: (config.tree.seed % 128) as f32,
        })
    }

    /// Repaints the stripes that are due. Which moment a stripe shows depends on `time` alone.
    pub fn renew(&self, cloth: &mut Cloth, camera: &Camera, time: Micros, every: Micros) {
        let size = cloth.canvas.size;
        let edge = camera.project(Vec3::Y * self.terrace_edge_m).y;
        let skyline = if self.sky.is_some() {
            (edge as u32).min(size.y)
        } else {
            0
        };
        for (stripe, painted) in cloth.painted.iter_mut().enumerate() {
            let turn = Micros(every.0 * stripe as i64 / STRIPES as i64);
            let due = time - Micros((time - turn).0.rem_euclid(every.0));
            if painted.replace(due) == Some(due) {
                continue;
            }
            let [top, bottom] = [stripe, stripe + 1].map(|at| size.y * at as u32 / STRIPES as u32);
            let split = skyline.clamp(top, bottom);
            let uniforms = self.uniforms(camera, due);
            cloth.canvas.retouch(|| {
                for (program, rows) in [
                    (self.sky.as_ref(), top..split),
                    (Some(&self.floor), split..bottom),
                ] {
                    if let Some(program) = program.filter(|_| !rows.is_empty()) {
                        gpu::clip_rows(size.x, rows);
                        program.draw(&self.square, None, &uniforms, &[]);
                    }
                }
            });
        }
    }

    /// Lays the backdrop on the current target, darkened by the shadows already painted there.
    pub fn draw(&self, cloth: &Cloth, hush: f32) {
        self.under_shadows.draw(
            &self.square,
            None,
            &[Vec4::ONE.lerp(HUSHED, hush)],
            &[cloth.canvas.image],
        );
    }

    fn uniforms(&self, camera: &Camera, time: Micros) -> [Vec4; FIRST_POOL + MOST_POOLS] {
        let light = Light::at(time);
        let edge = match camera.view {
            View::Wall => self.terrace_edge_m,
            View::Table => camera.disc_radius_m(),
        };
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
            LAMPLIGHT.extend(0.0),
            (self.paved[0], self.paved[1]).into(),
        ]);
        uniforms[FIRST_POOL..][..self.pools.len()].copy_from_slice(&self.pools);
        uniforms
    }
}
