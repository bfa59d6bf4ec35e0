//! Fruit, which ripens where the season's blossom has spread.

use glam::{Vec2, Vec3};

use super::foliage::Clump;
use super::wind::Wind;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, FLAME, mix, quirk, shine, solid};
use crate::stage::view::DrawContext;

const RADIUS_M: f32 = 0.15;

/// `blossom_at` says how far the blossom has come at a pixel.
pub fn draw(
    brush: &mut Brush,
    context: &DrawContext,
    clumps: &[Clump],
    wind: &Wind,
    blossom_at: impl Fn(Vec2) -> f32,
) {
    for (season, share) in context.seasons() {
        let fruit = season.crown.fruit;
        let bearing = clumps
            .iter()
            .zip(0..)
            .filter(|(clump, name)| clump.in_front && quirk(*name, 60) < fruit.share);
        for (clump, name) in bearing {
            let hangs = (clump.centre
                + Vec3::new(quirk(name, 61) - 0.5, quirk(name, 62) - 0.5, -0.25))
                * context.scale;
            let rest = context.camera.project(hangs);
            let ripe = smoothstep(0.0, 0.2, blossom_at(rest) - 0.7 * quirk(name, 63))
                * share
                * (1.0 - context.bareness());
            if ripe > 0.0 {
                let (at, radius) = (
                    wind.bend(rest),
                    RADIUS_M
                        * mix(0.75, 1.1, quirk(name, 64))
                        * ripe
                        * context.camera.px_per_m(hangs)
                        * context.scale,
                );
                let colour = fruit.colour.0;
                brush.glow(
                    at,
                    Vec2::splat(3.5 * radius),
                    shine(colour, 0.35 * context.glow()),
                );
                brush.oval(
                    at,
                    Vec2::splat(radius),
                    [solid(colour.lerp(FLAME, 0.45)), solid(colour * colour)],
                );
            }
        }
    }
}
