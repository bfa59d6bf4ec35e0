//! How one of the finale's birds looks. It leaves the tree as a petal and comes back as a leaf.
//!
//! Thousands of bright specks would sparkle, so each is half clear. The light is in their numbers.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::cue::Cue;
use super::livery::livery;
use crate::config::{Config, Species, View};
use crate::flock::BirdView;
use crate::model::smoothstep;
use crate::stage::brush::rgb;
use crate::stage::curves::{mix, quirk};
use crate::stage::shot::Shot;

/// Each finale's colours, from one edge of the sheet through its middle to the other.
const HUES: [[u32; 3]; 4] = [
    [0xE080D8, 0xFFA0C4, 0xFFC890],
    [0x70C8F0, 0xB8A8F8, 0xF8A0D0],
    [0xF890A8, 0xF8B078, 0xF0D880],
    [0x78E0C8, 0x90C0F8, 0xD8A0F0],
];
const ON_THE_TREE: Vec3 = rgb(0xF0A8D0);
const LEAF: Vec3 = rgb(0x68B8A0);
const OPACITY: f32 = 0.55;
/// With more birds than this, each is smaller.
const USUAL_BIRDS: f32 = 6000.0;

pub struct Petal {
    wingspan_m: f32,
    hues: [Vec3; 3],
}

impl Petal {
    pub fn new(config: &Config) -> Self {
        Self {
            wingspan_m: Species::blossom(&[]).wingspan_m * config.tree.scale,
            hues: [ON_THE_TREE; 3],
        }
    }

    pub fn ready(&mut self, shot: &Shot) {
        if let Some(finale) = shot.finale {
            self.hues = HUES[finale.number % HUES.len()].map(rgb);
        }
    }

    /// An instance for `bird.glsl`.
    pub fn pose(&self, bird: &BirdView, lag_s: f32, cue: Cue, shot: &Shot) -> [Vec4; 4] {
        let at = bird.position - bird.velocity * lag_s;
        let [temper, build] = [0, 1].map(|aspect| quirk(bird.id, aspect));
        let crowding = (USUAL_BIRDS / shot.wakes.petals as f32).sqrt().min(1.0);
        let span_m =
            self.wingspan_m * crowding * mix(0.7, 1.1, build) * (1.0 + 0.9 * build.powi(60));
        let span_px = span_m
            * shot.camera.px_per_m(at)
            * mix(0.5, 1.0, bird.presence)
            * (1.0 + 0.2 * cue.wave);

        // It always shows its back or its breast, since edge on it would be lost.
        let heading = match shot.camera.view {
            View::Wall => Vec2::new(bird.velocity.x, -bird.velocity.z - 0.3 * bird.velocity.y),
            View::Table => Vec2::new(bird.velocity.x, -bird.velocity.y),
        };
        let forward = heading.normalize_or(Vec2::X) * span_px;
        let left = forward.perp() * (0.6 + 0.4 * bird.roll.cos());
        let phase = TAU * (bird.wing_turns - bird.wingbeat_hz * lag_s);
        [
            (shot.camera.project(at), forward).into(),
            (left, forward.perp() * 0.3).into(),
            Vec4::new(phase, mix(0.7, 0.3, cue.glide), 0.0, 0.0),
            self.tint(bird, cue, temper, shot),
        ]
    }

    fn tint(&self, bird: &BirdView, cue: Cue, temper: f32, shot: &Shot) -> Vec4 {
        let [low, middle, high] = self.hues;
        let own = middle.lerp(if bird.lane < 0.0 { low } else { high }, bird.lane.abs());
        let grown = ON_THE_TREE.lerp(own, smoothstep(0.5, 3.0, bird.age_s));
        let feathers = match bird.station {
            Some(_) => grown.lerp(livery(bird), 0.6 * cue.wave),
            None => grown.lerp(LEAF, smoothstep(1.0, 0.2, bird.changing)),
        };
        let far = match shot.camera.view {
            View::Wall => smoothstep(-4.0, 6.0, bird.position.y / shot.scale),
            View::Table => 0.0,
        };
        let light = mix(0.85, 1.0, temper) * mix(1.0, 0.85, far) * mix(0.7, 1.0, shot.glow());
        shot.light
            .high
            .lerp(feathers, light)
            .extend(OPACITY * bird.presence)
    }
}
