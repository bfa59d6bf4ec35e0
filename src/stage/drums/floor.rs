//! The floor round a drum: its pool of light, its emblem, its ripples, and the flower of good playing.

use std::f32::consts::TAU;

use glam::Vec2;

use super::drum::Drum;
use crate::config::View;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, CRISP_PX, FLAME, Knot, mix, shine};
use crate::stage::view::DrawContext;

const RIPPLE_S: f32 = 1.15;
const RIPPLE_SPREAD_M: f32 = 1.7;
const PETALS: usize = 14;

impl Drum {
    /// The emblem's outline on a level plane, pointing at the tree on the table.
    pub(super) fn trace(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        height_m: f32,
        radius_m: f32,
        line: Knot,
        softness: f32,
    ) {
        let knots = if context.detail.finery { 72 } else { 36 };
        let centre = self.at.extend(height_m);
        let (middle, radii) = (
            context.camera.project(centre),
            context.camera.level_circle(centre, radius_m),
        );
        let turn = match context.camera.view {
            View::Wall => Vec2::X,
            View::Table => self.at.try_normalize().map_or(Vec2::X, Vec2::perp),
        };
        brush.ribbon(knots + 1, softness, |index| {
            let off = turn.rotate(self.emblem.outline(index as f32 / knots as f32));
            Knot {
                at: middle + off * radii * Vec2::new(1.0, -1.0),
                ..line
            }
        });
    }

    /// The enlargement of what lies on the floor round it.
    fn spread(context: &DrawContext) -> f32 {
        let share = if context.camera.view == View::Table {
            0.7
        } else {
            1.0
        };
        context.scale.max(1.0).powf(0.8) * share
    }

    /// Its light on the floor, which changes only slowly.
    pub fn draw_pool(&self, brush: &mut Brush, context: &DrawContext) {
        if self.is_out_of_play {
            return;
        }
        let (player, foot) = (self.player(context), self.at.extend(0.0));
        let pool = 0.26 + 0.22 * player.energy + 0.12 * player.merit;
        brush.glow(
            context.camera.project(foot),
            context
                .camera
                .level_circle(foot, 3.3 * Self::spread(context)),
            shine(self.emblem.colour, pool * context.glow()),
        );
    }

    /// What moves on the floor round it.
    pub fn draw_ground(&self, brush: &mut Brush, context: &DrawContext) {
        if self.is_out_of_play {
            return;
        }
        let (player, colour, size) = (
            self.player(context),
            self.emblem.colour,
            Self::spread(context),
        );
        let metre = context.camera.px_per_m(self.at.extend(0.0)) * size;

        // A flower opens round a good player, a petal at a time, and a second ring for a fine one.
        for (ring, from_m, length_m, earned) in [
            (0.5, 1.25, 1.05, player.merit * 2.4 - 1.05),
            (0.0, 0.8, 0.85, player.merit * 2.2),
        ] {
            for petal in 0..PETALS {
                let round = (petal as f32 + ring + 0.5) / PETALS as f32;
                let open = smoothstep(0.0, 0.3, earned - 0.8 * (2.0 * round - 1.0).abs());
                if open > 0.0 {
                    self.draw_petal(
                        brush,
                        context,
                        round,
                        [from_m * size, (from_m + length_m * open) * size],
                        open,
                    );
                }
            }
        }
        let outline_m = if context.camera.view == View::Table {
            1.45
        } else {
            1.12
        };
        let line = |radius_m: f32, strength: f32| Knot {
            at: Vec2::ZERO,
            radius: radius_m * metre,
            ink: shine(colour, strength),
        };
        self.trace(
            brush,
            context,
            0.0,
            outline_m * size,
            line(0.02, 0.45 + 0.4 * context.pulse()),
            CRISP_PX,
        );
        for (mark, age) in player.marks(
            context.time,
            RIPPLE_S * if context.detail.finery { 1.0 } else { 0.6 },
        ) {
            let spread = 1.0 - (1.0 - age).powi(2);
            let reach = outline_m
                + mix(
                    0.1,
                    RIPPLE_SPREAD_M * mix(0.5, 1.1, mark.force),
                    spread * mix(0.3, 1.0, context.motion()),
                );
            let strength = (1.0 - age).powi(2) * mark.force;
            let mut ripple = line(mix(0.045, 0.012, spread), strength);
            ripple.ink = shine(colour.lerp(FLAME, 0.5 * strength), strength);
            self.trace(brush, context, 0.0, reach * size, ripple, CRISP_PX * 1.3);
        }
    }

    fn draw_petal(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        round: f32,
        span_m: [f32; 2],
        open: f32,
    ) {
        let inward = if context.camera.view == View::Table {
            -self.at.normalize_or_zero()
        } else {
            Vec2::Y
        };
        let way = Vec2::from_angle(round * TAU).rotate(inward);
        let foot = self.at.extend(0.0);
        let (middle, metre) = (
            context.camera.project(foot),
            context.camera.level_circle(foot, 1.0) * Vec2::new(1.0, -1.0),
        );
        let width = (span_m[1] - span_m[0]) * 0.2 * (way.perp() * metre).length();
        let inks = [0.04, 0.6].map(|strength| shine(self.emblem.colour, strength * open));
        brush.leaf(span_m.map(|out| middle + way * out * metre), width, inks);
    }
}
