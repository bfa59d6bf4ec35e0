//! What is drawn behind a bird: its halo, its trail, and a soloist's past wingbeats.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::Birds;
use super::bird_frame::BirdFrame;
use super::kind::BirdPose;
use crate::flock::BirdView;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, CRISP_PX, Knot, mix, solid};
use crate::stage::scene::Trail;
use crate::stage::view::DrawContext;

/// A bird in this much limelight is a soloist, and leaves its wing poses behind it.
const SOLO_FROM: f32 = 0.25;
const POSES_APART: usize = 3;
/// Half the width of a broad trail, at a tree scale of 1.
const BROAD_TRAIL_M: f32 = 0.4;

impl Birds {
    /// Halo and trail. Both cover what is behind them, so that no number of them is whiter than one.
    pub(super) fn draw_wake(
        &mut self,
        sighting: &BirdFrame,
        (instance, span_px): BirdPose,
        trail: &Trail,
        context: &DrawContext,
        brush: &mut Brush,
    ) {
        let (bird, head) = (sighting.bird, context.camera.project(sighting.at()));
        let rank = sighting.sizing.rank;
        let chosen = smoothstep(
            context.detail.trails,
            0.7 * context.detail.trails,
            rank * (1.0 - 5.5 * bird.limelight).max(0.0),
        );
        let strength = instance[3].w * trail.strength * chosen * context.glow();
        if strength == 0.0 {
            return;
        }
        if context.detail.finery {
            let halo = strength
                * bird.regard
                * (0.45 * sighting.sizing.first_few + 0.25 * sighting.cue.wave);
            brush.glow(
                head,
                Vec2::splat(span_px * 0.95),
                solid(trail.colour()) * halo,
            );
        }
        // Broad, faint trails join up into a band of light, which shows the form between its birds.
        // It is darker than they are, so they stand out before blossom too.
        let mask = strength
            * smoothstep(1.0, 0.7, rank)
            * (1.0 - bird.limelight)
            * (1.0 - bird.in_ring)
            * mix(1.0, 0.55, sighting.sizing.company);
        if context.detail.finery && mask > 0.0 {
            let radius = BROAD_TRAIL_M * context.scale * context.camera.px_per_m(bird.position);
            self.knots.clear();
            self.knots
                .extend(trail.points(2, context.time).map(|(point, fresh)| Knot {
                    at: context.camera.project(point.at),
                    radius: radius * (0.4 + 0.6 * fresh),
                    ink: solid(point.colour)
                        * (mix(0.3, 0.8, bird.regard)
                            * mask
                            * fresh
                            * smoothstep(0.87, 0.6, fresh)),
                }));
            brush.ribbon(self.knots.len(), 2.0 * radius, |index| self.knots[index]);
        }
        let width_px = span_px.min(0.04 * context.camera.size.min_element()) * 0.024;
        let knot = |at: Vec2, colour: Vec3, fresh: f32| Knot {
            at,
            radius: width_px * (0.25 + fresh),
            ink: solid(colour)
                * (0.8 * fresh * strength * bird.regard * bird.regard * smoothstep(0.6, 0.3, rank)),
        };
        self.knots.clear();
        self.knots.push(knot(head, trail.colour(), 1.0));
        let points = trail.points(context.detail.trail_stride, context.time);
        self.knots.extend(points.map(|(point, fresh)| {
            // The body rises and falls with each wingbeat.
            let bob = Vec2::Y * (0.04 * span_px * (TAU * point.wing_turns).sin());
            knot(context.camera.project(point.at) + bob, point.colour, fresh)
        }));
        brush.ribbon(self.knots.len(), CRISP_PX, |index| self.knots[index]);
    }

    /// A soloist's wingbeats hang in the air behind it.
    pub(super) fn leave_poses(
        &mut self,
        bird: &BirdView,
        ([centre, axes, wings, tint], span_px): BirdPose,
        trail: &Trail,
        context: &DrawContext,
    ) {
        if bird.limelight <= SOLO_FROM {
            return;
        }
        // Seen from ahead or behind, they would pile up.
        let side_on = smoothstep(0.35, 0.85, centre.zw().length() / span_px);
        let strength =
            side_on * tint.w * smoothstep(SOLO_FROM, 0.8, bird.limelight) * context.glow();
        let points = trail.points(POSES_APART, context.time);
        self.instances.extend(points.map(|(point, fresh)| {
            let size = mix(0.6, 1.0, fresh);
            let opacity = 0.55 * strength * fresh * smoothstep(0.98, 0.8, fresh);
            [
                (context.camera.project(point.at), centre.zw() * size).into(),
                axes * size,
                Vec4::new(TAU * point.wing_turns, wings.y.max(0.6), 0.0, wings.w),
                point
                    .colour
                    .lerp(tint.xyz(), 0.6 * fresh * fresh)
                    .extend(opacity),
            ]
        }));
    }
}
