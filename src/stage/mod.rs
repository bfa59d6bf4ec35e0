//! The picture: draws the world to the window or to an image, and changes nothing in it.
//! Imports `model`, `config` and the views of `flock` and `crowd`. `scenery.rs` has the order of painting.

mod air;
mod backdrop;
#[cfg(feature = "bench")]
pub mod bench;
mod birds;
mod brush;
mod camera;
mod curves;
mod drums;
mod emblem;
mod gpu;
mod impressions;
mod lens;
mod lettering;
mod light;
mod people;
mod props;
mod quality;
mod scene;
mod scenery;
mod shot;
mod tree;

use glam::{UVec2, Vec2};

use crate::config::{Config, PictureSettings, Quality};
use crate::flock::BirdView;
use crate::model::{Micros, Ratings, Stroke};
use camera::Framing;
use gpu::Canvas;
pub use gpu::Renderer;
use impressions::{Curtain, Impressions};
use lens::Lens;
use light::Light;
use quality::{Detail, Governor};
pub use scene::Scene;
use scenery::{Easel, Scenery};
use shot::Shot;

const BLOOM_STRENGTH: f32 = 0.75;

/// Must be made, used and dropped on the window's thread, while the window is open.
pub struct Stage {
    settings: PictureSettings,
    framing: Framing,
    scale: f32,
    scenery: Scenery,
    lens: Lens,
    easel: Option<Easel>,
    print: Option<Canvas>,
    impressions: Impressions,
    curtain: Curtain,
    governor: Governor,
}

impl Stage {
    /// `seed` varies the sparks and the ways that light takes through the tree.
    pub fn new(config: &Config, seed: u64) -> Result<Self, String> {
        Ok(Self {
            settings: config.picture.clone(),
            framing: Framing::of(config),
            scale: config.tree.scale,
            scenery: Scenery::new(config)?,
            lens: Lens::new()?,
            easel: None,
            print: None,
            impressions: Impressions::new(seed),
            curtain: Curtain::default(),
            governor: Governor::new(Renderer::in_use().is_software()),
        })
    }

    /// Takes up every setting but the view, which needs a new stage.
    pub fn adjust(&mut self, settings: &PictureSettings) {
        if settings.caption != self.settings.caption {
            self.scenery.lettering.set_caption(&settings.caption);
        }
        self.settings.clone_from(settings);
    }

    /// The stroke shows in the next frame.
    pub fn hear(&mut self, stroke: &Stroke) {
        self.impressions.hear(stroke);
    }

    /// Follows every step of the world, drawn or not.
    pub fn step(&mut self, time: Micros, ratings: &Ratings, birds: &[BirdView]) {
        self.impressions.step(time, ratings);
        self.scenery.birds.step(time, birds);
    }

    /// The level at which the window is drawn: never `Auto`.
    pub fn quality(&self) -> Quality {
        match self.settings.quality {
            Quality::Auto => self.governor.quality(),
            fixed => fixed,
        }
    }

    /// Covers the window. `frame_time` is how long the last frame took.
    pub fn draw(&mut self, scene: &Scene, frame_time: Micros) {
        // After hours the frame loop rests, which must not pass for slow frames.
        if self.settings.quality == Quality::Auto && scene.open {
            self.governor.observe(frame_time);
        }
        let window = Vec2::from(macroquad::miniquad::window::screen_size()).as_uvec2();
        let brightness = self.paint(scene, window, self.quality());
        // The window's y runs upwards.
        let corners = self
            .settings
            .keystone
            .map(|corner| Vec2::new(corner.x, 1.0 - corner.y));
        let covers = brightness > 0.0 && !self.is_keystoned();
        gpu::paint_window(covers, || self.present(corners, brightness, scene.time));
    }

    /// The picture as RGBA, top row first, at high quality unless a level is set.
    pub fn photograph(&mut self, scene: &Scene, width: u32, height: u32) -> Vec<u8> {
        let size = UVec2::new(width, height);
        let brightness = self.paint(scene, size, self.settings.quality);
        let print = self
            .print
            .take()
            .filter(|print| print.size == size)
            .unwrap_or_else(|| Canvas::new(size));
        print.paint(|| self.present(self.settings.keystone, brightness, scene.time));
        let mut rgba = self.print.insert(print).pixels();
        rgba.iter_mut()
            .skip(3)
            .step_by(4)
            .for_each(|alpha| *alpha = u8::MAX);
        rgba
    }

    /// Paints the easel, unless it is dark. Returns the brightness to show it with.
    fn paint(&mut self, scene: &Scene, size: UVec2, quality: Quality) -> f32 {
        let brightness = self.curtain.brightness(scene.time, scene.open);
        if brightness == 0.0 {
            return brightness;
        }
        let (detail, bordered) = (Detail::of(quality), self.is_keystoned());
        self.easel
            .take_if(|easel| easel.made_for != (size, quality));
        let easel = self.easel.get_or_insert_with(|| {
            self.scenery.easel(
                self.framing.camera(detail.drawn_size(size).as_vec2()),
                (size, quality),
            )
        });
        let shot = Shot {
            camera: easel.camera,
            light: Light::at(scene.time),
            detail,
            impressions: &self.impressions,
            time: scene.time,
            beat: scene.ratings.beat,
            calm: self.settings.calm,
            scale: self.scale,
        };
        self.scenery.paint(easel, scene, &shot, bordered);
        if let Some(bloom) = &easel.bloom {
            self.lens.gather(&easel.picture, bloom);
        }
        brightness
    }

    fn is_keystoned(&self) -> bool {
        self.settings.keystone != PictureSettings::WHOLE_WINDOW
    }

    fn present(&self, corners: [Vec2; 4], brightness: f32, time: Micros) {
        if let Some(easel) = self.easel.as_ref().filter(|_| brightness > 0.0) {
            let (glow, motion) = if self.settings.calm {
                (shot::CALM_GLOW, shot::CALM_MOTION)
            } else {
                (1.0, 1.0)
            };
            let bloom = easel
                .bloom
                .as_ref()
                .map(|bloom| (bloom, BLOOM_STRENGTH * glow));
            self.lens
                .present(&easel.picture, bloom, corners, brightness);
            self.lens.reflect(
                &easel.picture,
                &easel.camera,
                corners,
                brightness,
                time,
                motion,
            );
        }
    }
}
