//! The stations. Without a word, a drum shows whose it is (colour and shape), that it heard
//! (flash, ripple, sparks), where the beat is (a bouncing light) and how well it is played (petals).

mod egg;
mod footing;
mod guide;
pub mod passing_light;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::paint::{Brush, CRISP_PX, Emblem, FLAME, Knot, mix, quirk, rgb, shine, solid, spline};
use super::scene::StationEffects;
use super::view::{Camera, DrawContext};
use crate::config::View;
use crate::model::smoothstep;
use crate::visit::{EggView, GuideView};
pub use egg::{EGG_M, draw_shell_halves};
pub use footing::Footing;

const RADIUS_M: f32 = 0.55;
pub const HEAD_HEIGHT_M: f32 = 0.86;
/// A small or unsteady hand gets the ring on the floor too.
const TOUCH_REACH_M: f32 = 1.3;
const RIPPLE_S: f32 = 1.15;
const RIPPLE_SPREAD_M: f32 = 1.7;
const SPARK_S: f32 = 0.9;
const BOUNCE_M: f32 = 0.85;
const PETALS: usize = 14;

pub struct Drum {
    pub at: Vec2,
    /// It stands covered, with no guide and no keys.
    pub is_out_of_play: bool,
    station: usize,
    emblem: Emblem,
}

impl Drum {
    pub fn new(station: usize, at: Vec2, emblem: Emblem) -> Self {
        Self {
            at,
            is_out_of_play: false,
            station,
            emblem,
        }
    }

    fn player<'a>(&self, context: &DrawContext<'a>) -> &'a StationEffects {
        &context.effects.players[self.station]
    }

    /// A larger world has larger drums, though not in proportion: people still have to play them.
    fn enlargement(scale: f32) -> f32 {
        scale.max(1.0).powf(0.35)
    }

    pub fn head_height_m(scale: f32) -> f32 {
        HEAD_HEIGHT_M * Self::enlargement(scale)
    }

    /// If a finger at this pixel plays it: how far off it is, and whether it is on the skin.
    pub fn touched(&self, camera: &Camera, scale: f32, pixel: Vec2) -> Option<(f32, bool)> {
        let size = Self::enlargement(scale);
        let head = self.at.extend(Self::head_height_m(scale));
        let (top, foot) = (camera.project(head), camera.project(self.at.extend(0.0)));
        let off_m = |from: Vec2| pixel.distance(from) / (camera.px_per_m(head) * size);
        let nearest_m = off_m(pixel.clamp(top.min(foot), top.max(foot)));
        (nearest_m < TOUCH_REACH_M).then_some((nearest_m, off_m(top) < RADIUS_M))
    }

    /// The emblem's outline on a level plane, pointing at the tree on the table.
    fn trace(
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

    /// Under a dust sheet.
    fn draw_covered(&self, brush: &mut Brush, context: &DrawContext) {
        let (Footing { top, radii, .. }, foot) = (
            self.footing(context),
            context.camera.project(self.at.extend(0.0)),
        );
        let backdrop_cache = |light: f32| solid(context.light.shade.lerp(rgb(0x8A7C98), light));
        for down in (0..=24).rev().map(|slice| slice as f32 / 24.0) {
            brush.oval(
                top.lerp(foot, down),
                radii * (1.05 + 0.12 * down * down),
                [backdrop_cache(0.5 - 0.3 * down); 2],
            );
        }
        brush.oval(top, radii, [backdrop_cache(0.65); 2]);
    }

    pub fn draw(&self, brush: &mut Brush, context: &DrawContext, guide: Option<&GuideView>) {
        if self.is_out_of_play {
            return self.draw_covered(brush, context);
        }
        let (player, colour, size) = (
            self.player(context),
            self.emblem.colour,
            Self::enlargement(context.scale),
        );
        let struck = (player.struck(context.time)).max(guide.map_or(0.0, |guide| guide.impact));
        let head = self.at.extend(HEAD_HEIGHT_M * size);
        let Footing {
            top, metre, radii, ..
        } = self.footing(context);
        if let Some(view) = guide {
            guide::draw_setting(brush, context, view, &self.footing(context));
        }
        if context.camera.view == View::Wall {
            self.draw_shell(brush, context, top, radii, struck);
        }
        let hoop = colour.lerp(rgb(0x3A1428), 0.6);
        brush.oval(
            top + Vec2::Y * (radii.x - radii.y) * 0.07,
            radii * 1.07,
            [solid(hoop); 2],
        );
        let lit = (0.2 * player.energy + 0.8 * struck * context.glow()).min(1.0);
        let skin = colour * Vec3::new(0.9, 0.8, 0.86).lerp(Vec3::ONE, lit);
        brush.oval(
            top,
            radii * 0.95,
            [0.0, 0.1].map(|pale| solid(skin.lerp(FLAME, pale + 0.7 * lit * lit))),
        );
        brush.glow(top, radii * 1.15, shine(FLAME, 0.35 + 0.65 * lit));
        if context.camera.view == View::Table {
            let line = Knot {
                at: Vec2::ZERO,
                radius: 0.035 * metre,
                ink: solid(hoop),
            };
            self.trace(brush, context, head.z, 0.3 * size, line, CRISP_PX);
        }
        brush.glow(
            top,
            Vec2::splat(1.5 * metre),
            shine(colour, (0.16 + 0.45 * lit) * context.glow()),
        );
        // The beat makes way for the guide.
        let is_free = guide.map_or(1.0, |it| it.aside * (1.0 - it.spotlight.max(it.beckon)));
        self.draw_beat(brush, context, top, metre * smoothstep(0.5, 1.0, is_free));
        self.draw_sparks(brush, context, head, size);
    }

    /// It comes after the birds, so that none hides it.
    pub fn draw_guide(&self, brush: &mut Brush, context: &DrawContext, view: &GuideView) {
        if self.is_out_of_play {
            return;
        }
        guide::draw(brush, context, view, &self.footing(context));
    }

    /// It draws back while the `guide` has something to say.
    pub fn draw_egg(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        view: &EggView,
        guide: Option<&GuideView>,
    ) {
        if view.shown > 0.0 && !self.is_out_of_play {
            let struck = self.player(context).struck(context.time);
            let shown =
                view.shown * (1.0 - 0.33 * guide.map_or(0.0, |it| it.spotlight.max(it.beckon)));
            egg::draw(
                brush,
                context,
                &EggView { shown, ..*view },
                &self.footing(context),
                struck,
            );
        }
    }

    pub fn head(&self, context: &DrawContext) -> Vec3 {
        self.at.extend(Self::head_height_m(context.scale))
    }

    pub fn footing(&self, context: &DrawContext) -> Footing {
        let (size, head) = (Self::enlargement(context.scale), self.head(context));
        let faces_left = self.at.x > 0.0 && context.camera.view == View::Wall;
        Footing {
            top: context.camera.project(head),
            radii: context.camera.level_circle(head, RADIUS_M * size),
            metre: context.camera.px_per_m(head) * size,
            up: self.up(context),
            hand: if faces_left { -1.0 } else { 1.0 },
            colour: self.emblem.colour,
            name: self.station as u64,
        }
    }

    /// The way that is up for its player, in the picture.
    fn up(&self, context: &DrawContext) -> Vec2 {
        match context.camera.view {
            View::Wall => Vec2::NEG_Y,
            View::Table => self.at.normalize_or(Vec2::NEG_Y) * Vec2::new(-1.0, 1.0),
        }
    }

    /// A goblet of dark wood, laced, with the emblem shining through it.
    fn draw_shell(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        top: Vec2,
        radii: Vec2,
        struck: f32,
    ) {
        const PROFILE: [f32; 8] = [1.0, 1.04, 1.0, 0.88, 0.68, 0.5, 0.52, 0.7];

        let foot = context.camera.project(self.at.extend(0.0));
        let (colour, height) = (self.emblem.colour, foot.y - top.y);
        let slices = (height * 0.7).clamp(8.0, 90.0) as usize;
        let girth = |down: f32| spline(&PROFILE, down);
        let wood = context.light.shade.lerp(rgb(0x4A2430), 0.5);
        brush.glow(foot, radii * 1.6, solid(context.light.shade));
        for slice in (0..slices).rev() {
            let down = slice as f32 / (slices - 1) as f32;
            let tone = wood.lerp(
                colour,
                0.2 * smoothstep(0.5, 0.0, down) + 0.22 * smoothstep(0.85, 1.0, down),
            );
            brush.oval(
                top + Vec2::Y * height * down,
                radii * girth(down),
                [solid(tone); 2],
            );
        }
        let on_shell = |round: f32, down: f32| {
            top + Vec2::Y * height * down + Vec2::from_angle(round) * radii * girth(down)
        };
        for lace in [0.0, 1.0, 2.0, 3.0, 8.0, 9.0, 10.0, 11.0f32] {
            let ends = [lace, lace + 1.0]
                .map(|at| on_shell(at / 24.0 * TAU, if at % 2.0 < 0.5 { 0.08 } else { 0.44 }));
            brush.limb(ends, [radii.x * 0.014; 2], [shine(colour, 0.5); 2]);
        }
        let badge = on_shell(TAU / 4.0, 0.3);
        brush.ribbon(37, CRISP_PX, |index| Knot {
            at: badge + self.emblem.outline(index as f32 / 36.0) * radii.x * Vec2::new(0.25, -0.25),
            radius: radii.x * 0.036,
            ink: solid(colour.lerp(FLAME, 0.2 + 0.6 * struck)),
        });
    }

    /// It lands on the head at every beat, so the eye can see the beat coming.
    fn draw_beat(&self, brush: &mut Brush, context: &DrawContext, top: Vec2, metre: f32) {
        let through = context.through_beats(1.0);
        let place = |through: f32| {
            let height = 4.0
                * through.rem_euclid(1.0)
                * (1.0 - through.rem_euclid(1.0))
                * mix(0.4, 1.0, context.motion());
            let up = self.up(context)
                * if context.camera.view == View::Table {
                    1.5
                } else {
                    1.0
                };
            top + up * (0.05 + BOUNCE_M * height) * metre
        };
        let inks = [Vec3::ZERO.extend(0.0), shine(self.emblem.colour, 0.7)];
        brush.limb(
            [place((through - 0.07).max(0.0)), place(through)],
            [0.01 * metre, 0.06 * metre],
            inks,
        );
        brush.dot(place(through), 0.105 * metre, solid(self.emblem.colour));
        context.spark(
            brush,
            place(through),
            0.065 * metre,
            self.emblem.colour,
            1.0,
        );
    }

    fn draw_sparks(&self, brush: &mut Brush, context: &DrawContext, head: Vec3, size: f32) {
        for (mark, age) in self.player(context).marks(context.time, SPARK_S) {
            for spark in 0..context.motes(7) {
                let chance = |aspect| quirk(mark.number * 16 + spark, aspect);
                let way = Vec2::from_angle(chance(0) * TAU);
                let flown = (1.0 - (1.0 - age).powi(3)) * mark.force;
                let point = head
                    + (way * (0.4 + 1.0 * chance(1) * flown))
                        .extend(mix(0.5, 2.0, chance(2)) * flown)
                        * size;
                let radius = 0.028 * context.camera.px_per_m(point) * size * (1.0 - 0.6 * age);
                brush.dot(
                    context.camera.project(point),
                    radius,
                    shine(self.emblem.colour.lerp(FLAME, 0.4), 1.0 - age),
                );
            }
        }
    }
}
