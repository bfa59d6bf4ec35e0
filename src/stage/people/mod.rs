//! The people: jointed figures with a rim of light, and their long shadows.

mod body;
mod figure;
mod groove;
mod outfit;
mod pose;

use glam::{Vec2, Vec3};

use super::paint::{Brush, CRISP_PX, FLAME, LAMPLIGHT, lap, mix, shine, solid, swing};
use super::props::{Furniture, SHADOW};
use super::view::DrawContext;
use crate::config::View;
use crate::crowd::PersonView;
use crate::model::{STEP_SECONDS, smoothstep};
use crate::visit::CircleView;
use body::FigurePass;
pub use figure::Figure;
use groove::Groove;
use outfit::{Carried, HAIR, Outfit};
use pose::{Joints, Moment};

const RIM_M: f32 = 0.022;

impl Figure {
    pub fn new(
        person: &PersonView,
        blend: f32,
        circle: &CircleView,
        context: &DrawContext,
        jointed: bool,
    ) -> Self {
        let outfit = Outfit::of(person, context.year);
        let moment = Moment {
            time: context.time,
            blend,
            groove: Groove::of(person, circle, context),
        };
        let carrying = matches!(outfit.carried, Carried::Lantern | Carried::Cane);
        Self {
            at: person.position - person.velocity * (1.0 - blend) * STEP_SECONDS,
            facing: Vec2::from_angle(person.heading),
            attention: person.groove.min(1.0).max(person.applauding),
            height_m: person.height_m,
            presence: person.presence,
            pose: Joints::of(person, moment, outfit.stoop, carrying),
            outfit,
            jointed,
        }
    }

    pub fn draw_shadow(&self, brush: &mut Brush, context: &DrawContext) {
        let (fall, foot) = (context.shadow_fall(self.at), self.at.extend(0.0));
        let from_above = context.camera.view == View::Table;
        let depth = SHADOW * self.presence * if from_above { 1.25 } else { 1.0 };
        let size = context.camera.px_per_m(foot) * self.height_m;
        let place = |joint: Vec3| {
            let point = self.in_world(joint);
            context
                .camera
                .project((point.truncate() + fall * point.z).extend(0.0))
        };
        let ink = |_: Vec3, joint: Vec3| {
            (depth * mix(1.0, if from_above { 0.6 } else { 0.25 }, joint.z)).extend(self.presence)
        };
        if self.jointed && (from_above || context.detail.finery) {
            let softness = if from_above { 0.03 } else { 0.05 } * size;
            let size = if from_above { size } else { size * 0.72 };
            self.cast(
                brush,
                &FigurePass {
                    place: &place,
                    ink: &ink,
                    size,
                    softness,
                },
                1.0,
            );
        } else {
            let ends = [Vec3::ZERO, self.pose.head];
            brush.soft_limb(
                ends.map(place),
                [0.05 * size; 2],
                ends.map(|joint| ink(Vec3::ZERO, joint)),
                0.06 * size,
            );
        }
    }

    pub fn draw(&self, brush: &mut Brush, context: &DrawContext, furniture: &Furniture) {
        let (light, foot) = (&context.light, self.at.extend(0.0));
        let metre = context.camera.px_per_m(foot);
        let from_above = context.camera.view == View::Table;
        let size = metre * self.height_m * if from_above { 1.4 } else { 1.0 };
        let haze = if from_above {
            0.0
        } else {
            0.24 * smoothstep(-4.0, 12.0, self.at.y / context.scale)
        };
        let lamplight = furniture.light_at(self.at, context);
        let ambient = light.haze().lerp(Vec3::ONE, 0.2)
            * if from_above {
                2.1
            } else {
                0.62 + 0.5 * self.attention
            };
        let facing_us = if from_above {
            -0.4
        } else {
            self.facing
                .extend(0.0)
                .dot(context.camera.towards_eye(foot))
        };
        let place = |joint: Vec3| context.camera.project(self.in_world(joint));
        if context.detail.finery && self.jointed {
            let towards_light =
                -context.shadow_fall(self.at) * Vec2::new(if from_above { 1.0 } else { 3.0 }, -1.0);
            let nudge = towards_light.normalize_or_zero() * (RIM_M * metre).max(0.8);
            let rim = light.rim().lerp(LAMPLIGHT, lamplight.x.min(1.0) * 0.6);
            let ink = |_: Vec3, joint: Vec3| {
                solid(rim) * mix(0.25, 0.95, joint.z) * self.presence.powi(4)
            };
            self.cast(
                brush,
                &FigurePass {
                    place: &|joint| place(joint) + nudge,
                    ink: &ink,
                    size,
                    softness: CRISP_PX,
                },
                facing_us,
            );
        }
        let ink = |colour: Vec3, joint: Vec3| {
            let lit = light.shade * 0.8 + colour * (ambient + lamplight) * mix(0.35, 1.0, joint.z);
            solid(lit.lerp(light.haze(), haze)) * self.presence
        };
        self.cast(
            brush,
            &FigurePass {
                place: &place,
                ink: &ink,
                size,
                softness: CRISP_PX,
            },
            facing_us,
        );
        if self.outfit.breath > 0.0 && self.jointed && !from_above {
            let through = lap(context.time, 3.4, self.height_m * 40.0).1;
            let puff =
                self.pose.head + self.pose.gaze * (0.1 + 0.2 * through) + Vec3::Z * 0.06 * through;
            let strength = self.outfit.breath
                * self.presence
                * smoothstep(0.0, 0.1, through)
                * smoothstep(0.7, 0.1, through);
            brush.glow(
                place(puff),
                Vec2::splat((0.06 + 0.16 * through) * size),
                solid(Vec3::ONE) * 0.5 * strength,
            );
        }
        if self.outfit.carried == Carried::Lantern && self.jointed {
            let hand = self.pose.hands[0];
            let lantern = hand
                + Vec3::new(
                    0.015 * swing(context.time, 1.1, self.height_m * 40.0),
                    0.0,
                    -0.13,
                );
            let radius = 0.075 * metre;
            brush.limb(
                [place(hand), place(lantern)],
                [0.006 * metre; 2],
                [ink(HAIR, hand); 2],
            );
            brush.glow(
                place(lantern),
                Vec2::splat(radius * 8.0),
                shine(LAMPLIGHT, 0.45 * self.presence * context.glow()),
            );
            brush.oval(
                place(lantern),
                Vec2::new(radius, radius * 1.15),
                [LAMPLIGHT, FLAME].map(|colour| solid(colour) * self.presence),
            );
        }
    }
}
