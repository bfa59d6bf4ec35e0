//! The images that are kept for one size of picture. `scenery.rs` says what goes on each.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::backdrop_cache::BackdropCache;
use super::post_process::Bloom;
use super::sweep::Sweep;
use crate::model::Fault;
use crate::stage::gpu::{Canvas, OcclusionMask, Renderer};
use crate::stage::raster::Raster;
use crate::stage::tree::Sheets;
use crate::stage::view::Camera;

/// A driver that cannot draw this much draws nothing.
const SMALLEST_SIDE_PX: u32 = 256;

/// The parts of the static layer that things can be behind, from far to near.
#[derive(Clone, Copy)]
pub enum Occluder {
    Tree,
    NearLeaves,
    /// The black round the table.
    Surround,
}

impl Occluder {
    pub fn channel(self) -> usize {
        self as usize
    }

    /// The colour in the mask, which hides what is behind this occluder or a farther one.
    pub fn colour(self) -> Vec3 {
        Vec3::from_array([0, 1, 2].map(|channel| f32::from(channel <= self.channel())))
    }
}

pub struct RenderTargets {
    pub camera: Camera,
    pub backdrop_cache: BackdropCache,
    pub static_layer: Canvas,
    /// Without wind: where the static layer has each `Occluder`, in a channel each.
    pub mask: Option<Canvas>,
    /// Whether the mask is that of a bare tree, once it is painted.
    pub masks_bare_tree: Option<bool>,
    /// On a software renderer.
    pub raster: Option<Raster>,
    pub sheets: Sheets,
    /// The frame, unless it can be painted straight on its target.
    pub picture: Canvas,
    pub bloom: Bloom,

    pub static_layer_sweep: Sweep,
}

impl RenderTargets {
    pub fn new(camera: Camera, sheets: Sheets, has_wind: bool) -> Result<Self, Fault> {
        let size = camera.size.as_uvec2();
        Ok(Self {
            camera,
            backdrop_cache: BackdropCache::new(size)?,
            static_layer: Canvas::new(size)?,
            mask: (!has_wind).then(|| Canvas::new(size)).transpose()?,
            masks_bare_tree: None,
            raster: Raster::new(size),
            sheets,
            picture: Canvas::new(size)?,
            bloom: Bloom::new(size)?,

            static_layer_sweep: Sweep::default(),
        })
    }

    pub fn mask(&self, occluder: Option<Occluder>) -> Option<OcclusionMask> {
        self.mask
            .as_ref()
            .zip(occluder)
            .map(|(mask, occluder)| OcclusionMask {
                image: mask.image,
                channel: Vec4::AXES[occluder.channel()],
            })
    }
}

/// The render targets for a wanted size: of that size, or else the largest that the driver holds.
pub struct FittedTargets {
    pub targets: Option<RenderTargets>,
    /// Why it is smaller than was wanted, or missing.
    pub shortfall: Option<Fault>,
}

impl FittedTargets {
    pub fn new(wanted: UVec2, mut make: impl FnMut(Vec2) -> Result<RenderTargets, Fault>) -> Self {
        let (longest, limit) = (wanted.max_element(), Renderer::in_use().largest_side_px);
        let mut shortfall = (longest > limit)
            .then(|| Canvas::new(wanted).err())
            .flatten();
        let halved = |side: &u32| Some(side / 2).filter(|side| *side >= SMALLEST_SIDE_PX);
        let targets = std::iter::successors(Some(longest.min(limit)), halved).find_map(|side| {
            let size = (wanted.as_dvec2() * f64::from(side) / f64::from(longest)).round();
            let made = make(size.as_vec2().max(Vec2::ONE));
            made.map_err(|fault| shortfall = shortfall.take().or(Some(fault)))
                .ok()
        });
        Self { targets, shortfall }
    }
}
