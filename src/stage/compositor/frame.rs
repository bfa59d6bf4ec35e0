//! One frame as it is painted: by the software raster if there is one, and else by OpenGL.

use super::render_targets::{Occluder, RenderTargets};
use crate::stage::birds::Birds;
use crate::stage::gpu::{Copier, Painter, Target};
use crate::stage::paint::Brush;
use crate::stage::raster::BlendMode;
use crate::stage::view::DrawContext;

/// What is painted `behind` an occluder is hidden by it, if that is in the static layer.
pub struct Frame<'a> {
    pub targets: &'a mut RenderTargets,
    pub painter: &'a mut Painter,
    /// Where OpenGL paints. With a raster, this is the `picture` of `targets`.
    pub target: Target,
}

impl Frame<'_> {
    pub fn copy_static_layer(&mut self, copier: &Copier) {
        if self.targets.raster.is_none() {
            copier.copy(&self.targets.static_layer, &self.target);
        }
    }

    pub fn shade(&mut self, brush: &mut Brush, behind: Option<Occluder>) {
        let target = self.masked(behind);
        match &mut self.targets.raster {
            Some(raster) => raster.paint(brush, blend_mode(behind, true)),
            None => self
                .painter
                .shade(brush, &target, &self.targets.static_layer),
        }
    }

    pub fn flush(&mut self, brush: &mut Brush, behind: Option<Occluder>) {
        let target = self.masked(behind);
        match &mut self.targets.raster {
            Some(raster) => raster.paint(brush, blend_mode(behind, false)),
            None => self.painter.flush(brush, &target),
        }
    }

    pub fn draw_birds(
        &mut self,
        birds: &mut Birds,
        context: &DrawContext,
        behind: Option<Occluder>,
    ) {
        let target = self.masked(behind);
        match &mut self.targets.raster {
            Some(raster) => raster.stamp(birds.cutouts(), blend_mode(behind, false)),
            None => birds.draw(context, &target),
        }
    }

    /// After this, all is on the target.
    pub fn finish(self) {
        if let Some(raster) = &mut self.targets.raster {
            raster.finish(&self.targets.picture);
        }
    }

    fn masked(&self, behind: Option<Occluder>) -> Target {
        self.target.behind(self.targets.mask(behind))
    }
}

fn blend_mode(behind: Option<Occluder>, is_shadow: bool) -> BlendMode {
    BlendMode {
        mask: behind.map(Occluder::channel),
        is_shadow,
        is_light: false,
    }
}
