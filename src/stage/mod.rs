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
mod easel;
mod emblem;
mod foreground;
mod frame;
mod governor;
mod gpu;
mod guide;
mod impressions;
mod lens;
mod lettering;
mod light;
mod logo;
mod mute_sign;
mod painter;
mod people;
mod print;
mod props;
mod quality;
mod raster;
mod scene;
mod scenery;
mod scripts;
mod shaders;
mod shot;
mod sight;
mod sweep;
mod tree;
mod type_case;

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};

use crate::config::{Config, DrumIds, PictureSettings, Quality, Station};
use crate::model::{Fault, Micros, StationId};
use camera::Framing;
use curtain::Curtain;
use easel::{Easel, Fitting};
pub use emblem::station_rgb;
use governor::Governor;
pub use gpu::Renderer;
use gpu::{Canvas, Target};
use lens::{Lens, Projection};
use light::Light;
pub use logo::read_logo;
pub use print::Print;
use quality::Detail;
#[cfg(feature = "bench")]
pub use quality::LADDER;
pub use scene::{Exposure, Scene};
use scenery::Scenery;
use shot::Shot;
pub use sight::Sight;
pub use type_case::TypeCase;

/// Must be made, used and dropped on the window's thread, while the window is open.
pub struct Stage {
    settings: PictureSettings,
    framing: Framing,
    scale: f32,
    ids: DrumIds,
    scenery: Scenery,
    lens: Lens,
    /// With the size and the wind that it was made for.
    fitting: Option<((UVec2, bool), Fitting)>,
    print: Option<Canvas>,
    curtain: Curtain,
    governor: Governor,
}

impl Stage {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let mut stage = Self {
            settings: config.picture.clone(),
            framing: Framing::of(config, drums::Drum::head_height_m(config.tree.scale)),
            scale: config.tree.scale,
            ids: config.drum_ids(),
            scenery: Scenery::new(config)?,
            lens: Lens::new()?,
            fitting: None,
            print: None,
            curtain: Curtain::default(),
            governor: Governor::new(Renderer::in_use().is_software()),
        };
        stage.adjust(config);
        Ok(stage)
    }

    /// Whether an edit needs a new stage and a new scene. `adjust` takes up any other.
    pub fn is_outdated_by(old: &Config, new: &Config) -> bool {
        let has_same_keys =
            (old.stations.iter().map(|s| &s.keys)).eq(new.stations.iter().map(|s| &s.keys));
        !(old.has_same_layout(new)
            && has_same_keys
            && old.drum_ids() == new.drum_ids()
            && old.framed_places() == new.framed_places()
            && (old.picture.view, &old.plaza) == (new.picture.view, &new.plaza)
            && (&old.species, &old.flock) == (&new.species, &new.flock))
    }

    pub fn adjust(&mut self, config: &Config) {
        let settings = &config.picture;
        for (drum, station) in self.scenery.drums.iter_mut().zip(&config.stations) {
            drum.is_out_of_play = station.out_of_play;
        }
        if settings.caption != self.settings.caption {
            self.scenery.lettering.set_captions(settings);
        }
        self.settings.clone_from(settings);
    }

    pub fn label_keys(&mut self, stations: &[Station], printed_on: impl Fn(&str) -> String) {
        self.scenery.lettering.set_keys(stations, printed_on);
    }

    pub fn show_logo(&mut self, logo: Option<&Arc<Print>>) {
        self.scenery.lettering.set_logo(logo);
    }

    /// Why captions are left out.
    pub fn missing_fonts(&self) -> Vec<Fault> {
        self.scenery.lettering.lacks.clone()
    }

    /// Draws the drums where these stations stand. Roots, birds and people follow with a new stage.
    pub fn carry_drums(&mut self, stations: &[Station]) {
        if stations.len() == self.scenery.drums.len() {
            for (drum, station) in self.scenery.drums.iter_mut().zip(stations) {
                drum.at = station.at;
            }
        }
    }

    /// That of the last frame.
    pub fn sight(&self) -> Option<Sight> {
        Some(Sight {
            camera: self.fitting.as_ref()?.1.easel.as_ref()?.camera,
            keystone: self.settings.keystone,
            scale: self.scale,
        })
    }

    /// The drum that was last drawn at this pixel, and whether the pixel is on its skin.
    pub fn drum_at(&self, pixel: Vec2) -> Option<(StationId, bool)> {
        let (((size, _), _), sight) = (self.fitting.as_ref()?, self.sight()?);
        let (camera, at) = (sight.camera, sight.pixel_of_picture(pixel / size.as_vec2()));
        let drums = self.scenery.drums.iter().enumerate();
        let touches =
            drums.filter_map(|(index, drum)| Some((index, drum.touched(&camera, self.scale, at)?)));
        let (index, (_, is_on_skin)) = touches.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        Some((StationId::from_index(index), is_on_skin))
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
        exposure: &Exposure,
        frame_time: Micros,
    ) -> Result<(), Fault> {
        // After hours the frame loop rests, which must not pass for slow frames.
        if self.settings.quality == Quality::Auto && exposure.open {
            self.governor.observe(frame_time);
        }
        self.paint(
            (scene, exposure),
            self.quality(),
            &Target::window(),
            Scenery::renew,
        )
    }

    /// The picture as RGBA, top row first, at high quality unless a level is set.
    pub fn photograph(
        &mut self,
        scene: &Scene,
        exposure: &Exposure,
        size: [u32; 2],
    ) -> Result<Vec<u8>, Fault> {
        let print = self.print.take().filter(|print| print.size == size.into());
        let print = print.map_or_else(|| Canvas::new(size.into()), Ok)?;
        let quality = self.settings.quality;
        self.paint(
            (scene, exposure),
            quality,
            &print.target(),
            Scenery::renew_for_film,
        )?;
        Ok(self.print.insert(print).pixels())
    }

    fn paint(
        &mut self,
        (scene, exposure): (&Scene, &Exposure),
        quality: Quality,
        target: &Target,
        renew: fn(&mut Scenery, &mut Easel, &Shot),
    ) -> Result<(), Fault> {
        let projection = Projection {
            corners: self.settings.keystone,
            brightness: self.curtain.brightness(exposure.time, exposure.open),
        };
        let shot_by = |camera| Shot {
            camera,
            light: Light::at(exposure.time),
            detail: Detail::of(quality),
            ids: self.ids,
            impressions: &scene.impressions,
            wakes: &scene.wakes,
            blossom: scene.blossom,
            finale: scene.finale,
            time: exposure.time,
            beat: scene.beat,
            calm: self.settings.calm,
            scale: self.scale,
        };
        let wanted = (target.size, Detail::of(quality).wind);
        self.fitting.take_if(|(made_for, _)| *made_for != wanted);
        let (_, fitting) = self.fitting.get_or_insert_with(|| {
            let make = |size| self.scenery.easel(&shot_by(self.framing.camera(size)));
            (wanted, Fitting::new(target.size, make))
        });
        if let Some(easel) = fitting
            .easel
            .as_mut()
            .filter(|_| projection.brightness > 0.0)
        {
            let shot = shot_by(easel.camera);
            renew(&mut self.scenery, easel, &shot);
            let needs_lens = easel.raster.is_some()
                || shot.camera.has_pond()
                || !projection.is_plain(&shot, target);
            let first = if needs_lens {
                easel.picture.target()
            } else {
                *target
            };
            self.scenery.paint(
                easel,
                (scene, exposure),
                &shot,
                &first,
                projection.is_keystoned(),
            );
            if needs_lens {
                self.lens
                    .project(&easel.picture, &easel.bloom, projection, &shot, target);
            }
        } else {
            target.paint(|| target.clear(Vec4::W));
        }
        gpu::finish_frame();
        fitting.shortfall.clone().map_or(Ok(()), Err)
    }
}
