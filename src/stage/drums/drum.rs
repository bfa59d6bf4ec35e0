//! One drum: where it stands, and what shows on and over it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::body::DrumBody;
use super::builds::{DrumBuild, HEAD_HEIGHT_M, builds_of};
use super::footing::Footing;
use super::{bow, egg, guide};
use crate::config::{Config, View};
use crate::model::smoothstep;
use crate::stage::paint::{Brush, CRISP_PX, Emblem, FLAME, Knot, mix, quirk, rgb, shine, solid};
use crate::stage::scene::StationEffects;
use crate::stage::view::{Camera, DrawContext};
use crate::visit::{EggView, GuideView};

const RADIUS_M: f32 = 0.55;
/// A small or unsteady hand gets the ring on the floor too.
const TOUCH_REACH_M: f32 = 1.3;
const SPARK_S: f32 = 0.9;
const BOUNCE_M: f32 = 0.85;

pub struct Drum {
    pub at: Vec2,
    /// It stands covered, with no guide and no keys.
    pub is_out_of_play: bool,
    station: usize,
    pub(super) emblem: Emblem,
    build: DrumBuild,
    /// What it turns into for a player who uses a whole kit.
    kit: Option<DrumBuild>,
}

impl Drum {
    pub fn all(config: &Config) -> Vec<Self> {
        Vec::from_iter((0..config.stations.len()).map(|index| Self::new(config, index)))
    }
    pub fn new(config: &Config, station: usize) -> Self {
        let (build, kit) = builds_of(config, station);
        Self {
            at: config.stations[station].at,
            is_out_of_play: config.stations[station].out_of_play,
            station,
            emblem: Emblem::of(config, station),
            build,
            kit,
        }
    }

    pub(super) fn player<'a>(&self, context: &DrawContext<'a>) -> &'a StationEffects {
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

    /// Under a dust sheet.
    fn draw_covered(&self, brush: &mut Brush, context: &DrawContext) {
        let (Footing { top, radii, .. }, foot) = (
            self.footing(context),
            context.camera.project(self.at.extend(0.0)),
        );
        let cloth = |light: f32| solid(context.light.shade.lerp(rgb(0x8A7C98), light));
        for down in (0..=24).rev().map(|slice| slice as f32 / 24.0) {
            brush.oval(
                top.lerp(foot, down),
                radii * (1.05 + 0.12 * down * down),
                [cloth(0.5 - 0.3 * down); 2],
            );
        }
        brush.oval(top, radii, [cloth(0.65); 2]);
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
        let footing = &self.footing(context);
        if let Some(view) = guide {
            guide::draw_setting(brush, context, view, footing);
        }
        let lit = (0.2 * player.energy + 0.8 * struck * context.glow()).min(1.0);
        if context.camera.view == View::Wall {
            brush.glow(
                context.camera.project(self.at.extend(0.0)),
                radii * 1.6,
                solid(context.light.shade),
            );
        }
        let body = DrumBody {
            footing,
            context,
            emblem: self.emblem,
            lit,
            struck,
        };
        let as_kit = self.kit.as_ref().map(|kit| (kit, player.kit));
        let own = (&self.build, 1.0 - as_kit.map_or(0.0, |(_, share)| share));
        for (build, share) in [own]
            .into_iter()
            .chain(as_kit)
            .filter(|(_, share)| *share > 0.0)
        {
            brush.faded(share, |brush| body.draw(brush, build));
        }
        brush.glow(top, radii * 1.15, shine(FLAME, 0.35 + 0.65 * lit));
        if context.camera.view == View::Table {
            let line = Knot {
                at: Vec2::ZERO,
                radius: 0.035 * metre,
                ink: solid(colour.lerp(rgb(0x3A1428), 0.6)),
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

    pub fn draw_bow(&self, brush: &mut Brush, context: &DrawContext) {
        bow::draw(
            brush,
            context,
            &self.footing(context),
            self.player(context).honour,
        );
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
