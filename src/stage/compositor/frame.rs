//! One frame as it is painted: by the software raster if there is one, and else by OpenGL.

use super::render_targets::{Occluder, RenderTargets};
use crate::stage::birds::Birds;
use crate::stage::gpu::{Copier, Painter, Target};
use crate::stage::paint::Brush;
use crate::stage::raster::BlendMode;
use crate::stage::tree::{Sheets, Surface};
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
        let (target, mode) = self.behind(behind);
        match &mut self.targets.raster {
            Some(raster) => raster.paint(
                brush,
                BlendMode {
                    is_shadow: true,
                    ..mode
                },
            ),
            None => self
                .painter
                .shade(brush, &target, &self.targets.static_layer),
        }
    }

    pub fn flush(&mut self, brush: &mut Brush, behind: Option<Occluder>) {
        let (target, mode) = self.behind(behind);
        match &mut self.targets.raster {
            Some(raster) => raster.paint(brush, mode),
            None => self.painter.flush(brush, &target),
        }
    }

    pub fn draw_birds(
        &mut self,
        birds: &mut Birds,
        context: &DrawContext,
        behind: Option<Occluder>,
    ) {
        let (target, mode) = self.behind(behind);
        match &mut self.targets.raster {
            Some(raster) => raster.paint_birds(birds.instances(), birds.are_fine(context), mode),
            None => birds.draw(context, &target),
        }
    }

    /// The tree's sheets, and what to draw them on.
    pub fn sheets(&mut self) -> (&mut Sheets, Surface<'_>) {
        let raster = self.targets.raster.as_mut();
        (
            &mut self.targets.sheets,
            raster.map_or(Surface::Gl(&self.target), Surface::Raster),
        )
    }

    /// After this, all is on the target.
    pub fn finish(self) {
        if let Some(raster) = &mut self.targets.raster {
            raster.finish(&self.targets.picture);
        }
    }

    fn behind(&self, occluder: Option<Occluder>) -> (Target, BlendMode) {
        let mask = self.targets.mask(occluder);
        let mode = BlendMode {
            mask: mask.and(occluder).map(|it| it.channel() as u8),
            is_shadow: false,
        };
        (self.target.behind(mask), mode)
    }
}
