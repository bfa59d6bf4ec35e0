//! The people: jointed figures with a rim of light, and their long shadows.

mod outfit;
mod pose;

use glam::{Vec2, Vec3};

use super::brush::{Brush, CRISP_PX, Ink, rgb, shine, solid};
use super::curves::{ease, mix, swing};
use super::light::{FLAME, LAMPLIGHT};
use super::props::{Furniture, SHADOW};
use super::shot::Shot;
use crate::config::View;
use crate::crowd::PersonView;
use crate::model::STEP_SECONDS;
use outfit::{Carried, Hair, Outfit};
use pose::{Moment, Pose};

const RIM_M: f32 = 0.022;
const HAIR: Vec3 = rgb(0x1A1018);

pub struct Figure {
    pub at: Vec2,
    facing: Vec2,
    height_m: f32,
    presence: f32,
    pose: Pose,
    outfit: Outfit,
    jointed: bool,
}

/// One way of putting a figure on the picture: itself, its rim of light, or its shadow.
struct Cast<'a> {
    place: &'a dyn Fn(Vec3) -> Vec2,
    ink: &'a dyn Fn(Vec3, Vec3) -> Ink,
    /// Pixels for each height of the person.
    size: f32,
    softness: f32,
}

impl Figure {
    pub fn new(person: &PersonView, blend: f32, shot: &Shot, jointed: bool) -> Self {
        let outfit = Outfit::of(person);
        let moment = Moment {
            time: shot.time,
            blend,
            two_beats: shot.through_beats(2.0),
        };
        let carrying = matches!(outfit.carried, Carried::Lantern | Carried::Cane);
        Self {
            at: person.position - person.velocity * (1.0 - blend) * STEP_SECONDS,
            facing: Vec2::from_angle(person.heading),
            height_m: person.height_m,
            presence: person.presence,
            pose: Pose::of(person, moment, outfit.stoop, carrying),
            outfit,
            jointed,
        }
    }

    fn in_world(&self, joint: Vec3) -> Vec3 {
        (self.at + self.facing.rotate(joint.truncate()) * self.height_m)
            .extend(joint.z * self.height_m)
    }

    pub fn draw_shadow(&self, brush: &mut Brush, shot: &Shot) {
        let (fall, foot) = (shot.shadow_fall(self.at), self.at.extend(0.0));
        let from_above = shot.camera.view == View::Table;
        let depth = SHADOW * self.presence * if from_above { 1.25 } else { 1.0 };
        let size = shot.camera.px_per_m(foot) * self.height_m;
        let place = |joint: Vec3| {
            let point = self.in_world(joint);
            shot.camera
                .project((point.truncate() + fall * point.z).extend(0.0))
        };
        let ink = |_: Vec3, joint: Vec3| {
            (depth * mix(1.0, if from_above { 0.6 } else { 0.25 }, joint.z)).extend(self.presence)
        };
        if self.jointed && (from_above || shot.detail.finery) {
            let softness = if from_above { 0.03 } else { 0.05 } * size;
            let size = if from_above { size } else { size * 0.72 };
            self.cast(
                brush,
                &Cast {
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

    pub fn draw(&self, brush: &mut Brush, shot: &Shot, furniture: &Furniture) {
        let (light, foot) = (&shot.light, self.at.extend(0.0));
        let metre = shot.camera.px_per_m(foot);
        let from_above = shot.camera.view == View::Table;
        let size = metre * self.height_m * if from_above { 1.4 } else { 1.0 };
        let haze = if from_above {
            0.0
        } else {
            0.24 * ease(-4.0, 12.0, self.at.y / shot.scale)
        };
        let lamplight = furniture.light_at(self.at, shot);
        let ambient = light.haze().lerp(Vec3::ONE, 0.2) * if from_above { 2.1 } else { 0.62 };
        let facing_us = if from_above {
            -0.4
        } else {
            self.facing.extend(0.0).dot(shot.camera.towards_eye(foot))
        };
        let place = |joint: Vec3| shot.camera.project(self.in_world(joint));
        if shot.detail.finery && self.jointed {
            let towards_light =
                -shot.shadow_fall(self.at) * Vec2::new(3.0f32.powi(i32::from(!from_above)), -1.0);
            let nudge = towards_light.normalize_or_zero() * (RIM_M * metre).max(0.8);
            let rim = light.rim().lerp(LAMPLIGHT, lamplight.x.min(1.0) * 0.6);
            let ink = |_: Vec3, joint: Vec3| {
                solid(rim) * mix(0.25, 0.95, joint.z) * self.presence.powi(4)
            };
            self.cast(
                brush,
                &Cast {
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
            &Cast {
                place: &place,
                ink: &ink,
                size,
                softness: CRISP_PX,
            },
            facing_us,
        );
        if self.outfit.carried == Carried::Lantern && self.jointed {
            let hand = self.pose.hands[0];
            let lantern = hand
                + Vec3::new(
                    0.015 * swing(shot.time, 1.1, self.height_m * 40.0),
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
                shine(LAMPLIGHT, 0.45 * self.presence * shot.glow()),
            );
            brush.oval(
                place(lantern),
                Vec2::new(radius, radius * 1.15),
                [LAMPLIGHT, FLAME].map(|colour| solid(colour) * self.presence),
            );
        }
    }

    /// Paints the parts from far to near. `facing_us` is 1 from the front and -1 from behind.
    fn cast(&self, brush: &mut Brush, cast: &Cast, facing_us: f32) {
        let (pose, outfit) = (&self.pose, &self.outfit);
        let limb = |brush: &mut Brush, ends: [Vec3; 2], radii: [f32; 2], colour: Vec3| {
            let inks = ends.map(|joint| (cast.ink)(colour, joint));
            brush.soft_limb(
                ends.map(cast.place),
                radii.map(|radius| radius * cast.size),
                inks,
                cast.softness,
            );
        };
        let middle = |[left, right]: [Vec3; 2]| (left + right) / 2.0;
        let (pelvis, chest, girth) = (middle(pose.hips), middle(pose.shoulders), outfit.girth);
        if !self.jointed {
            limb(
                brush,
                [middle(pose.ankles), chest],
                [0.04, 0.085 * girth],
                outfit.top,
            );
            return limb(brush, [pose.head; 2], [pose.head_radius; 2], HAIR);
        }
        let arm = |brush: &mut Brush, side: usize| {
            limb(
                brush,
                [pose.elbows[side], pose.hands[side]],
                [0.021 * girth, 0.016],
                outfit.top.lerp(outfit.skin, 0.3) * 0.85,
            );
            limb(
                brush,
                [pose.shoulders[side], pose.elbows[side]],
                [0.031 * girth, 0.023 * girth],
                outfit.top * 0.85,
            );
        };
        let pack = |brush: &mut Brush| {
            let ends = [0.12, 0.55].map(|down| chest.lerp(pelvis, down) - Vec3::X * 0.075);
            limb(brush, ends, [0.048, 0.058], outfit.legs * 1.6);
        };
        // On the wall, the left side is the farther one for a person who faces right.
        let far = usize::from(self.facing.x < 0.0);
        arm(brush, far);
        if outfit.carried == Carried::Pack && facing_us >= 0.0 {
            pack(brush);
        }
        for side in [far, 1 - far] {
            limb(
                brush,
                [pose.ankles[side], pose.toes[side]],
                [0.02, 0.013],
                HAIR,
            );
            limb(
                brush,
                [pose.knees[side], pose.ankles[side]],
                [0.032 * girth, 0.018],
                outfit.legs,
            );
            limb(
                brush,
                [pose.hips[side], pose.knees[side]],
                [0.05 * girth, 0.032 * girth],
                outfit.legs,
            );
        }
        if let Some(hem) = outfit.hem {
            let on_leg = |side: usize| {
                pose.hips[side]
                    .lerp(pose.knees[side], hem.min(1.0))
                    .lerp(pose.ankles[side], (hem - 1.0).max(0.0))
            };
            let (waist, hems) = (pelvis.lerp(chest, 0.3), [on_leg(0), on_leg(1)]);
            let (top, [a, b]) = ((cast.place)(waist), hems.map(cast.place));
            let across = (a.midpoint(b) - top).normalize_or_zero().perp();
            let flare = across * (0.058 * girth * cast.size + across.dot(a - b).abs() / 2.0);
            let belt = across * 0.062 * girth * cast.size;
            let corners = [
                top - belt,
                top + belt,
                a.midpoint(b) + flare,
                a.midpoint(b) - flare,
            ];
            brush.quad(
                corners,
                [waist, hems[0]].map(|joint| (cast.ink)(outfit.top, joint)),
            );
        }
        limb(brush, [chest, pose.head], [0.024, 0.021], outfit.skin * 0.6);
        for side in [far, 1 - far] {
            let ends = [
                pelvis.lerp(pose.hips[side], 0.75) + Vec3::Z * 0.03,
                chest.lerp(pose.shoulders[side], 0.5) - Vec3::Z * 0.02,
            ];
            limb(brush, ends, [0.05 * girth, 0.056 * girth], outfit.top);
            limb(
                brush,
                [chest + Vec3::Z * 0.022, pose.shoulders[side]],
                [0.028, 0.029 * girth],
                outfit.top,
            );
        }
        if outfit.carried == Carried::Pack && facing_us < 0.0 {
            pack(brush);
        }
        self.cast_head(brush, &limb, facing_us);
        if outfit.carried == Carried::Cane {
            let tip = (pose.hands[0] + Vec3::X * 0.04)
                .truncate()
                .extend((pose.hands[0].z - 0.62).max(0.0));
            limb(brush, [pose.hands[0], tip], [0.008; 2], HAIR);
        }
        arm(brush, 1 - far);
    }

    fn cast_head(
        &self,
        brush: &mut Brush,
        limb: &impl Fn(&mut Brush, [Vec3; 2], [f32; 2], Vec3),
        facing_us: f32,
    ) {
        let Pose {
            head,
            head_radius: radius,
            gaze,
            ..
        } = self.pose;
        let off = |forward: f32, up: f32| head + (gaze * forward + Vec3::Z * up) * radius;
        let mut part = |ends, radii: [f32; 2], colour| {
            limb(brush, ends, radii.map(|share| share * radius), colour)
        };
        match self.outfit.hair {
            Hair::Short | Hair::Hat => {}
            Hair::Full => part([off(-0.2, 0.25); 2], [1.2; 2], HAIR),
            Hair::Long => part([off(-0.25, 0.0), off(-0.65, -1.7)], [0.98, 0.72], HAIR),
            Hair::Bun => part([off(-0.85, 0.85); 2], [0.5; 2], HAIR),
            Hair::Ponytail => part([off(-1.1, 0.3), off(-1.5, -1.3)], [0.42, 0.15], HAIR),
        }
        part([off(-0.1, 0.14); 2], [0.98; 2], HAIR);
        // The face fades into the hair as they turn away.
        let face = HAIR.lerp(self.outfit.skin, ease(-0.6, 0.1, facing_us));
        part([off(0.25, -0.05), off(0.4, -0.5)], [0.7, 0.52], face);
        if self.outfit.hair == Hair::Hat {
            let felt = self.outfit.legs;
            let across_the_picture = Vec2::new(self.facing.x, -self.facing.y).extend(0.0);
            part([off(0.0, 0.55), off(-0.05, 0.7)], [0.88, 0.8], felt);
            part(
                [-1.55, 1.55].map(|out| off(0.0, 0.42) + across_the_picture * out * radius),
                [0.17; 2],
                felt,
            );
        }
    }
}
