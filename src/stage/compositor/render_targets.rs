//! The images that are kept for one size of picture. `scenery.rs` says what goes on each.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::backdrop_cache::BackdropCache;
use super::post_process::Bloom;
use super::sweep::Sweep;
use crate::model::Fault;
use crate::stage::gpu::{Canvas, OcclusionMask, Pacer, Renderer};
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
    pub async fn new(
        camera: Camera,
        sheets: Sheets,
        has_wind: bool,
        pacer: &Pacer,
    ) -> Result<Self, Fault> {
        let size = camera.size.as_uvec2();
        let canvas = async || {
            let canvas = Canvas::new(size);
            pacer.pause().await;
            canvas
        };
        let raster = match Renderer::in_use().shares_our_pixels() {
            true => Some(pacer.aside(move || Raster::new(size)).await?),
            false => None,
        };
        Ok(Self {
            camera,
            backdrop_cache: BackdropCache::new([canvas().await?, canvas().await?]),
            static_layer: canvas().await?,
            mask: if has_wind {
                None
            } else {
                Some(canvas().await?)
            },
            masks_bare_tree: None,
            raster,
            sheets,
            bloom: Bloom::new(size)?,
            picture: canvas().await?,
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
    pub wanted: UVec2,
    pub has_wind: bool,
    pub targets: Option<RenderTargets>,
    /// Why it is smaller than was wanted, or missing.
    pub shortfall: Option<Fault>,
}

impl FittedTargets {
    pub async fn new(
        wanted: UVec2,
        has_wind: bool,
        mut make: impl AsyncFnMut(Vec2) -> Result<RenderTargets, Fault>,
    ) -> Self {
        let (longest, limit) = (wanted.max_element(), Renderer::in_use().largest_side_px);
        let mut shortfall = (longest > limit)
            .then(|| Canvas::new(wanted).err())
            .flatten();
        let halved = |side: &u32| Some(side / 2).filter(|side| *side >= SMALLEST_SIDE_PX);
        let (mut sides, mut targets) = (
            std::iter::successors(Some(longest.min(limit)), halved),
            None,
        );
        while targets.is_none()
            && let Some(side) = sides.next()
        {
            let size = (wanted.as_dvec2() * f64::from(side) / f64::from(longest)).round();
            match make(size.as_vec2().max(Vec2::ONE)).await {
                Ok(made) => targets = Some(made),
                Err(fault) => shortfall = shortfall.or(Some(fault)),
            }
        }
        Self {
            wanted,
            has_wind,
            targets,
            shortfall,
        }
    }
}
