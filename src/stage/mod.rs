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
use std::task::Poll;

use glam::{UVec2, Vec2, Vec4};

use crate::config::{Config, Quality, Station};
use crate::model::{Fault, Micros, StationId};
use crate::visit::OwnBird;
pub use compositor::ScreenMapping;
use compositor::{Fade, FittedScenery, PostProcess, Projection, RenderTargets, Scenery};
pub use gpu::Renderer;
use gpu::{Canvas, Pacer, Sliced, Target};
use paint::{Emblem, Emblems};
pub use png_file::write_png;
pub use scene::{FrameParams, Scene};
use signs::Lettering;
pub use signs::{Bitmap, TextShaper, read_logo};
pub use touch::TouchMap;
pub use view::LADDER;
use view::{Detail, DrawContext, FrameInputs, QualityGovernor};

/// Must be made, used and dropped on the window's thread, while the window is open.
pub struct Stage {
    config: Config,
    emblems: Emblems,
    lettering: Lettering,
    shown: FittedScenery,
    /// The level of the last frame.
    shown_quality: Quality,
    /// After an edit, or for a level with other wind. It is made while the old one is still shown.
    coming: Option<Sliced<Result<(FittedScenery, Quality), Fault>>>,
    /// Whether the scenery that is shown is that of an earlier config.
    is_outdated: bool,
    last_rebuild: Result<(), Fault>,
    post_process: PostProcess,
    film_canvas: Option<Canvas>,
    fade: Fade,
    calming: Fade,
    governor: QualityGovernor,
}

impl Stage {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let mut stage = Self {
            config: config.clone(),
            emblems: Emblem::all(config),
            lettering: Lettering::new(config)?,
            shown: Pacer::at_once(async |pacer| FittedScenery::new(config, pacer).await)?,
            shown_quality: Quality::Auto,
            coming: None,
            is_outdated: false,
            last_rebuild: Ok(()),
            post_process: PostProcess::new()?,
            film_canvas: None,
            fade: Fade::default(),
            calming: Fade::default(),
            governor: QualityGovernor::new(Renderer::in_use().is_software()),
        };
        stage.shown_quality = stage.wanted_quality();
        Ok(stage)
    }

    /// Whether an edit needs new scenery and a new scene.
    pub fn is_outdated_by(old: &Config, new: &Config) -> bool {
        let has_same_colours =
            (old.stations.iter().zip(&new.stations)).all(|(a, b)| a.colour == b.colour);
        !(old.has_same_layout(new)
            && has_same_colours
            && old.drum_ids() == new.drum_ids()
            && old.framed_places() == new.framed_places()
            && (old.picture.view, &old.plaza) == (new.picture.view, &new.plaza)
            && (&old.species, &old.flock) == (&new.species, &new.flock))
    }

    /// Takes up an edit. New scenery is made over the next frames, in about a second.
    pub fn adjust(&mut self, config: &Config) {
        let old = std::mem::replace(&mut self.config, config.clone());
        self.emblems = Emblem::all(config);
        self.shown.scenery.adjust(config);
        if old.picture.caption != config.picture.caption {
            self.lettering.set_captions(&config.picture);
        }
        if (old.stations.iter().map(|it| &it.name)).ne(config.stations.iter().map(|it| &it.name)) {
            self.lettering.set_names(&config.stations);
        }
        if Self::is_outdated_by(&old, config) {
            (self.is_outdated, self.coming) = (true, None);
        }
    }

    /// With a fault, the old scenery has stayed.
    pub fn last_rebuild(&self) -> Result<(), Fault> {
        self.last_rebuild.clone()
    }

    pub fn label_keys(&mut self, stations: &[Station], printed_on: impl Fn(&str) -> String) {
        self.lettering.set_keys(stations, printed_on);
    }

    pub fn show_logo(&mut self, logo: Option<&Arc<Bitmap>>) {
        self.lettering.set_logo(logo);
    }

    /// Why captions or names are left out.
    pub fn missing_fonts(&self) -> Vec<Fault> {
        self.lettering.lacks()
    }

    /// Draws the drums where these stations stand. Roots, birds and people follow with the edit.
    pub fn carry_drums(&mut self, stations: &[Station]) {
        if stations.len() == self.shown.scenery.drums.len() {
            for (drum, station) in self.shown.scenery.drums.iter_mut().zip(stations) {
                drum.at = station.at;
            }
        }
    }

    /// How the last frame mapped the world to the window.
    pub fn mapping(&self) -> Option<ScreenMapping> {
        Some(ScreenMapping {
            camera: self.shown.fitted.as_ref()?.targets.as_ref()?.camera,
            keystone: self.config.picture.keystone,
            scale: self.shown.scale,
        })
    }

    /// The drum that was last drawn at this pixel, and whether the pixel is on its skin.
    pub fn drum_at(&self, pixel: Vec2) -> Option<(StationId, bool)> {
        let (size, mapping) = (self.shown.fitted.as_ref()?.wanted, self.mapping()?);
        let at = mapping.pixel_of_picture(pixel / size.as_vec2());
        touch::drum_at(
            &self.shown.scenery.drums,
            &mapping.camera,
            self.shown.scale,
            at,
        )
    }

    /// The level at which the window is drawn: never `Auto`.
    pub fn quality(&self) -> Quality {
        self.shown_quality
    }

    fn wanted_quality(&self) -> Quality {
        match self.config.picture.quality {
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
        // After hours the frame loop rests, and a rebuild takes its share. Neither is a slow frame.
        if self.config.picture.quality == Quality::Auto && params.open && self.coming.is_none() {
            self.governor.observe(frame_time);
        }
        let window = Target::window();
        self.rebuild((scene, params), window.size, frame_time);
        self.paint(
            (scene, params),
            self.shown_quality,
            &window,
            |scenery, targets, context| {
                Pacer::at_once(async |pacer| scenery.renew(targets, context, pacer).await);
            },
        )
    }

    /// Does this frame's share of making new scenery, and shows it once it is whole.
    fn rebuild(
        &mut self,
        (scene, params): (&Scene, &FrameParams),
        size: UVec2,
        frame_time: Micros,
    ) {
        let quality = self.wanted_quality();
        let detail = Detail::of(quality);
        // Targets of another size are replaced at once, with whatever wind is wanted.
        let has_right_wind = Detail::of(self.shown_quality).wind == detail.wind
            || (self.shown.fitted.as_ref()).is_none_or(|it| it.wanted != size);
        if has_right_wind {
            self.shown_quality = quality;
        }
        if !self.is_outdated && (has_right_wind || self.last_rebuild.is_err()) {
            self.coming = None;
        } else if self.coming.is_none() {
            let (config, scene, time) = (self.config.clone(), scene.clone(), params.time);
            self.coming = Some(Sliced::new(async move |pacer| {
                let (emblems, calm) = (&Emblem::all(&config), f32::from(config.picture.calm));
                let inputs = FrameInputs {
                    scene: &scene,
                    emblems,
                    time,
                    detail,
                    calm,
                };
                Ok((
                    FittedScenery::rehearsed(&config, size, &inputs, &pacer).await?,
                    quality,
                ))
            }));
        }
        if let Some(Poll::Ready(made)) = self.coming.as_mut().map(|it| it.advance(frame_time)) {
            (self.is_outdated, self.coming) = (false, None);
            self.last_rebuild = made.map(|(made, its_quality)| {
                self.shown.give_way_to(made);
                self.shown_quality = its_quality;
            });
        }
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
        let quality = self.config.picture.quality;
        self.paint(
            (scene, params),
            quality,
            &film_canvas.target(),
            Scenery::renew_for_film,
        )?;
        if let Some(bird) = bird {
            (self.shown.scenery).paint_portrait(bird, &self.emblems, &film_canvas.target());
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
            corners: self.config.picture.keystone,
            brightness: self.fade.level(params.time, params.open),
        };
        let inputs = FrameInputs {
            scene,
            emblems: &self.emblems,
            time: params.time,
            detail: Detail::of(quality),
            calm: self.calming.level(params.time, self.config.picture.calm),
        };
        Pacer::at_once(async |pacer| self.shown.fit(target.size, inputs.detail.wind, pacer).await);
        let FittedScenery {
            scenery,
            scale,
            fitted: Some(fitted),
            ..
        } = &mut self.shown
        else {
            return Ok(());
        };
        if let Some(targets) = fitted
            .targets
            .as_mut()
            .filter(|_| projection.brightness > 0.0)
        {
            let context = inputs.seen_by(targets.camera, *scale);
            renew(scenery, targets, &context);
            let needs_post_process = targets.raster.is_some()
                || context.camera.has_pond()
                || !projection.is_plain(&context, target);
            let first = if needs_post_process {
                targets.picture.target()
            } else {
                *target
            };
            scenery.paint(
                targets,
                (scene, params, &self.lettering),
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
