//! The picture: draws the world to the window or to an image, and changes nothing in it.
//! Imports `model`, `config` and `world`. `scenery.rs` has the order of painting.

mod air;
mod backdrop;
mod birds;
mod brush;
mod camera;
mod curtain;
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
use crate::model::{Fault, Micros};
use camera::Framing;
use curtain::Curtain;
use gpu::Canvas;
pub use gpu::Renderer;
use lens::Lens;
use light::Light;
#[cfg(feature = "bench")]
pub use quality::LADDER;
use quality::{Detail, Governor};
pub use scene::{Exposure, Scene};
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
    curtain: Curtain,
    governor: Governor,
}

impl Stage {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        Ok(Self {
            settings: config.picture.clone(),
            framing: Framing::of(config),
            scale: config.tree.scale,
            scenery: Scenery::new(config)?,
            lens: Lens::new()?,
            easel: None,
            print: None,
            curtain: Curtain::default(),
            governor: Governor::new(Renderer::in_use().is_software()),
        })
    }

    /// Whether an edit needs a new stage and a new scene. `adjust` takes up any other.
    pub fn is_outdated_by(old: &Config, new: &Config) -> bool {
        let has_same_keys =
            (old.stations.iter().map(|s| &s.keys)).eq(new.stations.iter().map(|s| &s.keys));
        !(old.has_same_layout(new)
            && has_same_keys
            && (old.picture.view, &old.plaza) == (new.picture.view, &new.plaza)
            && (&old.species, &old.flock) == (&new.species, &new.flock))
    }

    pub fn adjust(&mut self, settings: &PictureSettings) {
        if settings.caption != self.settings.caption {
            self.scenery.lettering.set_caption(&settings.caption);
        }
        self.settings.clone_from(settings);
    }

    /// The level at which the window is drawn: never `Auto`.
    pub fn quality(&self) -> Quality {
        match self.settings.quality {
            Quality::Auto => self.governor.quality(),
            fixed => fixed,
        }
    }

    /// Covers the window. `frame_time` is how long the last frame took.
    pub fn draw(&mut self, scene: &Scene, exposure: &Exposure, frame_time: Micros) {
        // After hours the frame loop rests, which must not pass for slow frames.
        if self.settings.quality == Quality::Auto && exposure.open {
            self.governor.observe(frame_time);
        }
        let window = Vec2::from(macroquad::miniquad::window::screen_size()).as_uvec2();
        let brightness = self.paint(scene, exposure, window, self.quality());
        // The window's y runs upwards.
        let corners = self
            .settings
            .keystone
            .map(|corner| Vec2::new(corner.x, 1.0 - corner.y));
        let covers = brightness > 0.0 && !self.is_keystoned();
        gpu::paint_window(covers, || self.present(corners, brightness, exposure.time));
    }

    /// The picture as RGBA, top row first, at high quality unless a level is set.
    pub fn photograph(
        &mut self,
        scene: &Scene,
        exposure: &Exposure,
        width: u32,
        height: u32,
    ) -> Vec<u8> {
        let size = UVec2::new(width, height);
        let brightness = self.paint(scene, exposure, size, self.settings.quality);
        let print = self
            .print
            .take()
            .filter(|print| print.size == size)
            .unwrap_or_else(|| Canvas::new(size));
        print.paint(|| self.present(self.settings.keystone, brightness, exposure.time));
        let mut rgba = self.print.insert(print).pixels();
        rgba.iter_mut()
            .skip(3)
            .step_by(4)
            .for_each(|alpha| *alpha = u8::MAX);
        rgba
    }

    /// Paints the easel, unless it is dark. Returns the brightness to show it with.
    fn paint(&mut self, scene: &Scene, exposure: &Exposure, size: UVec2, quality: Quality) -> f32 {
        let brightness = self.curtain.brightness(exposure.time, exposure.open);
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
            light: Light::at(exposure.time),
            detail,
            impressions: &scene.impressions,
            wakes: &scene.wakes,
            blossom: scene.blossom,
            time: exposure.time,
            beat: scene.beat,
            calm: self.settings.calm,
            scale: self.scale,
        };
        self.scenery.paint(easel, scene, exposure, &shot, bordered);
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
