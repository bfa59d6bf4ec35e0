//! The picture: draws the world to the window or to an image, and changes nothing in it.
//! Imports `model`, `config` and `world`. `compositor/scenery.rs` has the order of painting.

mod birds;
mod compositor;
mod drums;
mod gpu;
mod landscape;
mod own_birds;
mod paint;
mod people;
mod png_file;
mod props;
mod raster;
mod scene;
mod signs;
mod touch;
mod tree;
mod view;

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};

use crate::config::{Config, PictureSettings, Quality, Station};
use crate::model::{Fault, Micros, StationId};
use crate::visit::OwnBird;
pub use compositor::ScreenMapping;
use compositor::{Fade, FittedTargets, PostProcess, Projection, RenderTargets, Scenery};
pub use gpu::Renderer;
use gpu::{Canvas, Target};
use paint::{Emblem, Emblems, Light};
pub use png_file::write_png;
pub use scene::{FrameParams, Scene};
pub use signs::{Bitmap, TextShaper, read_logo};
pub use touch::TouchMap;
pub use view::LADDER;
use view::{Detail, DrawContext, Framing, QualityGovernor};

/// Must be made, used and dropped on the window's thread, while the window is open.
pub struct Stage {
    settings: PictureSettings,
    framing: Framing,
    scale: f32,
    emblems: Emblems,
    scenery: Scenery,
    post_process: PostProcess,
    /// The render targets, with the size and the wind that they were made for.
    fitted: Option<((UVec2, bool), FittedTargets)>,
    film_canvas: Option<Canvas>,
    fade: Fade,
    calming: Fade,
    governor: QualityGovernor,
}

impl Stage {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let mut stage = Self {
            settings: config.picture.clone(),
            framing: Framing::of(config, drums::Drum::head_height_m(config.tree.scale)),
            scale: config.tree.scale,
            emblems: Emblem::all(config),
            scenery: Scenery::new(config)?,
            post_process: PostProcess::new()?,
            fitted: None,
            film_canvas: None,
            fade: Fade::default(),
            calming: Fade::default(),
            governor: QualityGovernor::new(Renderer::in_use().is_software()),
        };
        stage.adjust(config);
        Ok(stage)
    }

    /// Whether an edit needs a new stage and a new scene. `adjust` takes up any other.
    pub fn is_outdated_by(old: &Config, new: &Config) -> bool {
        let has_same_signs = (old.stations.iter().zip(&new.stations))
            .all(|(a, b)| (&a.keys, &a.name, &a.colour) == (&b.keys, &b.name, &b.colour));
        !(old.has_same_layout(new)
            && has_same_signs
            && old.drum_ids() == new.drum_ids()
            && old.framed_places() == new.framed_places()
            && (old.picture.view, &old.plaza) == (new.picture.view, &new.plaza)
            && (&old.species, &old.flock) == (&new.species, &new.flock))
    }

    pub fn adjust(&mut self, config: &Config) {
        let settings = &config.picture;
        self.scenery.drums =
            Vec::from_iter((0..config.stations.len()).map(|index| drums::Drum::new(config, index)));
        if settings.caption != self.settings.caption {
            self.scenery.lettering.set_captions(settings);
        }
        self.settings.clone_from(settings);
    }

    pub fn label_keys(&mut self, stations: &[Station], printed_on: impl Fn(&str) -> String) {
        self.scenery.lettering.set_keys(stations, printed_on);
    }

    pub fn show_logo(&mut self, logo: Option<&Arc<Bitmap>>) {
        self.scenery.lettering.set_logo(logo);
    }

    /// Why captions or names are left out.
    pub fn missing_fonts(&self) -> Vec<Fault> {
        self.scenery.lettering.lacks()
    }

    /// Draws the drums where these stations stand. Roots, birds and people follow with a new stage.
    pub fn carry_drums(&mut self, stations: &[Station]) {
        if stations.len() == self.scenery.drums.len() {
            for (drum, station) in self.scenery.drums.iter_mut().zip(stations) {
                drum.at = station.at;
            }
        }
    }

    /// How the last frame mapped the world to the window.
    pub fn mapping(&self) -> Option<ScreenMapping> {
        Some(ScreenMapping {
            camera: self.fitted.as_ref()?.1.targets.as_ref()?.camera,
            keystone: self.settings.keystone,
            scale: self.scale,
        })
    }

    /// The drum that was last drawn at this pixel, and whether the pixel is on its skin.
    pub fn drum_at(&self, pixel: Vec2) -> Option<(StationId, bool)> {
        let (((size, _), _), mapping) = (self.fitted.as_ref()?, self.mapping()?);
        let at = mapping.pixel_of_picture(pixel / size.as_vec2());
        touch::drum_at(&self.scenery.drums, &mapping.camera, self.scale, at)
    }

    /// The level at which the window is drawn: never `Auto`.
    pub fn quality(&self) -> Quality {
        match self.settings.quality {
            Quality::Auto => self.governor.quality(),
            fixed => fixed,
        }
    }

    /// Covers the window. `frame_time` is how long the last frame took. With a fault, the
    /// picture was drawn smaller and stretched, or at worst is black.
    pub fn draw(
        &mut self,
        scene: &Scene,
        params: &FrameParams,
        frame_time: Micros,
    ) -> Result<(), Fault> {
        // After hours the frame loop rests, which must not pass for slow frames.
        if self.settings.quality == Quality::Auto && params.open {
            self.governor.observe(frame_time);
        }
        self.paint(
            (scene, params),
            self.quality(),
            &Target::window(),
            Scenery::renew,
        )
    }

    /// The picture as RGBA, top row first, at high quality unless a level is set.
    pub fn render_to_image(
        &mut self,
        scene: &Scene,
        params: &FrameParams,
        size: [u32; 2],
    ) -> Result<Vec<u8>, Fault> {
        self.portray(scene, params, size, None)
    }

    /// The picture as for a film, with an own bird large in front of it.
    pub fn portray(
        &mut self,
        scene: &Scene,
        params: &FrameParams,
        size: [u32; 2],
        bird: Option<&OwnBird>,
    ) -> Result<Vec<u8>, Fault> {
        let film_canvas = self
            .film_canvas
            .take()
            .filter(|film_canvas| film_canvas.size == size.into());
        let film_canvas = film_canvas.map_or_else(|| Canvas::new(size.into()), Ok)?;
        let quality = self.settings.quality;
        self.paint(
            (scene, params),
            quality,
            &film_canvas.target(),
            Scenery::renew_for_film,
        )?;
        if let Some(bird) = bird {
            (self.scenery).paint_portrait(bird, &self.emblems, &film_canvas.target());
        }
        Ok(self.film_canvas.insert(film_canvas).pixels())
    }

    fn paint(
        &mut self,
        (scene, params): (&Scene, &FrameParams),
        quality: Quality,
        target: &Target,
        renew: fn(&mut Scenery, &mut RenderTargets, &DrawContext),
    ) -> Result<(), Fault> {
        let projection = Projection {
            corners: self.settings.keystone,
            brightness: self.fade.level(params.time, params.open),
        };
        let calm = self.calming.level(params.time, self.settings.calm);
        let context_for = |camera| DrawContext {
            camera,
            light: Light::at(params.time, scene.seasons),
            detail: Detail::of(quality),
            emblems: &self.emblems,
            year: scene.seasons,
            figure: scene.figure,
            beats: &scene.beats,
            effects: &scene.effects,
            trail_history: &scene.trail_history,
            blossom: scene.blossom,
            finale: scene.finale,
            gale: scene.circle.gale,
            time: params.time,
            beat: scene.beat,
            calm,
            scale: self.scale,
        };
        let wanted = (target.size, Detail::of(quality).wind);
        self.fitted.take_if(|(made_for, _)| *made_for != wanted);
        let (_, fitted) = self.fitted.get_or_insert_with(|| {
            let make = |size| {
                self.scenery
                    .targets(&context_for(self.framing.camera(size)))
            };
            (wanted, FittedTargets::new(target.size, make))
        });
        if let Some(targets) = fitted
            .targets
            .as_mut()
            .filter(|_| projection.brightness > 0.0)
        {
            let context = context_for(targets.camera);
            renew(&mut self.scenery, targets, &context);
            let needs_post_process = targets.raster.is_some()
                || context.camera.has_pond()
                || !projection.is_plain(&context, target);
            let first = if needs_post_process {
                targets.picture.target()
            } else {
                *target
            };
            self.scenery.paint(
                targets,
                (scene, params),
                &context,
                &first,
                projection.is_keystoned(),
            );
            if needs_post_process {
                self.post_process.project(
                    &targets.picture,
                    &targets.bloom,
                    projection,
                    &context,
                    target,
                );
            }
        } else {
            target.paint(|| target.clear(Vec4::W));
        }
        gpu::finish_frame();
        fitted.shortfall.clone().map_or(Ok(()), Err)
    }
}
