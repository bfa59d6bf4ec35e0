//! Which drum a finger meets. It needs no OpenGL, so it works on any thread.

use glam::Vec2;

use super::drums::Drum;
use super::view::{Camera, Framing};
use crate::config::Config;
use crate::model::StationId;

/// The drum at this pixel, and whether the pixel is on its skin.
pub(super) fn drum_at(
    drums: &[Drum],
    camera: &Camera,
    scale: f32,
    pixel: Vec2,
) -> Option<(StationId, bool)> {
    let touches = (drums.iter().enumerate())
        .filter_map(|(index, drum)| Some((index, drum.touched(camera, scale, pixel)?)));
    let (index, (_, is_on_skin)) = touches.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    Some((StationId::from_index(index), is_on_skin))
}

/// Where the drums are in a picture with no keystone.
pub struct TouchMap {
    framing: Framing,
    drums: Vec<Drum>,
    scale: f32,
}

impl TouchMap {
    pub fn of(config: &Config) -> Self {
        let scale = config.tree.scale;
        Self {
            framing: Framing::of(config, Drum::head_height_m(scale)),
            drums: Drum::all(config),
            scale,
        }
    }

    /// The drum at a pixel of a picture of this size, and whether the pixel is on its skin.
    pub fn drum_at(&self, pixel: Vec2, size: Vec2) -> Option<(StationId, bool)> {
        drum_at(&self.drums, &self.framing.camera(size), self.scale, pixel)
    }
}
