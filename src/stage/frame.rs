//! One frame as it is painted: by the easel's raster if it has one, and else by OpenGL.

use super::birds::Birds;
use super::brush::Brush;
use super::easel::{Cover, Easel};
use super::gpu::{Copier, Target};
use super::painter::Painter;
use super::shot::Shot;

/// What is painted `behind` a cover is hidden by it, if the plate has it.
pub struct Frame<'a> {
    pub easel: &'a mut Easel,
    pub painter: &'a mut Painter,
    /// With a raster, the easel's picture.
    pub target: Target,
}

impl Frame<'_> {
    pub fn lay_plate(&mut self, copier: &Copier) {
        if self.easel.raster.is_none() {
            copier.copy(&self.easel.plate, &self.target);
        }
    }

    pub fn shade(&mut self, brush: &mut Brush, behind: Option<Cover>) {
        let target = self.veiled(behind);
        match &mut self.easel.raster {
            Some(raster) => raster.shade(brush, behind.map(Cover::channel)),
            None => self.painter.shade(brush, &target, &self.easel.plate),
        }
    }

    pub fn flush(&mut self, brush: &mut Brush, behind: Option<Cover>) {
        let target = self.veiled(behind);
        match &mut self.easel.raster {
            Some(raster) => raster.paint(brush, behind.map(Cover::channel)),
            None => self.painter.flush(brush, &target),
        }
    }

    pub fn draw_birds(&mut self, birds: &mut Birds, shot: &Shot, behind: Option<Cover>) {
        let target = self.veiled(behind);
        match &mut self.easel.raster {
            Some(raster) => raster.stamp(birds.cutouts(), behind.map(Cover::channel)),
            None => birds.draw(shot, &target),
        }
    }

    /// After this, all is on the target.
    pub fn finish(self) {
        if let Some(raster) = &mut self.easel.raster {
            raster.finish(&self.easel.picture);
        }
    }

    fn veiled(&self, behind: Option<Cover>) -> Target {
        self.target.behind(self.easel.veil(behind))
    }
}
