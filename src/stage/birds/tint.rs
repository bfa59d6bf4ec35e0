//! A bird's colour: its own, its drum's, and the light on it.

use glam::{Vec3, Vec4};

use super::bird_frame::BirdFrame;
use crate::flock::BirdView;
use crate::model::{Act, smoothstep};
use crate::stage::paint::{LAMPLIGHT, LUMA, mix};
use crate::stage::scene::livery;
use crate::stage::view::DrawContext;

/// The underside that a stroke's wave shows. It is not white, so neither is any number of them.
const UNDERSIDE: Vec3 = Vec3::new(1.0, 0.9, 0.72);
/// How much of a bird's colour is its drum's. The rest is its species'.
const LIVERY: f32 = 0.8;
/// Thousands of bright specks would sparkle, so a throng is half clear, and at most this
/// bright and this red.
const THRONGS_OPACITY: f32 = 0.5;
const THRONGS_BRIGHTEST: f32 = 0.65;
const THRONGS_REDDEST: f32 = 0.85;
/// So is the wreath in which all flocks meet for a finale: its mass, and those that stand out.
const WREATHS_OPACITY: (f32, f32) = (0.42, 0.85);
/// The opacity of birds that do not stand out, where several flocks cross and their flicker adds up.
const MASS_IN_COMPANY: f32 = 0.72;
/// Dimming goes towards this, since a plainly darkened gold is olive.
const DUSKY: Vec3 = Vec3::new(0.5, -0.25, 0.2);

/// With its opacity. `near` and `temper` are in 0..1.
pub fn tint(
    own: Vec3,
    sighting: &BirdFrame,
    near: f32,
    temper: f32,
    context: &DrawContext,
) -> Vec4 {
    let (bird, sizing, wave) = (sighting.bird, sighting.sizing, sighting.flash());
    // Far birds sink into the dusk. In a throng, birds that roll together make a dark band.
    let in_a_throng = mix(1.0, 0.5, smoothstep(0.5, 0.85, bird.roll.abs()));
    let in_the_mass =
        mix(mix(0.88, 0.92, near), in_a_throng, sizing.throng) * mix(0.88, 1.1, temper);
    let light = mix(
        in_the_mass,
        mix(0.95, 1.0, near),
        sizing.prominence.max(bird.limelight),
    );
    let light = (light + 0.45 * wave + 0.2 * sighting.cue.glide * (1.0 - sizing.throng)).min(1.0)
        * mix(0.5, 1.0, bird.regard)
        * mix(0.7, 1.0, context.glow());
    let feathers = own
        .lerp(
            livery(bird, context.emblems)
                .lerp(UNDERSIDE, 0.1 + 0.14 * sizing.throng + 0.25 * sizing.lead),
            LIVERY + 0.06 * sizing.throng,
        )
        .lerp(UNDERSIDE, 0.4 * wave);
    let dimmed = (THRONGS_BRIGHTEST / feathers.dot(LUMA).max(1e-3)).min(1.0);
    let feathers = feathers
        * Vec3::ONE.lerp(
            DUSKY,
            (1.0 - dimmed) * sizing.throng.max(0.5 * sizing.translucency),
        );
    let feathers = feathers.min(Vec3::new(
        mix(1.0, THRONGS_REDDEST, sizing.throng),
        1.0,
        1.0,
    ));
    let opacity = smoothstep(0.0, 0.6, bird.presence)
        * mix(
            1.0,
            MASS_IN_COMPANY,
            sizing.company * (1.0 - sizing.prominence),
        )
        * mix(
            1.0,
            THRONGS_OPACITY,
            sizing.translucency * (1.0 - bird.limelight),
        )
        * mix(
            1.0,
            mix(WREATHS_OPACITY.0, WREATHS_OPACITY.1, sizing.prominence),
            in_wreath(bird, context) * mix(0.55, 1.0, sizing.ambience.max(sizing.throng)),
        );
    // Shade deepens a hue, where plain darkening would turn gold to khaki.
    let shade = (feathers * feathers * feathers).lerp(context.light.high, 0.72);
    let colour = shade.lerp(feathers, light * light.sqrt());
    LAMPLIGHT.lerp(colour, bird.presence).extend(opacity)
}

fn in_wreath(bird: &BirdView, context: &DrawContext) -> f32 {
    match context.finale.filter(|_| bird.station.is_none()) {
        Some(finale) if finale.act == Act::Gathering => {
            smoothstep(0.0, 0.6, finale.age_s(context.time)) * smoothstep(1.0, 0.8, bird.changing)
        }
        finale => f32::from(finale.is_some()) * smoothstep(1.0, 0.8, bird.changing),
    }
}
