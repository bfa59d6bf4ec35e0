//! The strokes that make a body, its clothes and its hair.

use glam::{Vec2, Vec3};

use super::Figure;
use super::outfit::{Carried, HAIR, Hair};
use super::pose::Joints;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, Ink};

/// One way of putting a figure on the picture: itself, its rim of light, or its shadow.
pub struct FigurePass<'a> {
    pub place: &'a dyn Fn(Vec3) -> Vec2,
    pub ink: &'a dyn Fn(Vec3, Vec3) -> Ink,
    /// Pixels for each height of the person.
    pub size: f32,
    pub softness: f32,
}

impl Figure {
    /// Paints the parts from far to near. `facing_us` is 1 from the front and -1 from behind.
    pub(super) fn cast(&self, brush: &mut Brush, cast: &FigurePass, facing_us: f32) {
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
                outfit.top.lerp(outfit.skin, 0.3 + 0.7 * outfit.bare) * 0.85,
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
                outfit.legs.lerp(outfit.skin, outfit.bare),
            );
            limb(
                brush,
                [pose.hips[side], pose.knees[side]],
                [0.05 * girth, 0.032 * girth],
                outfit.legs,
            );
        }
        if outfit.hem > 0.0 {
            let hem = outfit.hem;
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
        if outfit.has_scarf > 0.0 {
            let neck = chest + Vec3::Z * 0.035;
            let end = neck + Vec3::new(0.06f32.copysign(facing_us), 0.03, -0.15 * outfit.has_scarf);
            limb(
                brush,
                [neck, end],
                [0.045, 0.017].map(|it| it * outfit.has_scarf),
                outfit.scarf,
            );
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
        let Joints {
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
            Hair::Short => {}
            Hair::Full => part([off(-0.2, 0.25); 2], [1.2; 2], HAIR),
            Hair::Long => part([off(-0.25, 0.0), off(-0.65, -1.7)], [0.98, 0.72], HAIR),
            Hair::Bun => part([off(-0.85, 0.85); 2], [0.5; 2], HAIR),
            Hair::Ponytail => part([off(-1.1, 0.3), off(-1.5, -1.3)], [0.42, 0.15], HAIR),
        }
        part([off(-0.1, 0.14); 2], [0.98; 2], HAIR);
        // The face fades into the hair as they turn away.
        let face = HAIR.lerp(self.outfit.skin, smoothstep(-0.6, 0.1, facing_us));
        part([off(0.25, -0.05), off(0.4, -0.5)], [0.7, 0.52], face);
        if self.outfit.has_hat > 0.0 {
            let (felt, size) = (
                self.outfit.legs.lerp(self.outfit.scarf, 0.6),
                self.outfit.has_hat,
            );
            // With a scarf goes a woollen cap, which has no brim.
            let brim = (1.55 - 0.75 * self.outfit.has_scarf) * size;
            let across_the_picture = Vec2::new(self.facing.x, -self.facing.y).extend(0.0);
            part(
                [off(0.0, 0.55), off(-0.05, 0.7)],
                [0.88 * size, 0.8 * size],
                felt,
            );
            part(
                [-brim, brim].map(|out| off(0.0, 0.42) + across_the_picture * out * radius),
                [0.17 * size; 2],
                felt,
            );
        }
    }
}
