//! The world tree: grown once from its seed, painted once for each size of picture, and then
//! only moved and lit.

mod bark;
mod crown;
mod foliage;
mod fruit;
mod growth;
mod lanterns;
mod roots;
mod sap;
mod sheet;
mod skeleton;
mod wind;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::gpu::{Pacer, Painter, Target};
use super::paint::{Brush, LAMPLIGHT, mix};
use super::view::{Camera, DrawContext};
use crate::config::{Config, Season, SeasonCrown, TreeSettings, View};
use crate::model::{Act, Fault, Seasons, smoothstep};
use foliage::Clump;
use sap::Vein;
use sheet::Sheet;
pub use sheet::Surface;
use skeleton::{Node, Skeleton};
pub use wind::Wind;

/// The side of a square of the mesh that the wind moves, at a scale of 1.
const CELL_M: f32 = 0.6;
/// From above, people and birds show through the leaves.
const TABLE_LEAF_OPACITY: f32 = 0.88;

pub struct Tree {
    settings: TreeSettings,
    view: View,
    skeleton: Skeleton,
    clumps: Vec<Clump>,
    hooks: Vec<Vec3>,
    veins: Vec<Vein>,
}

/// The tree at one size of picture.
pub struct Sheets {
    far_leaves: Sheet,
    wood: Sheet,
    near_leaves: Sheet,
}

impl Tree {
    pub fn new(config: &Config) -> Self {
        let view = config.picture.view;
        let skeleton = Skeleton::grow(config.tree.seed, view);
        Self {
            settings: config.tree,
            view,
            clumps: foliage::clumps(&skeleton, config.tree.seed, view),
            hooks: lanterns::hooks(&skeleton, view),
            veins: Vein::all(config, &skeleton),
            skeleton,
        }
    }

    pub async fn sheets(
        self: &Arc<Self>,
        painter: &mut Painter,
        camera: Camera,
        has_wind: bool,
        pacer: &Pacer,
    ) -> Result<Sheets, Fault> {
        let cell_px = (CELL_M * self.settings.scale * camera.px_per_m(Vec3::ZERO)).max(12.0);
        let mut sheet = async |paint: fn(&Self, &mut Brush, &Camera)| {
            let tree = Arc::clone(self);
            let paint = move |brush: &mut Brush, camera: &Camera| paint(&tree, brush, camera);
            Sheet::new(painter, camera, (has_wind, cell_px), paint, pacer).await
        };
        Ok(Sheets {
            far_leaves: sheet(|tree, brush, camera| {
                bark::paint_far_twigs(brush, &tree.skeleton, camera, tree.settings.scale);
                tree.paint_leaves(brush, camera, false);
            })
            .await?,
            wood: sheet(|tree, brush, camera| {
                bark::paint(brush, &tree.skeleton, camera, &tree.settings)
            })
            .await?,
            near_leaves: sheet(|tree, brush, camera| tree.paint_leaves(brush, camera, true))
                .await?,
        })
    }

    fn paint_leaves(&self, brush: &mut Brush, camera: &Camera, in_front: bool) {
        for clump in self.clumps.iter().filter(|it| it.in_front == in_front) {
            clump.paint(brush, camera, self.settings.scale, &self.hooks);
        }
    }

    /// Whether most of the boughs have no leaves.
    pub fn is_bare(context: &DrawContext) -> bool {
        context.bareness() >= 0.5
            || (crown_number(context, |it| it.bare) >= 0.5 && context.blossom < 0.8)
    }

    /// A place among the leaves, for `share` in 0..1.
    pub fn in_crown(&self, share: f32) -> Vec3 {
        let clump = self.clumps.get((share * self.clumps.len() as f32) as usize);
        clump.map_or(Vec3::ZERO, |clump| clump.centre * self.settings.scale)
    }

    /// So many places on the boughs, each as far as it can be from those before it in the picture.
    pub fn perches(&self, count: usize) -> Vec<Vec3> {
        let seen = |at: Vec3| match self.view {
            View::Wall => Vec2::new(at.x, at.z),
            View::Table => at.truncate(),
        };
        let is_bough = |it: &&Node| it.radius < 0.2 && it.at.z > 5.5 && seen(it.at).length() > 2.2;
        let boughs = self.skeleton.nodes.iter().filter(is_bough);
        // A bare bough shows a bird best, so room there counts for more.
        let worth = |at: Vec3| {
            let clumps = self
                .clumps
                .iter()
                .map(|it| seen(it.centre).distance(seen(at)));
            1.0 + smoothstep(0.5, 1.4, clumps.fold(f32::MAX, f32::min))
        };
        let mut free: Vec<_> = boughs
            .map(|it| (it.at + Vec3::Z * it.radius, worth(it.at), 3.0_f32))
            .collect();
        let take = |_| {
            let (perch, ..) = *free
                .iter()
                .max_by(|a, b| (a.1 * a.2).total_cmp(&(b.1 * b.2)))?;
            for (at, _, room) in &mut free {
                *room = room.min(seen(*at).distance(seen(perch)));
            }
            Some(perch * self.settings.scale)
        };
        (0..count).filter_map(take).collect()
    }

    /// The roots that run to the drums.
    pub fn draw_ground(&self, brush: &mut Brush, context: &DrawContext) {
        for (station, vein) in self.veins.iter().enumerate() {
            vein.draw_root(brush, context, station);
        }
    }

    /// The far leaves, and the wood before them.
    pub fn draw_wood(&self, (sheets, mut surface): (&mut Sheets, Surface), context: &DrawContext) {
        let (light, wind) = (&context.light, Wind::new(context));
        let haze = if context.camera.view == View::Table {
            0.1
        } else {
            0.34
        };
        let far = colours(context, haze, light.leaf * 0.55, light.horizon * 0.4, true);
        let on_leaves = self.light_on_leaves(context, &wind);
        sheets.far_leaves.draw(&mut surface, far, |pixel| {
            (wind.stir(pixel, 1.0), on_leaves(pixel))
        });
        let warmth = light.rim().lerp(LAMPLIGHT, 0.5) * Vec3::new(1.0, 0.86, 0.8);
        let on_top =
            (light.haze() * 0.42).lerp(light.leaf * 0.8, context.seasonal(|it| it.sky.snow));
        let wood = colours(context, 0.0, on_top, warmth, false);
        sheets
            .wood
            .draw(&mut surface, wood, |pixel| (wind.bend(pixel), Vec4::ZERO));
    }

    /// The lights in the wood.
    pub fn draw_sap(&self, brush: &mut Brush, context: &DrawContext) {
        let wind = Wind::new(context);
        for (station, vein) in self.veins.iter().enumerate() {
            vein.draw_branches(brush, context, station, &wind);
        }
        lanterns::draw_hollow(brush, context, self.settings.hollow());
    }

    pub fn draw_near_leaves(
        &self,
        (sheets, mut surface): (&mut Sheets, Surface),
        context: &DrawContext,
    ) {
        let wind = Wind::new(context);
        let sky = context.light.leaf
            * if context.camera.view == View::Table {
                1.25
            } else {
                0.85
            };
        let warmth = LAMPLIGHT * Vec3::new(0.8, 0.66, 0.45);
        let near = colours(context, 0.03, sky, warmth, true);
        let on_leaves = self.light_on_leaves(context, &wind);
        sheets.near_leaves.draw(&mut surface, near, |pixel| {
            (wind.stir(pixel, 0.0), on_leaves(pixel))
        });
    }

    /// What hangs in the tree: lanterns, and fruit.
    pub fn draw_lanterns(&self, brush: &mut Brush, context: &DrawContext) {
        let wind = Wind::new(context);
        let on_leaves = self.light_on_leaves(context, &wind);
        fruit::draw(brush, context, &self.clumps, &wind, |pixel| {
            on_leaves(pixel).w
        });
        lanterns::draw(brush, context, &self.hooks, &wind);
    }

    /// The lights before the leaves, which follow the beat and the strokes.
    pub fn draw_lights(&self, brush: &mut Brush, context: &DrawContext) {
        let wind = Wind::new(context);
        lanterns::draw_flames(brush, context, &self.hooks, &wind);
        for (station, vein) in self.veins.iter().enumerate() {
            vein.draw_arrivals(brush, context, station, &wind);
        }
    }

    /// The tree at rest, in one flat colour for its near leaves and another for the rest.
    pub fn draw_silhouette(
        &self,
        sheets: &mut Sheets,
        [rest, near]: [Vec3; 2],
        context: &DrawContext,
        target: &Target,
    ) {
        let leaves = (leaf_opacity(context), f32::from(Self::is_bare(context)));
        for (sheet, colour, (opacity, flown)) in [
            (&mut sheets.far_leaves, rest, leaves),
            (&mut sheets.wood, rest, (1.0, 0.0)),
            (&mut sheets.near_leaves, near, leaves),
        ] {
            let flat = colour.extend(opacity);
            let uniforms = [
                flat,
                Vec4::ZERO,
                Vec4::ZERO,
                flat,
                Vec4::ZERO,
                Vec4::X * flown,
            ];
            sheet.draw(&mut Surface::Gl(target), uniforms, |pixel| {
                (pixel, Vec4::ZERO)
            });
        }
    }

    /// For each pixel, the players' light on the leaves there, and how far the blossom has come.
    fn light_on_leaves(&self, context: &DrawContext, wind: &Wind) -> impl Fn(Vec2) -> Vec4 {
        let lamps: Vec<(Vec2, Vec3)> = (self.veins.iter().zip(&context.effects.players))
            .filter(|(_, player)| player.merit > 0.0)
            .map(|(vein, player)| {
                let at = wind.in_tree(context.camera.project(vein.crown()));
                (
                    at,
                    vein.colour() * player.merit * player.energy * 0.22 * context.glow(),
                )
            })
            .collect();
        // Where the front stands as the first flowers open, and as the last do.
        let (heart, reach_m, [first, last]) = match context.camera.view {
            View::Table => (Vec2::ZERO, 7.0, [0.86, 1.3]),
            View::Wall => (Vec2::Y * -7.0, 13.0, [0.5, 1.28]),
        };
        let front = mix(first, last, context.blossom) * smoothstep(0.0, 0.03, context.blossom)
            + 0.5 * smoothstep(0.9, 1.0, context.blossom);
        move |pixel| {
            let at = wind.in_tree(pixel);
            let near = |(lamp, colour): &(Vec2, Vec3)| {
                *colour * smoothstep(reach_m * 0.45, 0.0, at.distance(*lamp))
            };
            // The blossom spreads outwards from the fork.
            let blossom = (front - 0.9 * at.distance(heart) / reach_m).clamp(0.0, 1.0);
            lamps.iter().map(near).sum::<Vec3>().extend(blossom)
        }
    }
}

fn leaf_opacity(context: &DrawContext) -> f32 {
    match context.camera.view {
        View::Wall => 1.0,
        View::Table => TABLE_LEAF_OPACITY,
    }
}

/// The crown of each season, with its share. The leaves that come back from a finale are all the next one's.
fn crowns(context: &DrawContext) -> impl Iterator<Item = (&'static SeasonCrown, f32)> {
    let is_settling =
        context.finale.is_some_and(|it| it.act == Act::Settling) && context.year.turned > 0.0;
    let year = if is_settling {
        Seasons::only(context.year.coming)
    } else {
        context.year
    };
    year.showing()
        .map(|(id, share)| (&Season::of(id).crown, share))
}

fn crown_number(context: &DrawContext, number: fn(&SeasonCrown) -> f32) -> f32 {
    crowns(context)
        .map(|(crown, share)| number(crown) * share)
        .sum()
}

/// The uniforms of `sheet.glsl`, for a layer behind so much `haze`.
fn colours(
    context: &DrawContext,
    haze: f32,
    sky: Vec3,
    warmth: Vec3,
    is_leaves: bool,
) -> [Vec4; 6] {
    let (light, clear) = (&context.light, 1.0 - haze);
    let [in_shade, petal, in_light]: [Vec3; 3] = std::array::from_fn(|part| {
        crowns(context)
            .map(|(crown, share)| crown.blossom[part].0 * share)
            .sum()
    });
    // The table's floor is itself dark.
    let in_shade = in_shade.lerp(
        petal,
        if context.camera.view == View::Table {
            0.55
        } else {
            0.0
        },
    );
    let (opacity, leaves) = match is_leaves {
        true => (
            leaf_opacity(context),
            Vec3::new(
                context.bareness(),
                crown_number(context, |it| it.bare),
                crown_number(context, |it| it.turns),
            ),
        ),
        false => (1.0, Vec3::ZERO),
    };
    [
        light.shade.lerp(light.haze(), haze),
        sky * clear,
        warmth * clear,
        in_shade.lerp(light.haze(), 0.15 + 1.6 * haze),
        in_light * clear * (0.7 + (0.3 + 0.3 * context.effects.nightfall) * context.glow()),
        leaves,
    ]
    .map(|colour| colour.extend(opacity))
}
