//! Without a graphics card, what moves is painted here, on a copy of the plate. A software OpenGL
//! takes several times as long over thousands of small shapes. The result is that of `brush.glsl`
//! and of the flat birds of `bird.glsl`.

mod cutout;
mod fill;
mod shapes;

use std::ops::Range;

use glam::UVec2;

use super::brush::Brush;
use super::gpu::Canvas;
pub use cutout::{Cutout, Stencil};
use fill::{LANES, Mode, Surface};

/// Images of one size, with a pixel as `0xAARRGGBB`.
pub struct Raster {
    size: UVec2,
    plate: Vec<u32>,
    mask: Vec<u32>,
    frame: Vec<u32>,
}

impl Raster {
    pub fn new(mask: &Canvas) -> Self {
        // The last pixels of the last row are worked on with their neighbours, like any others.
        let blank = vec![0; mask.size.x as usize * mask.size.y as usize + LANES];
        let mut raster = Self {
            size: mask.size,
            plate: blank.clone(),
            mask: blank.clone(),
            frame: blank,
        };
        mask.read_rows(0..mask.size.y, &mut raster.mask);
        raster
    }

    /// Takes over rows that were repainted.
    pub fn follow(&mut self, plate: &Canvas, rows: Range<u32>) {
        plate.read_rows(rows, &mut self.plate);
    }

    pub fn begin(&mut self) {
        self.frame.copy_from_slice(&self.plate);
    }

    /// Empties the brush. `veil` is the channel of the mask that hides its shapes.
    pub fn paint(&mut self, brush: &mut Brush, veil: Option<usize>) {
        shapes::paint(brush, &mut self.surface(Mode::Over, veil));
    }

    /// As `paint`, for shadows. Where they overlap they grow no darker.
    pub fn shade(&mut self, brush: &mut Brush, veil: Option<usize>) {
        shapes::paint(brush, &mut self.surface(Mode::Shadow, veil));
    }

    pub fn stamp<'a>(&mut self, cutouts: impl Iterator<Item = Cutout<'a>>, veil: Option<usize>) {
        let mut surface = self.surface(Mode::Over, veil);
        cutouts.for_each(|cutout| cutout.stamp(&mut surface));
    }

    pub fn finish(&self, picture: &Canvas) {
        picture.write(&self.frame);
    }

    fn surface(&mut self, mode: Mode, veil: Option<usize>) -> Surface<'_> {
        Surface {
            size: self.size,
            frame: &mut self.frame,
            plate: &self.plate,
            mask: &self.mask,
            veil,
            mode,
        }
    }
}
