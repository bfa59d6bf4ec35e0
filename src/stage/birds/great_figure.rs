//! The figure that the finale's birds become. They wheel too widely to draw a leg or a horn, so it
//! also has a body of light, and they take its colours as they pass through that.

use glam::{IVec2, Vec2, Vec3, Vec4};

use crate::config::FigurePart;
use crate::flock::FigurePose;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, CRISP_PX, LUMA, mix, shine, solid};
use crate::stage::view::DrawContext;

/// The side of a cell of the colour map, in the figure's own metres, and how many lie across it.
const CELL_M: f32 = 0.16;
const CELLS: i32 = 176;
const BODY_OPACITY: f32 = 0.76;
/// How soft the body's edge is as it gathers, and once it has.
const SOFTNESS_M: (f32, f32) = (1.2, 0.3);
/// The glow round each of its thick parts reaches this many times as far as the part.
const AURA: f32 = 3.4;
/// With fewer birds than this the body is fainter, for it must not stand without them.
const ENOUGH_BIRDS: f32 = 1500.0;
/// Eyes and mouths are darker than this, and lie over the birds.
const DARK: f32 = 0.2;

#[derive(Default)]
pub struct GreatFigure {
    /// Its colour at each place of the picture, premultiplied by how far inside it that is.
    map: Vec<Vec4>,
    corner: Vec2,
    cell_px: f32,
    pub formed: f32,
}

/// A part as it faces one way, which it does less as the figure turns round.
struct Facing<F> {
    part: &'static FigurePart,
    pixel_of: F,
    share: f32,
}

fn facings(
    pose: FigurePose,
    context: &DrawContext,
) -> impl Iterator<Item = Facing<impl Fn(Vec2) -> Vec2>> {
    let camera = context.camera;
    let ways = [(1.0, 1.0 - pose.turned), (-1.0, pose.turned)]
        .into_iter()
        .filter(|(_, share)| *share > 0.0);
    ways.flat_map(move |(facing, share)| {
        pose.figure().parts.iter().map(move |part| {
            let mover = pose.mover(part, facing);
            Facing {
                part,
                pixel_of: move |point| camera.project(mover(point)),
                share,
            }
        })
    })
}

fn px_per_m(pose: FigurePose, context: &DrawContext) -> f32 {
    context.camera.px_per_m(pose.middle) * pose.size()
}

impl GreatFigure {
    pub fn ready(&mut self, context: &DrawContext) {
        self.formed = context.figure.map_or(0.0, |pose| pose.formed);
        let Some(pose) = context.figure else { return };
        self.cell_px = CELL_M * px_per_m(pose, context);
        self.corner = context.camera.project(pose.middle) - CELLS as f32 / 2.0 * self.cell_px;
        self.map.clear();
        self.map.resize((CELLS * CELLS) as usize, Vec4::ZERO);
        for Facing {
            part,
            pixel_of,
            share,
        } in facings(pose, context)
        {
            for sample in part.samples(7) {
                let middle = (pixel_of(sample.truncate()) - self.corner) / self.cell_px;
                self.stamp(middle, sample.z / CELL_M, solid(part.colour.0), share);
            }
        }
    }

    fn stamp(&mut self, middle: Vec2, radius: f32, ink: Vec4, share: f32) {
        let [least, most] = [-1.0, 1.0].map(|side| {
            (middle + side * (radius + 1.5))
                .as_ivec2()
                .clamp(IVec2::ZERO, IVec2::splat(CELLS - 1))
        });
        for y in least.y..=most.y {
            for x in least.x..=most.x {
                let inside = radius - middle.distance(IVec2::new(x, y).as_vec2() + 0.5);
                let (cell, cover) = (
                    &mut self.map[(y * CELLS + x) as usize],
                    (0.5 + 0.5 * inside).clamp(0.0, 1.0) * share,
                );
                let depth = cell.w.max(cover);
                *cell = cell.lerp(ink * depth, cover).truncate().extend(depth);
            }
        }
    }

    /// Its colour at a pixel, and how far inside it that is, 0..1.
    pub fn at(&self, pixel: Vec2) -> (Vec3, f32) {
        let cell = ((pixel - self.corner) / self.cell_px).as_ivec2();
        let is_on_map = self.formed > 0.0 && cell.min_element() >= 0 && cell.max_element() < CELLS;
        let ink = if is_on_map {
            self.map[(cell.y * CELLS + cell.x) as usize]
        } else {
            Vec4::ZERO
        };
        ((ink.truncate() / ink.w.max(0.01)).min(Vec3::ONE), ink.w)
    }
}

fn presence(pose: FigurePose, context: &DrawContext) -> f32 {
    smoothstep(0.35, 1.0, pose.formed)
        * (context.trail_history.petals as f32 / ENOUGH_BIRDS).min(1.0)
}

/// What lies behind its birds.
pub fn draw_body(brush: &mut Brush, context: &DrawContext) {
    let Some(pose) = context.figure else { return };
    let (metre, shown) = (px_per_m(pose, context), presence(pose, context));
    for Facing {
        part,
        pixel_of,
        share,
    } in facings(pose, context).filter(|_| context.detail.finery)
    {
        for point in part.samples(1).filter(|it| it.z > 0.4) {
            let ink = shine(part.colour.0, 0.2 * shown * share * context.glow());
            brush.glow(
                pixel_of(point.truncate()),
                Vec2::splat(AURA * point.z.sqrt() * metre),
                ink,
            );
        }
    }
    for Facing {
        part,
        pixel_of,
        share,
    } in facings(pose, context)
    {
        let ink =
            solid(part.colour.0 * mix(0.8, 1.0, context.glow())) * BODY_OPACITY * shown * share;
        brush.figure_part(
            part,
            pixel_of,
            metre,
            ink,
            mix(SOFTNESS_M.0, SOFTNESS_M.1, shown) * metre,
        );
    }
}

/// Its eye and its mouth.
pub fn draw_face(brush: &mut Brush, context: &DrawContext) {
    let Some(pose) = context.figure else { return };
    let (metre, shown) = (px_per_m(pose, context), presence(pose, context));
    for Facing {
        part,
        pixel_of,
        share,
    } in facings(pose, context).filter(|it| it.part.colour.0.dot(LUMA) < DARK)
    {
        brush.figure_part(
            part,
            pixel_of,
            metre,
            solid(part.colour.0) * 0.9 * shown * share,
            2.0 * CRISP_PX,
        );
    }
}
