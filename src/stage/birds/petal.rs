//! How one of the finale's birds looks. It leaves the tree as a petal and comes back as a leaf.
//!
//! Thousands of bright specks would sparkle, so nearly all are faint, and shine only where they bunch.
//! A few shine, and leave trails.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::cue::BirdCue;
use super::great_figure::GreatFigure;
use crate::config::{Config, Season, Species, View};
use crate::flock::BirdView;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, CRISP_PX, FLAME, Knot, LUMA, mix, quirk, solid};
use crate::stage::scene::{Trail, livery};
use crate::stage::view::DrawContext;

/// A bird's opacity in the murmuration, and then within the figure and astray from it.
const FAINT_OPACITY: f32 = 0.42;
const FIGURES_OPACITY: (f32, f32) = (0.38, 0.15);
/// Just too little to be given a dark edge.
const SHINING_OPACITY: f32 = 0.85;
const SHINING_SIZE: f32 = 1.3;
/// A handful of those that shine are up to this much larger again.
const HERO_SIZE: f32 = 3.6;
const HAZE_M: f32 = 2.2;
const HAZE_OPACITY: f32 = 0.26;
/// With more birds than this, each is smaller.
const USUAL_BIRDS: f32 = 6000.0;

pub struct Petal {
    wingspan_m: f32,
    /// From one edge of the murmuration through its middle to the other.
    hues: [Vec3; 3],
    figure: GreatFigure,
}

impl Petal {
    pub fn new(config: &Config) -> Self {
        Self {
            wingspan_m: Species::blossom(&[]).wingspan_m * config.tree.scale,
            hues: Default::default(),
            figure: GreatFigure::default(),
        }
    }

    pub fn ready(&mut self, context: &DrawContext) {
        self.hues = Season::of(context.year.present)
            .crown
            .in_flight
            .map(|it| it.0);
        self.figure.ready(context);
    }

    /// An instance for `bird.glsl`.
    pub fn pose(
        &self,
        bird: &BirdView,
        lag_s: f32,
        cue: BirdCue,
        context: &DrawContext,
    ) -> [Vec4; 4] {
        let at = bird.position - bird.velocity * lag_s;
        let [temper, build] = [0, 1].map(|aspect| quirk(bird.id, aspect));
        let crowding = (USUAL_BIRDS / context.trail_history.petals as f32)
            .sqrt()
            .min(1.0);
        let pixel = context.camera.project(at);
        let shine = f32::from(context.trail_history.shines(bird));
        let span_m = self.wingspan_m
            * mix(0.75, 1.1, build)
            * mix(
                crowding,
                SHINING_SIZE + 0.7 * self.figure.formed + HERO_SIZE * build.powi(40),
                shine,
            );
        let span_px = span_m
            * context.camera.px_per_m(at)
            * mix(0.5, 1.0, bird.presence)
            * (1.0 + 0.7 * shine * (1.0 - build.powi(40)) * cue.wave);

        // It always shows its back or its breast, since edge on it would be lost.
        let heading = match context.camera.view {
            View::Wall => Vec2::new(bird.velocity.x, -bird.velocity.z - 0.3 * bird.velocity.y),
            View::Table => Vec2::new(bird.velocity.x, -bird.velocity.y),
        };
        let forward = heading.normalize_or(Vec2::X) * span_px;
        let left = forward.perp() * (0.6 + 0.4 * bird.roll.cos());
        let phase = TAU * (bird.wing_turns - bird.wingbeat_hz * lag_s);
        [
            (pixel, forward).into(),
            (left, forward.perp() * 0.3).into(),
            Vec4::new(phase, mix(0.7, 0.3, cue.glide), 0.0, 0.0),
            self.tint(bird, cue, [temper, shine], pixel, context),
        ]
    }

    /// Those that shine light up the air round them, which gives the sheet a body.
    pub fn draw_haze(
        &self,
        brush: &mut Brush,
        bird: &BirdView,
        cue: BirdCue,
        context: &DrawContext,
    ) {
        let pixel = context.camera.project(bird.position);
        let colour = self.tint(bird, cue, [1.0, 0.0], pixel, context).xyz();
        let radius = HAZE_M * context.scale * context.camera.px_per_m(bird.position);
        // As it leaves the tree, it still has the blossom's light.
        let fresh = smoothstep(3.5, 1.0, bird.age_s);
        let colour = (colour * colour.lerp(Vec3::ONE, 0.4)).lerp(context.light.petal, 0.7 * fresh);
        let ink = solid(colour)
            * HAZE_OPACITY
            * (1.0 + 0.8 * fresh)
            * bird.presence
            * (1.0 - 0.6 * self.figure.formed);
        brush.glow(pixel, Vec2::splat(radius), ink);
    }

    fn tint(
        &self,
        bird: &BirdView,
        cue: BirdCue,
        [temper, shine]: [f32; 2],
        pixel: Vec2,
        context: &DrawContext,
    ) -> Vec4 {
        let [low, middle, high] = self.hues;
        let own = middle.lerp(if bird.lane < 0.0 { low } else { high }, bird.lane.abs());
        let ((its_part, inside), formed) = (self.figure.at(pixel), self.figure.formed);
        let grown = context
            .light
            .petal
            .lerp(own, smoothstep(0.5, 3.0, bird.age_s))
            .lerp(
                its_part.lerp(Vec3::ONE, 0.15 * temper),
                formed * smoothstep(0.0, 0.5, inside),
            );
        let over_her_drum = cue.in_step * smoothstep(6.0, 1.0, f32::from(bird.reach));
        let feathers = match bird.station {
            Some(_) => grown.lerp(
                as_bright_as(livery(bird, context.emblems), grown),
                (mix(0.6, 1.0, shine) * cue.wave).max(0.8 * over_her_drum) * (1.0 - 0.6 * formed),
            ),
            None => grown.lerp(context.light.leaf, smoothstep(1.0, 0.2, bird.changing)),
        };
        let far = match context.camera.view {
            View::Wall => smoothstep(-4.0, 6.0, bird.position.y / context.scale),
            View::Table => 0.0,
        };
        let light = mix(0.9, 1.0, temper)
            * mix(1.0, 0.9, far)
            * (1.0 + 0.08 * formed)
            * mix(0.7, 1.0, context.glow());
        // A strong red is the hardest on the eye when it flickers.
        let red = feathers.x.min(feathers.yz().length());
        let free = FAINT_OPACITY * mix(0.85, 1.0, smoothstep(1.5, 4.0, bird.age_s));
        let faint = (feathers.with_x(red) * light).extend(mix(
            free,
            mix(FIGURES_OPACITY.1, FIGURES_OPACITY.0, inside),
            formed,
        ));
        let tint = faint.lerp(
            feathers
                .lerp(FLAME, 0.6)
                .extend(mix(SHINING_OPACITY, 0.7 * SHINING_OPACITY, formed)),
            shine,
        );
        tint * Vec3::ONE.extend(bird.presence)
    }

    pub fn draw_trail(
        &self,
        brush: &mut Brush,
        knots: &mut Vec<Knot>,
        [centre, _, _, tint]: [Vec4; 4],
        trail: &Trail,
        context: &DrawContext,
    ) {
        let width_px = (0.02 * centre.zw().length()).min(0.001 * context.camera.size.y);
        let knot = |at: Vec2, fresh: f32| Knot {
            at,
            radius: width_px * (0.3 + fresh),
            ink: solid(tint.xyz())
                * (0.45
                    * fresh
                    * tint.w
                    * trail.strength
                    * context.glow()
                    * (1.0 - 0.5 * self.figure.formed)),
        };
        knots.clear();
        knots.push(knot(centre.xy(), 1.0));
        let points = trail.points(context.detail.trail_stride, context.time);
        knots.extend(points.map(|(point, fresh)| knot(context.camera.project(point.at), fresh)));
        brush.ribbon(knots.len(), CRISP_PX, |index| knots[index]);
    }
}

/// A stroke changes the sheet's colour and not its light, so no drumming makes it flash.
fn as_bright_as(colour: Vec3, other: Vec3) -> Vec3 {
    let brightness = |colour: Vec3| (colour * colour).dot(LUMA).sqrt();
    let (has, wanted) = (brightness(colour), 0.95 * brightness(other));
    match has > wanted {
        true => colour * wanted / has,
        false => colour.lerp(Vec3::ONE, (wanted - has) / (1.0 - has)),
    }
}
