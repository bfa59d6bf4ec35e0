//! Without a graphics card, what moves is painted here, on a copy of the static layer. A software
//! OpenGL takes several times as long over thousands of small shapes. The result is that of
//! `brush.glsl` and of the flat birds of `bird.glsl`.

mod cutout;
mod fill;
mod shapes;

use std::ops::Range;

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::gpu::{Canvas, Renderer};
use super::paint::{Brush, Shape};
pub use cutout::{Cutout, Stencil};
pub use fill::BlendMode;
use fill::{LANES, RowStrip};

/// The frame is painted in bands, on all cores. One stays in a core's cache until it is done.
const BAND_ROWS: usize = 32;

enum Primitive {
    Shape(Shape),
    Cutout(Cutout),
}

/// Images of one size, with a pixel as `0xAARRGGBB`.
pub struct Raster {
    size: UVec2,
    static_layer: Vec<u32>,
    mask: Vec<u32>,
    frame: Vec<u32>,
    /// What this frame is to show, in the order of painting.
    marks: Vec<(Primitive, BlendMode)>,
    /// For each band, the marks that reach into it.
    marks_in_band: Vec<Vec<u32>>,
}

impl Raster {
    /// Makes a raster of the mask's size, unless OpenGL would paint faster.
    pub fn new(mask: &Canvas) -> Option<Self> {
        let (width, height) = (mask.size.x as usize, mask.size.y as usize);
        (Renderer::in_use().shares_our_pixels() && width >= LANES).then(|| Self {
            size: mask.size,
            static_layer: vec![0; width * height],
            mask: vec![0; width * height],
            frame: vec![0; width * height],
            marks: Vec::new(),
            marks_in_band: vec![Vec::new(); height.div_ceil(BAND_ROWS)],
        })
    }

    pub fn take_mask(&mut self, mask: &Canvas) {
        mask.read_rows(0..mask.size.y, &mut self.mask);
    }

    /// Takes over rows that were repainted.
    pub fn follow(&mut self, static_layer: &Canvas, rows: Range<u32>) {
        static_layer.read_rows(rows, &mut self.static_layer);
    }

    /// Takes all the shapes from the brush, to be laid on in this blend mode.
    pub fn paint(&mut self, brush: &mut Brush, mut blend_mode: BlendMode) {
        for shape in brush.shapes.drain(..) {
            blend_mode.is_light = shape.inks.iter().all(|ink| ink.w == 0.0);
            self.note(shape.bounds(), Primitive::Shape(shape), blend_mode);
        }
    }

    pub fn stamp(&mut self, cutouts: impl Iterator<Item = Cutout>, blend_mode: BlendMode) {
        for cutout in cutouts {
            self.note(cutout.bounds(), Primitive::Cutout(cutout), blend_mode);
        }
    }

    /// Puts the static layer, and all that was painted since the last time, on `picture`.
    pub fn finish(&mut self, picture: &Canvas) {
        let width = self.size.x as usize;
        let bands = self
            .frame
            .par_chunks_mut(BAND_ROWS * width)
            .zip(&mut self.marks_in_band);
        bands
            .enumerate()
            .with_max_len(1)
            .for_each(|(number, (frame, marks))| {
                let (top, rows) = (number * BAND_ROWS, frame.len() / width);
                let static_layer = &self.static_layer[top * width..][..frame.len()];
                frame.copy_from_slice(static_layer);
                let mut band = RowStrip {
                    width: self.size.x,
                    rows: top as u32..(top + rows) as u32,
                    frame,
                    static_layer,
                    mask: &self.mask[top * width..],
                    blend_mode: BlendMode::default(),
                };
                for (mark, blend_mode) in marks.drain(..).map(|index| &self.marks[index as usize]) {
                    band.blend_mode = *blend_mode;
                    match mark {
                        Primitive::Shape(shape) => shapes::paint(shape, &mut band),
                        Primitive::Cutout(cutout) => cutout.stamp(&mut band),
                    }
                }
            });
        self.marks.clear();
        picture.write(&self.frame);
    }

    fn note(&mut self, bounds: [Vec2; 2], mark: Primitive, blend_mode: BlendMode) {
        let [first, last] = bounds.map(|corner| corner.y as usize / BAND_ROWS);
        for marks in self.marks_in_band.iter_mut().take(last + 1).skip(first) {
            marks.push(self.marks.len() as u32);
        }
        self.marks.push((mark, blend_mode));
    }
}
