//! How one bird of a species looks in this frame: its wingbeat, bank, size and colour.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::bird_frame::BirdFrame;
use super::plumage::{OUTLINES, Plumage};
use super::tint::tint;
use crate::config::{Colour, Species, View};
use crate::model::smoothstep;
use crate::stage::paint::{mix, quirk};
use crate::stage::view::DrawContext;

/// A bird with room round it is drawn larger than life: this much when far, and when near.
const ENLARGED: [f32; 2] = [1.15, 1.3];
/// No wingspan is less than this share of the picture's shorter side. A soloist's reaches the second.
const SMALLEST: f32 = 0.005;
const SOLOIST: f32 = 0.135;
/// The wall turns each bird by up to this much, in radians, to show its wings: edge on they are a line.
const WALL_TILT: f32 = 0.62;
/// Wings that have snapped down at a stroke: the place in a wingbeat, in radians, and the swing.
const SNAPPED: (f32, f32) = (5.2, 1.15);
/// The place and the swing of gliding wings: a shallow V that shows from the side.
const GLIDING: (f32, f32) = (2.3, 0.45);
pub struct SpeciesLook {
    outline: usize,
    colour: Vec3,
    wingspan_m: f32,
    wingbeat_hz: f32,
    pub rare: bool,
}

/// An instance for `bird.glsl`, and the wingspan in pixels.
pub type BirdPose = ([Vec4; 4], f32);

impl SpeciesLook {
    pub fn of(species: &Species) -> Self {
        Self {
            outline: OUTLINES
                .iter()
                .position(|known| *known == species.outline)
                .unwrap_or(0),
            colour: Colour::typed(&species.colour).map_or(Vec3::ONE, |it| it.0),
            wingspan_m: species.wingspan_m,
            wingbeat_hz: species.wingbeat_hz,
            rare: species.rare,
        }
    }

    pub fn pose(&self, sighting: &BirdFrame, context: &DrawContext) -> BirdPose {
        let (bird, at) = (sighting.bird, sighting.at());
        let [temper, build] = [0, 1].map(|aspect| quirk(bird.id, aspect));
        let forward = bird.velocity.try_normalize().unwrap_or(Vec3::X);
        let level_left = Vec3::Z.cross(forward).try_normalize().unwrap_or(Vec3::Y);
        let (level_up, (lean, upright)) = (forward.cross(level_left), bird.roll.sin_cos());
        let (left, up) = (
            level_left * upright - level_up * lean,
            level_up * upright + level_left * lean,
        );
        let (near, tilt) = match context.camera.view {
            View::Wall => (
                smoothstep(-1.0, -8.5, at.y / context.scale),
                Vec2::from_angle(
                    WALL_TILT
                        * (0.6 - 5.0 * up.y).clamp(-1.0, 1.0)
                        * (1.0 - 0.6 * forward.y.abs() * (1.0 - sighting.sizing.throng)),
                ),
            ),
            View::Table => (smoothstep(-1.0, 9.0, at.z / context.scale), Vec2::Y),
        };
        let span_px = self.span_px(sighting, near, build, context);
        let seen = |axis: Vec3| Vec2::new(axis.x, -axis.z * tilt.x - axis.y * tilt.y) * span_px;

        let instance = [
            (context.camera.project(at), seen(forward)).into(),
            (seen(left), seen(up)).into(),
            self.wings(sighting, forward.z, [temper, build]),
            tint(self.colour, sighting, near, temper, context),
        ];
        (instance, span_px)
    }

    /// Phase, swing, how far shut, and outline.
    fn wings(
        &self,
        &BirdFrame {
            bird, lag_s, cue, ..
        }: &BirdFrame,
        climb: f32,
        [temper, build]: [f32; 2],
    ) -> Vec4 {
        let plumage = Plumage::of(OUTLINES[self.outline]);
        // Left to itself it beats in bursts, always when it climbs, and glides when it descends.
        let bursts = (bird.age_s - lag_s) * self.wingbeat_hz / mix(5.0, 8.0, build) + temper;
        let burst = (2.0 * bursts.fract() - 1.0).abs();
        let effort = climb * if plumage.bounds { 0.6 } else { 2.2 };
        let own = smoothstep(-0.16, 0.16, burst - plumage.resting + effort);
        let beating = mix(own, mix(0.15, 1.15, cue.beat), cue.in_step);
        let shut = f32::from(plumage.bounds) * (1.0 - beating).max(0.0) * (1.0 - 0.5 * cue.in_step);
        let phase = TAU * (bird.wing_turns - bird.wingbeat_hz * lag_s);
        let mut wings = (phase, mix(0.07, 1.0, beating));
        for (held, share) in [(GLIDING, cue.glide), (SNAPPED, cue.wave)] {
            if share > 0.0 {
                let arrow = |(phase, swing): (f32, f32)| Vec2::from_angle(phase) * swing;
                let both = arrow(wings).lerp(arrow(held), share);
                wings = (both.to_angle(), both.length());
            }
        }
        let (phase, swing) = (wings.0, wings.1 * plumage.stroke);
        Vec4::new(
            phase,
            swing,
            shut * (1.0 - cue.glide.max(cue.wave)),
            self.outline as f32,
        )
    }

    fn span_px(&self, sighting: &BirdFrame, near: f32, build: f32, context: &DrawContext) -> f32 {
        let (bird, sizing) = (sighting.bird, sighting.sizing);
        // The small gain more than the large.
        let alone = (mix(ENLARGED[0], ENLARGED[1], near) + 1.2 * sizing.first_few)
            * (context.scale * (0.6 / self.wingspan_m).sqrt()).sqrt();
        let size = mix(
            alone.min(sizing.in_the_mass * mix(0.95, 1.05, near)),
            alone,
            sizing.prominence,
        );
        // Behind the tree, perspective alone would leave specks.
        let afar = match context.camera.view {
            View::Wall => 1.0 + 0.4 * smoothstep(-2.0, 6.0, bird.position.y / context.scale),
            View::Table => 1.0,
        };
        let span_m = self.wingspan_m
            * mix(0.82, 1.12, build)
            * size
            * mix(1.0, 0.74, sizing.ambience)
            * mix(1.0, 0.8, sighting.cue.tightness)
            * afar
            * (1.0 + 0.9 * sizing.lead)
            * mix(0.6, 1.0, bird.regard);
        let side_px = context.camera.size.min_element();
        let span_px = (span_m * context.camera.px_per_m(sighting.at())).max(SMALLEST * side_px);
        let solo = smoothstep(0.0, 1.0, bird.limelight) * (1.0 - sizing.throng);
        mix(span_px, span_px.max(SOLOIST * side_px), solo)
            * mix(0.3, 1.0, bird.presence)
            * (1.0 + 0.15 * sighting.flash())
    }
}
