//! How one bird of a species looks in this frame: its wingbeat, bank, size and colour.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::plumage::{OUTLINES, Plumage};
use super::sizing::Sizing;
use crate::config::{Species, View};
use crate::flock::BirdView;
use crate::model::smoothstep;
use crate::stage::curves::{mix, quirk};
use crate::stage::light::LAMPLIGHT;
use crate::stage::shot::Shot;

/// A bird with room round it is drawn larger than life: this much when far, and when near.
const ENLARGED: [f32; 2] = [0.95, 1.6];
/// No wingspan is less than this share of the picture's shorter side.
const SMALLEST: f32 = 0.005;
/// The wall turns each bird by up to this much, in radians, to show its wings: edge on they are a line.
const WALL_TILT: f32 = 0.62;

pub struct Kind {
    outline: usize,
    pub colour: Vec3,
    wingspan_m: f32,
    wingbeat_hz: f32,
    pub rare: bool,
}

impl Kind {
    pub fn of(species: &Species) -> Self {
        Self {
            outline: OUTLINES
                .iter()
                .position(|known| *known == species.outline)
                .unwrap_or(0),
            colour: Vec3::from(species.rgb().unwrap_or([255; 3]).map(f32::from)) / 255.0,
            wingspan_m: species.wingspan_m,
            wingbeat_hz: species.wingbeat_hz,
            rare: species.rare,
        }
    }

    /// A bird's instance for `bird.glsl`, and its wingspan in pixels.
    pub fn pose(
        &self,
        bird: &BirdView,
        at: Vec3,
        age_s: f32,
        sizing: Sizing,
        shot: &Shot,
    ) -> ([Vec4; 4], f32) {
        let Sizing {
            prominence,
            in_the_mass,
            first_few,
        } = sizing;
        let plumage = Plumage::of(OUTLINES[self.outline]);
        let [temper, build] = [0, 1].map(|aspect| quirk(bird.id, aspect));
        let forward = bird.velocity.try_normalize().unwrap_or(Vec3::X);
        let level_left = Vec3::Z.cross(forward).try_normalize().unwrap_or(Vec3::Y);
        let (level_up, (lean, upright)) = (forward.cross(level_left), bird.roll.sin_cos());
        let (left, up) = (
            level_left * upright - level_up * lean,
            level_up * upright + level_left * lean,
        );

        // It beats its wings in bursts, always when it climbs, and glides when it descends.
        let beats = age_s * self.wingbeat_hz * mix(0.88, 1.12, temper) + build;
        let burst = (2.0 * (beats / mix(5.0, 8.0, build) + temper).fract() - 1.0).abs();
        let beating = smoothstep(
            -0.16,
            0.16,
            burst - plumage.resting + forward.z * if plumage.bounds { 0.6 } else { 2.2 },
        );
        let shut = if plumage.bounds { 1.0 - beating } else { 0.0 };
        let wings = Vec4::new(
            beats.fract() * TAU,
            plumage.stroke * mix(0.07, 1.0, beating),
            shut,
            self.outline as f32,
        );

        let (near, tilt) = match shot.camera.view {
            View::Wall => (
                smoothstep(1.0, -7.5, at.y / shot.scale),
                Vec2::from_angle(
                    WALL_TILT * (0.6 - 5.0 * up.y).clamp(-1.0, 1.0) * (1.0 - 0.6 * forward.y.abs()),
                ),
            ),
            View::Table => (smoothstep(1.5, 7.5, at.z / shot.scale), Vec2::Y),
        };
        // The small gain more than the large.
        let alone = (mix(ENLARGED[0], ENLARGED[1], near) + 0.6 * first_few)
            * (shot.scale * (0.6 / self.wingspan_m).sqrt()).sqrt();
        let size = mix(
            alone.min(in_the_mass * mix(0.75, 1.15, near)),
            alone,
            prominence,
        );
        let span_m = self.wingspan_m * mix(0.82, 1.12, build) * size;
        let span_px = (span_m * shot.camera.px_per_m(at))
            .max(SMALLEST * shot.camera.size.min_element())
            * mix(0.3, 1.0, bird.presence);
        let seen = |axis: Vec3| Vec2::new(axis.x, -axis.z * tilt.x - axis.y * tilt.y) * span_px;
        // Far birds sink into the dusk, and a bank that shows the wings makes a wave of light.
        let shown = up.dot(Vec3::new(0.0, -tilt.x, tilt.y)).abs();
        let light = mix(0.42, 0.85, near * near) * mix(0.72, 1.15, temper) + 0.16 * shown;
        let colour = shot.light.high.lerp(
            self.colour,
            mix(light, 0.7 + 0.4 * near, prominence).min(1.0) * mix(0.6, 1.0, shot.glow()),
        );
        let tint =
            LAMPLIGHT
                .lerp(colour, bird.presence)
                .extend(smoothstep(0.0, 0.6, bird.presence));
        (
            [
                (shot.camera.project(at), seen(forward)).into(),
                (seen(left), seen(up)).into(),
                wings,
                tint,
            ],
            span_px,
        )
    }
}
