//! The scenery of one config with its render targets for one size: all that takes long to make.

use glam::UVec2;

use super::sweep::Sweep;
use super::{FittedTargets, Scenery};
use crate::config::Config;
use crate::model::Fault;
use crate::stage::drums::Drum;
use crate::stage::gpu::{Pacer, Renderer};
use crate::stage::view::{FrameInputs, Framing};

pub struct FittedScenery {
    pub scenery: Scenery,
    framing: Framing,
    /// The size of the tree.
    pub scale: f32,
    pub fitted: Option<FittedTargets>,
}

impl FittedScenery {
    /// It has no render targets yet.
    pub async fn new(config: &Config, pacer: &Pacer) -> Result<Self, Fault> {
        Ok(Self {
            scenery: Scenery::new(config, pacer).await?,
            framing: Framing::of(config, Drum::head_height_m(config.tree.scale)),
            scale: config.tree.scale,
            fitted: None,
        })
    }

    /// One that is ready for a frame like this, with all that is kept already painted.
    pub async fn rehearsed(
        config: &Config,
        size: UVec2,
        inputs: &FrameInputs<'_>,
        pacer: &Pacer,
    ) -> Result<Self, Fault> {
        let mut new = Self::new(config, pacer).await?;
        new.fit(size, inputs.detail.wind, pacer).await;
        if let Some(targets) = new.fitted.as_mut().and_then(|it| it.targets.as_mut()) {
            let context = inputs.seen_by(targets.camera, new.scale);
            new.scenery.renew(targets, &context, pacer).await;
        }
        Ok(new)
    }

    pub fn give_way_to(&mut self, mut new: Self) {
        // A drum may be in the technician's hand.
        new.scenery.drums = std::mem::take(&mut self.scenery.drums);
        // The driver may have room for them once the old ones are gone.
        new.fitted.take_if(|it| it.shortfall.is_some());
        // The static layer is as old as the rebuild, and a graphics card renews it whole in no time.
        let targets = new.fitted.as_mut().and_then(|it| it.targets.as_mut());
        if let Some(targets) = targets.filter(|_| !Renderer::in_use().is_software()) {
            targets.static_layer_sweep = Sweep::default();
        }
        *self = new;
    }

    /// Makes new render targets, unless the present ones are for this size and wind.
    pub async fn fit(&mut self, size: UVec2, has_wind: bool, pacer: &Pacer) {
        self.fitted
            .take_if(|it| (it.wanted, it.has_wind) != (size, has_wind));
        if self.fitted.is_none() {
            let make = async |size| {
                self.scenery
                    .targets(self.framing.camera(size), has_wind, pacer)
                    .await
            };
            self.fitted = Some(FittedTargets::new(size, has_wind, make).await);
        }
    }
}
