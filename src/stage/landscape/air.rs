//! The small things that keep the picture alive: stars, glints on the lake, and falling
//! petals. Each is a function of time alone.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::config::View;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, lap, mix, quirk, rgb, shine, solid, swing};
use crate::stage::tree::Tree;
use crate::stage::view::{Camera, DrawContext, SKY_UNIT};

const STARS_PER_SQUARE_UNIT: f32 = 420.0;
const MOST_STARS: f32 = 1200.0;
const METEOR_EVERY_S: f32 = 37.0;

const PETAL_FALL_S: f32 = 11.0;

/// The wall's sky, in pixels.
struct SkyArea {
    /// The middle of the terrace's far edge.
    edge: Vec2,
    unit: f32,
    /// The part that has stars, from the top left.
    starry: Vec2,
    point_px: f32,
}

impl SkyArea {
    fn of(camera: &Camera, terrace_edge_m: f32) -> Option<Self> {
        let (edge, unit) = (
            camera.project(Vec3::Y * terrace_edge_m),
            camera.focal * SKY_UNIT,
        );
        (camera.view == View::Wall).then(|| Self {
            edge,
            unit,
            starry: Vec2::new(camera.size.x, (edge.y - 0.33 * unit).max(0.0)),
            point_px: (camera.size.element_product().sqrt() / 1440.0).max(0.5),
        })
    }
}

pub fn draw_stars(brush: &mut Brush, context: &DrawContext, terrace_edge_m: f32) {
    let Some(sky) = SkyArea::of(&context.camera, terrace_edge_m) else {
        return;
    };
    let stars = (sky.starry.element_product() / (sky.unit * sky.unit) * STARS_PER_SQUARE_UNIT)
        .min(MOST_STARS);
    for star in 0..stars as u64 {
        let chance = |aspect| quirk(star, aspect);
        let (at, bright) = (
            Vec2::new(chance(0), chance(1)) * sky.starry,
            chance(2).powi(4),
        );
        let dark_enough = smoothstep(
            0.0,
            mix(0.42, 0.16, context.light.night),
            (sky.starry.y - at.y) / sky.unit,
        );
        let twinkle =
            1.0 + 0.3 * context.motion() * swing(context.time, mix(1.5, 5.0, chance(3)), chance(4));
        let colour = rgb(0xBFD0FF).lerp(rgb(0xFFE8D0), chance(5));
        brush.dot(
            at,
            mix(0.7, 1.6, bright) * sky.point_px,
            shine(colour, mix(0.4, 0.9, bright) * dark_enough * twinkle),
        );
    }
}

/// A rare meteor, and the glitter of the lake beyond the terrace's edge.
pub fn draw_glints(brush: &mut Brush, context: &DrawContext, terrace_edge_m: f32) {
    let Some(sky) = SkyArea::of(&context.camera, terrace_edge_m) else {
        return;
    };
    let (meteor, through) = lap(context.time, METEOR_EVERY_S, 0.4);
    let flown = through * METEOR_EVERY_S / 0.9;
    if flown < 1.0 && !context.is_calm() {
        let start = Vec2::new(quirk(meteor, 0), 0.4 * quirk(meteor, 1)) * sky.starry;
        let way = Vec2::new(0.25f32.copysign(start.x - sky.edge.x), 0.11) * sky.unit;
        let ends = [flown * 0.6, flown].map(|along| start + way * along);
        brush.limb(
            ends,
            [0.0, 1.2 * sky.point_px],
            [0.0, 4.0 * flown * (1.0 - flown)].map(|strength| shine(Vec3::ONE, strength)),
        );
    }
    for glint in 0..context.motes(60) {
        let (life, through) = lap(context.time, 2.6, quirk(glint, 0));
        let chance = |aspect| quirk(life.wrapping_mul(64) + glint, aspect);
        let (up, aside) = (
            mix(0.004, 0.055, chance(1)),
            (chance(2) - 0.5) * chance(3) * 0.42,
        );
        let at = sky.edge + Vec2::new(context.light.sun_aside + aside, -up) * sky.unit;
        let strength = (through * TAU / 2.0).sin().powi(2) * mix(0.8, 0.35, context.light.night);
        brush.oval(
            at,
            Vec2::new(mix(0.003, 0.011, chance(4)), 0.0005) * sky.unit,
            [shine(context.light.sun, strength); 2],
        );
    }
}

/// The petals that fall from a crown in flower.
pub fn draw_petals(brush: &mut Brush, context: &DrawContext, tree: &Tree) {
    let petals = context.motes(
        context.seasonal(|it| it.crown.falls as f32) as usize * usize::from(context.blossom > 0.0),
    );
    for petal in 0..petals {
        let (life, through) = lap(
            context.time,
            PETAL_FALL_S * mix(0.8, 1.2, quirk(petal, 0)),
            quirk(petal, 1),
        );
        let chance = |aspect| quirk(life.wrapping_mul(1024) + petal, aspect);
        let from = tree.in_crown(chance(2));
        let blown = match context.camera.view {
            View::Wall => Vec2::new(
                from.x / context.scale * 0.3 + 3.0 * chance(3) + 1.0,
                -5.0 * chance(4),
            ),
            View::Table => {
                (from.truncate() + from.truncate().perp() * 0.8) / context.scale * (0.4 + chance(3))
            }
        };
        let spin = (through * mix(3.0, 6.0, chance(5)) + chance(6)) * TAU;
        let point = (from.truncate()
            + (blown * through + Vec2::from_angle(spin) * 0.25) * context.scale)
            .extend(from.z * (1.0 - through));
        let shown = smoothstep(0.0, 0.15, context.blossom - 0.3 - 0.55 * quirk(petal, 7))
            * (1.0 - context.bareness())
            * smoothstep(0.0, 0.08, through)
            * smoothstep(1.0, 0.9, through);
        let (at, size) = (
            context.camera.project(point),
            mix(0.045, 0.085, chance(8)) * context.camera.px_per_m(point) * context.scale,
        );
        let way = Vec2::from_angle(spin * 0.7) * size;
        let ink = solid(context.light.petal.lerp(Vec3::ONE, 0.25 * chance(9))) * shown * 0.85;
        brush.leaf(
            [at - way, at + way],
            size * (0.2 + 0.35 * spin.sin().abs()),
            [ink; 2],
        );
    }
}

/// Leaves and petals that the wind of a rumble tears from the crown.
pub fn draw_gale(brush: &mut Brush, context: &DrawContext, tree: &Tree) {
    for leaf in 0..context.motes(if context.gale > 0.0 { 170 } else { 0 }) {
        let (life, through) = lap(context.time, mix(2.2, 3.2, quirk(leaf, 0)), quirk(leaf, 1));
        let chance = |aspect| quirk(life.wrapping_mul(1024) + leaf, aspect);
        let from = tree.in_crown(chance(2));
        let blown = |through: f32| {
            let gone = through * (0.4 + through) * mix(0.6, 1.0, chance(3));
            let wave = (through * 7.0 + TAU * chance(4)).sin() * 0.6 * through;
            match context.camera.view {
                View::Wall => {
                    from + Vec3::new(11.0 * gone, 0.0, wave - 3.0 * gone * chance(5))
                        * context.scale
                }
                View::Table => {
                    Vec2::from_angle(1.6 * gone)
                        .rotate(from.truncate())
                        .extend(from.z)
                        * (1.0 + 0.6 * gone)
                }
            }
        };
        let shown = smoothstep(0.0, 0.2, context.gale - 0.8 * quirk(leaf, 6))
            * smoothstep(0.0, 0.1, through)
            * smoothstep(1.0, 0.7, through);
        let [tail, at] =
            [(through - 0.07).max(0.0), through].map(|it| context.camera.project(blown(it)));
        let size = 0.17 * context.camera.px_per_m(from) * context.scale;
        let colour = if chance(7) < context.blossom {
            context.light.petal
        } else {
            context.light.leaf * 1.7
        };
        let ink = solid(colour.min(Vec3::ONE)) * shown;
        brush.limb([tail, at], [0.0, 0.15 * size], [ink * 0.0, ink * 0.5]);
        let way = Vec2::from_angle(through * 9.0 + TAU * chance(8)) * size;
        brush.leaf([at - way, at + way], 0.4 * size, [ink; 2]);
    }
}
