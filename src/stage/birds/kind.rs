//! How one bird of a species looks in this frame: its wingbeat, bank, size and colour.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::cue::Cue;
use super::livery::livery;
use super::plumage::{OUTLINES, Plumage};
use super::sizing::Sizing;
use crate::config::{Species, View};
use crate::flock::BirdView;
use crate::model::smoothstep;
use crate::stage::curves::{mix, quirk};
use crate::stage::light::LAMPLIGHT;
use crate::stage::shot::Shot;

/// A bird with room round it is drawn larger than life: this much when far, and when near.
const ENLARGED: [f32; 2] = [1.15, 1.3];
/// No wingspan is less than this share of the picture's shorter side. A soloist's reaches the second.
const SMALLEST: f32 = 0.005;
const SOLOIST: f32 = 0.135;
/// The wall turns each bird by up to this much, in radians, to show its wings: edge on they are a line.
const WALL_TILT: f32 = 0.62;
/// Wings that have snapped down at a stroke: the place in a wingbeat, in radians, and the swing.
const SNAPPED: (f32, f32) = (5.2, 1.15);
/// The same for a glide, in a shallow V that shows from the side.
const GLIDING: (f32, f32) = (2.3, 0.45);
/// The underside that a stroke's wave shows. It is not white, so neither is any number of them.
const UNDERSIDE: Vec3 = Vec3::new(1.0, 0.9, 0.72);
/// How much of its drum's colour a bird takes on where it could be someone else's, or in a throng.
const LIVERY: f32 = 0.86;

pub struct Kind {
    outline: usize,
    pub colour: Vec3,
    wingspan_m: f32,
    wingbeat_hz: f32,
    pub rare: bool,
}

/// A bird at one moment.
#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub bird: &'a BirdView,
    /// How long before the bird's last step this is.
    pub lag_s: f32,
    pub sizing: Sizing,
    pub cue: Cue,
}

/// An instance for `bird.glsl`, and the wingspan in pixels.
pub type Pose = ([Vec4; 4], f32);

impl Sighting<'_> {
    /// How much a stroke's wave lights it. A throng is so large that it may only roll.
    fn flash(&self) -> f32 {
        self.cue.wave * (1.0 - 0.85 * self.sizing.throng)
    }

    pub fn at(&self) -> Vec3 {
        self.bird.position - self.bird.velocity * self.lag_s
    }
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

    pub fn pose(&self, sighting: &Sighting, shot: &Shot) -> Pose {
        let (bird, at) = (sighting.bird, sighting.at());
        let [temper, build] = [0, 1].map(|aspect| quirk(bird.id, aspect));
        let forward = bird.velocity.try_normalize().unwrap_or(Vec3::X);
        let level_left = Vec3::Z.cross(forward).try_normalize().unwrap_or(Vec3::Y);
        let (level_up, (lean, upright)) = (forward.cross(level_left), bird.roll.sin_cos());
        let (left, up) = (
            level_left * upright - level_up * lean,
            level_up * upright + level_left * lean,
        );
        let (near, tilt) = match shot.camera.view {
            View::Wall => (
                smoothstep(-1.0, -8.5, at.y / shot.scale),
                Vec2::from_angle(
                    WALL_TILT
                        * (0.6 - 5.0 * up.y).clamp(-1.0, 1.0)
                        * (1.0 - 0.6 * forward.y.abs() * (1.0 - sighting.sizing.throng)),
                ),
            ),
            View::Table => (smoothstep(-1.0, 9.0, at.z / shot.scale), Vec2::Y),
        };
        let span_px = self.span_px(sighting, near, build, shot);
        let seen = |axis: Vec3| Vec2::new(axis.x, -axis.z * tilt.x - axis.y * tilt.y) * span_px;

        let tint = self.tint(sighting, near, temper, shot);
        let instance = [
            (shot.camera.project(at), seen(forward)).into(),
            (seen(left), seen(up)).into(),
            self.wings(sighting, forward.z, [temper, build]),
            tint,
        ];
        (instance, span_px)
    }

    fn tint(&self, sighting: &Sighting, near: f32, temper: f32, shot: &Shot) -> Vec4 {
        let (bird, sizing, wave) = (sighting.bird, sighting.sizing, sighting.flash());
        // Far birds sink into the dusk. In a throng, birds that roll together make a dark band.
        let in_a_throng = mix(1.0, 0.42, smoothstep(0.4, 0.8, bird.roll.abs()));
        let in_the_mass =
            mix(mix(0.74, 0.84, near), in_a_throng, sizing.throng) * mix(0.88, 1.1, temper);
        let light = mix(
            in_the_mass,
            mix(0.84, 0.97, near),
            sizing.prominence.max(bird.limelight),
        );
        let light = (light + 0.45 * wave).min(1.0)
            * mix(0.5, 1.0, bird.regard)
            * mix(0.7, 1.0, shot.glow());
        let worn = LIVERY * sizing.company.max(0.58 * sizing.throng);
        let feathers = self
            .colour
            .lerp(livery(bird).lerp(UNDERSIDE, 0.1), worn)
            .lerp(UNDERSIDE, 0.6 * wave);
        // Shade deepens a hue, where plain darkening would turn gold to khaki.
        let shade = (feathers * feathers * feathers).lerp(shot.light.high, 0.72);
        let colour = shade.lerp(feathers, light * light.sqrt());
        LAMPLIGHT
            .lerp(colour, bird.presence)
            .extend(smoothstep(0.0, 0.6, bird.presence))
    }

    /// Phase, swing, how far shut, and outline.
    fn wings(
        &self,
        &Sighting {
            bird, lag_s, cue, ..
        }: &Sighting,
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

    fn span_px(&self, sighting: &Sighting, near: f32, build: f32, shot: &Shot) -> f32 {
        let (bird, sizing) = (sighting.bird, sighting.sizing);
        // The small gain more than the large.
        let alone = (mix(ENLARGED[0], ENLARGED[1], near) + 1.2 * sizing.first_few)
            * (shot.scale * (0.6 / self.wingspan_m).sqrt()).sqrt();
        let size = mix(
            alone.min(sizing.in_the_mass * mix(0.95, 1.05, near)),
            alone,
            sizing.prominence,
        );
        // Behind the tree, perspective alone would leave specks.
        let afar = match shot.camera.view {
            View::Wall => 1.0 + 0.4 * smoothstep(-2.0, 6.0, bird.position.y / shot.scale),
            View::Table => 1.0,
        };
        let span_m = self.wingspan_m
            * mix(0.82, 1.12, build)
            * size
            * mix(1.0, 0.76, sizing.bustle)
            * afar
            * mix(0.6, 1.0, bird.regard);
        let side_px = shot.camera.size.min_element();
        let span_px = (span_m * shot.camera.px_per_m(sighting.at())).max(SMALLEST * side_px);
        let solo = smoothstep(0.0, 1.0, bird.limelight) * (1.0 - sizing.throng);
        mix(span_px, span_px.max(SOLOIST * side_px), solo)
            * mix(0.3, 1.0, bird.presence)
            * (1.0 + 0.28 * sighting.flash())
    }
}
