//! The world tree: grown once from its seed, painted once for each size of picture, and then
//! only moved and lit.

mod bark;
mod crown;
mod foliage;
mod growth;
mod lanterns;
mod roots;
mod sap;
mod sheet;
mod skeleton;
mod wind;

use glam::{Vec2, Vec3, Vec4};

use super::brush::{Brush, Painter, rgb};
use super::camera::Camera;
use super::gpu::{Blend, Program, Recipe};
use super::light::{BLOSSOM, LAMPLIGHT};
use super::quality::Detail;
use super::shot::Shot;
use crate::config::{Config, TreeSettings, View};
use crate::model::{Fault, smoothstep};
use foliage::Clump;
use sap::Vein;
use sheet::Sheet;
use skeleton::Skeleton;
use wind::Wind;

/// The side of a square of the mesh that the wind moves, at a scale of 1.
const CELL_M: f32 = 0.6;
/// From above, people and birds show through the leaves.
const TABLE_LEAF_OPACITY: f32 = 0.88;

pub struct Tree {
    settings: TreeSettings,
    skeleton: Skeleton,
    clumps: Vec<Clump>,
    hooks: Vec<Vec3>,
    veins: Vec<Vein>,
    program: Program,
}

/// The tree at one size of picture.
pub struct Sheets {
    far_leaves: Sheet,
    wood: Sheet,
    near_leaves: Sheet,
}

impl Tree {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let view = config.picture.view;
        let skeleton = Skeleton::grow(config.tree.seed, view);
        Ok(Self {
            settings: config.tree,
            clumps: foliage::clumps(&skeleton, config.tree.seed, view),
            hooks: lanterns::hooks(&skeleton, view),
            veins: Vein::all(config, &skeleton),
            skeleton,
            program: Program::new(&Recipe {
                source: &[include_str!("../shaders/sheet.glsl")],
                per_vertex: &["corner", "glow"],
                per_instance: &[],
                uniforms: 6,
                images: &["sheet"],
                blend: Blend::Over,
            })?,
        })
    }

    pub fn sheets(&self, painter: &mut Painter, camera: &Camera, detail: &Detail) -> Sheets {
        let scale = self.settings.scale;
        let cell_px = (CELL_M * scale * camera.px_per_m(Vec3::ZERO)).max(12.0);
        let mut sheet = |paint: &dyn Fn(&mut Brush, &Camera)| {
            Sheet::new(painter, camera, detail.tree_sharpness, cell_px, paint)
        };
        let leaves = |brush: &mut Brush, camera: &Camera, in_front: bool| {
            for clump in self
                .clumps
                .iter()
                .filter(|clump| clump.in_front == in_front)
            {
                clump.paint(brush, camera, scale, &self.hooks);
            }
        };
        Sheets {
            far_leaves: sheet(&|brush, camera| {
                bark::paint_far_twigs(brush, &self.skeleton, camera, scale);
                leaves(brush, camera, false);
            }),
            wood: sheet(&|brush, camera| {
                bark::paint(brush, &self.skeleton, camera, &self.settings)
            }),
            near_leaves: sheet(&|brush, camera| leaves(brush, camera, true)),
        }
    }

    /// A place among the leaves, for `share` in 0..1.
    pub fn in_crown(&self, share: f32) -> Vec3 {
        let clump = self.clumps.get((share * self.clumps.len() as f32) as usize);
        clump.map_or(Vec3::ZERO, |clump| clump.centre * self.settings.scale)
    }

    /// The roots that run to the drums.
    pub fn draw_ground(&self, brush: &mut Brush, shot: &Shot) {
        for (station, vein) in self.veins.iter().enumerate() {
            vein.draw_root(brush, shot, station);
        }
    }

    /// Draws the sheets, and leaves what hangs in front of them in the brush.
    pub fn draw(&self, sheets: &mut Sheets, painter: &mut Painter, brush: &mut Brush, shot: &Shot) {
        let (light, wind) = (&shot.light, Wind::new(shot));
        let from_above = shot.camera.view == View::Table;
        let lamps: Vec<(Vec2, Vec3)> = (self.veins.iter().zip(&shot.impressions.players))
            .filter(|(_, player)| player.merit > 0.0)
            .map(|(vein, player)| {
                let at = wind.in_tree(shot.camera.project(vein.crown()));
                (
                    at,
                    vein.colour() * player.merit * player.energy * 0.22 * shot.glow(),
                )
            })
            .collect();
        let (heart, reach_m) = if from_above {
            (Vec2::ZERO, 7.0)
        } else {
            (Vec2::Y * -7.0, 13.0)
        };
        let on_leaves = |pixel: Vec2| {
            let at = wind.in_tree(pixel);
            let near = |(lamp, colour): &(Vec2, Vec3)| {
                *colour * smoothstep(reach_m * 0.45, 0.0, at.distance(*lamp))
            };
            // The blossom spreads outwards from the fork.
            let blossom = (shot.blossom * 1.9 - 0.9 * at.distance(heart) / reach_m).clamp(0.0, 1.0);
            lamps.iter().map(near).sum::<Vec3>().extend(blossom)
        };
        let colours = |haze: f32, sky: Vec3, warmth: Vec3, opacity: f32| {
            let clear = 1.0 - haze;
            [
                shot.camera.size.recip().extend(opacity).extend(0.0),
                light.shade.lerp(light.haze(), haze).extend(0.0),
                (sky * clear).extend(0.0),
                (warmth * clear).extend(0.0),
                rgb(0x66245C)
                    .lerp(light.haze(), 0.15 + 1.6 * haze)
                    .extend(0.0),
                (BLOSSOM * Vec3::new(0.86, 1.2, 0.74) * clear * (0.7 + 0.3 * shot.glow()))
                    .extend(0.0),
            ]
        };
        let opacity = if from_above { TABLE_LEAF_OPACITY } else { 1.0 };
        let far = colours(
            if from_above { 0.1 } else { 0.34 },
            light.leaf * 0.55,
            light.horizon * 0.4,
            opacity,
        );
        sheets.far_leaves.draw(&self.program, &far, |pixel| {
            (wind.stir(pixel, 1.0), on_leaves(pixel))
        });
        let wood = colours(
            0.0,
            light.haze() * 0.42,
            light.rim().lerp(LAMPLIGHT, 0.5) * Vec3::new(1.0, 0.86, 0.8),
            1.0,
        );
        sheets
            .wood
            .draw(&self.program, &wood, |pixel| (wind.bend(pixel), Vec4::ZERO));
        for (station, vein) in self.veins.iter().enumerate() {
            vein.draw_branches(brush, shot, station, &wind);
        }
        lanterns::draw_hollow(brush, shot, self.settings.hollow());
        painter.flush(brush, shot.camera.size);
        let near = colours(
            0.03,
            light.leaf * if from_above { 1.25 } else { 0.85 },
            LAMPLIGHT * Vec3::new(0.8, 0.66, 0.45),
            opacity,
        );
        sheets.near_leaves.draw(&self.program, &near, |pixel| {
            (wind.stir(pixel, 0.0), on_leaves(pixel))
        });
        lanterns::draw(brush, shot, &self.hooks, &wind);
        for (station, vein) in self.veins.iter().enumerate() {
            vein.draw_arrivals(brush, shot, station, &wind);
        }
    }
}
