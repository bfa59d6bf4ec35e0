//! What every part needs to know about the frame being drawn.

use glam::{Vec2, Vec3};

use super::camera::{Camera, SKY_UNIT};
use super::quality::Detail;
use crate::config::{Season, View};
use crate::flock::FigurePose;
use crate::model::{Beat, Finale, MAX_STATIONS, Micros, Seasons};
use crate::stage::birds::TrailHistory;
use crate::stage::paint::{Brush, Emblems, FLAME, Light, shine};
use crate::stage::scene::{EffectState, Scene};

/// What the calm setting leaves of decorative motion, and of glow.
pub const CALM_MOTION: f32 = 0.3;
pub const CALM_GLOW: f32 = 0.5;

/// What a frame is drawn from, whatever the camera.
pub struct FrameInputs<'a> {
    pub scene: &'a Scene,
    pub emblems: &'a Emblems,
    pub time: Micros,
    pub detail: Detail,
    pub calm: f32,
}

impl<'a> FrameInputs<'a> {
    pub fn seen_by(&self, camera: Camera, scale: f32) -> DrawContext<'a> {
        let scene = self.scene;
        DrawContext {
            camera,
            light: Light::at(self.time, scene.seasons),
            detail: self.detail,
            emblems: self.emblems,
            year: scene.seasons,
            figure: scene.figure,
            beats: &scene.beats,
            effects: &scene.effects,
            trail_history: &scene.trail_history,
            blossom: scene.blossom,
            finale: scene.finale,
            gale: scene.circle.gale,
            time: self.time,
            beat: scene.beat,
            calm: self.calm,
            scale,
        }
    }
}

#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub camera: Camera,
    pub light: Light,
    pub detail: Detail,
    pub emblems: &'a Emblems,
    pub year: Seasons,
    pub effects: &'a EffectState,
    pub trail_history: &'a TrailHistory,
    /// How far the tree is in flower, 0..1.
    pub blossom: f32,
    pub finale: Option<Finale>,
    pub figure: Option<FigurePose>,
    /// The wind that a rumble raises, 0..1.
    pub gale: f32,
    pub time: Micros,
    /// The band's beat, and each player's.
    pub beat: Beat,
    pub beats: &'a [Beat; MAX_STATIONS],
    /// How far the picture has become calm, 0..1.
    pub calm: f32,
    /// The size of the tree, and of all that keeps in proportion with it.
    pub scale: f32,
}

impl DrawContext<'_> {
    /// How much of the crown is in the air, 0..1.
    pub fn bareness(&self) -> f32 {
        self.finale.map_or(0.0, |finale| finale.bareness(self.time))
    }

    /// Each season that can be seen, with its share of the picture.
    pub fn seasons(&self) -> impl Iterator<Item = (&'static Season, f32)> + use<> {
        self.year
            .showing()
            .map(|(id, share)| (Season::of(id), share))
    }

    /// One of the seasons' numbers, as it is in this frame.
    pub fn seasonal(&self, number: impl Fn(&Season) -> f32) -> f32 {
        self.seasons()
            .map(|(season, share)| number(season) * share)
            .sum()
    }

    pub fn is_calm(&self) -> bool {
        self.calm > 0.5
    }

    pub fn motion(&self) -> f32 {
        1.0 + (CALM_MOTION - 1.0) * self.calm
    }

    /// How strongly things move in the wind.
    pub fn sway(&self) -> f32 {
        f32::from(self.detail.wind) * self.motion() * (1.0 + 3.5 * self.gale)
    }

    pub fn glow(&self) -> f32 {
        1.0 + (CALM_GLOW - 1.0) * self.calm
    }

    /// How many of `most` small moving things to draw.
    pub fn motes(&self, most: usize) -> u64 {
        (most as f32 * self.detail.motes * self.motion()) as u64
    }

    /// How far through a span of `beats` the music is: 0 on the beat.
    pub fn through_beats(&self, beats: f64) -> f32 {
        (self.beat.count_at(self.time) / beats).rem_euclid(1.0) as f32
    }

    /// How far through a span of `beats` one player is, on her own beat.
    pub fn through_beats_of(&self, station: usize, beats: f64) -> f32 {
        (self.beats[station].count_at(self.time) / beats).rem_euclid(1.0) as f32
    }

    /// 1 on the beat, dying away before the next.
    pub fn pulse(&self) -> f32 {
        (1.0 - self.through_beats(1.0)).powi(3)
    }

    /// The shadow that a metre of height throws on the ground at `at`.
    pub fn shadow_fall(&self, at: Vec2) -> Vec2 {
        match self.camera.view {
            View::Wall => {
                let sun_x = self.light.sun_aside * SKY_UNIT * (at.y - self.camera.eye.y);
                Vec2::new((at.x - sun_x) * 0.05 / self.scale - 0.2, -1.9)
            }
            View::Table => at / (at.length() + 1.0) * 1.25,
        }
    }

    /// A small flame with its halo.
    pub fn spark(&self, brush: &mut Brush, at: Vec2, radius: f32, colour: Vec3, strength: f32) {
        brush.glow(
            at,
            Vec2::splat(radius * 6.0),
            shine(colour, 0.6 * strength * self.glow()),
        );
        brush.dot(at, radius, shine(colour.lerp(FLAME, 0.65), strength));
    }
}
