//! Without a graphics card, what moves is painted here, on a copy of the static layer. A software
//! OpenGL takes several times as long over thousands of small shapes. The result is that of
//! `brush.glsl`, `bird.glsl` and `sheet.glsl`.

mod bird;
mod cutout;
mod lanes;
mod shapes;
mod sheet;
mod strip;

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};
use glam::{UVec2, Vec2, Vec4};
use rayon::prelude::*;

use super::gpu::Canvas;
use super::paint::{Brush, Shape};
use bird::Bird;
pub use sheet::{PosedSheet, SheetTexels};
pub use strip::BlendMode;
use strip::Strip;

/// The frame is painted in strips, on all cores. One stays in a core's cache until it is done.
const STRIP_ROWS: usize = 32;

enum Mark {
    Shape(Shape),
    Bird(Bird),
    /// Of one of the frame's sheets, by its corners.
    Triangle(usize, [u32; 3]),
}

/// Images of one size, with a pixel as `0xAARRGGBB`.
pub struct Raster {
    simd: Level,
    size: UVec2,
    static_layer: Vec<u32>,
    mask: Vec<u32>,
    frame: Vec<u32>,
    /// What this frame is to show, in the order of painting.
    marks: Vec<(Mark, BlendMode)>,
    sheets: Vec<PosedSheet>,
    /// For each strip, the marks that reach into it.
    marks_in_strip: Vec<Vec<u32>>,
}

impl Raster {
    pub fn new(size: UVec2) -> Self {
        let (width, height) = (size.x as usize, size.y as usize);
        // A strip reads whole blocks, past the last row and column.
        let padded = (width + lanes::BLOCK_WIDTH) * height.next_multiple_of(STRIP_ROWS);
        // The first bird would else wait for them.
        LazyLock::force(&bird::STENCILS);
        Self {
            simd: Level::new(),
            size,
            static_layer: vec![0; padded],
            mask: vec![0; padded],
            frame: vec![0; width * height],
            marks: Vec::new(),
            sheets: Vec::new(),
            marks_in_strip: vec![Vec::new(); height.div_ceil(STRIP_ROWS)],
        }
    }

    pub fn take_mask(&mut self, mask: &Canvas, rows: Range<u32>) {
        mask.read_rows(rows, &mut self.mask);
    }

    /// Takes over rows that were repainted.
    pub fn follow(&mut self, static_layer: &Canvas, rows: Range<u32>) {
        static_layer.read_rows(rows, &mut self.static_layer);
    }

    /// Takes all the shapes from the brush, to be laid on in this blend mode.
    pub fn paint(&mut self, brush: &mut Brush, blend_mode: BlendMode) {
        for shape in brush.shapes.drain(..) {
            self.note(shape.bounds(), Mark::Shape(shape), blend_mode);
        }
    }

    /// Takes instances as for `bird.glsl`.
    pub fn paint_birds(&mut self, instances: &[[Vec4; 4]], is_fine: bool, blend_mode: BlendMode) {
        for &instance in instances {
            let bird = Bird { instance, is_fine };
            self.note(bird.bounds(), Mark::Bird(bird), blend_mode);
        }
    }

    pub fn paint_sheet(&mut self, sheet: PosedSheet, triangles: &[[u32; 3]]) {
        for &corners in triangles {
            let mark = Mark::Triangle(self.sheets.len(), corners);
            self.note(sheet.bounds(corners), mark, BlendMode::default());
        }
        self.sheets.push(sheet);
    }

    /// Puts the static layer, and all that was painted since the last time, on `picture`.
    pub fn finish(&mut self, picture: &Canvas) {
        let mut frame = std::mem::take(&mut self.frame);
        let strips = frame.par_chunks_mut(STRIP_ROWS * self.size.x as usize);
        (strips.enumerate().with_max_len(1)).for_each(
            |(number, pixels)| dispatch!(self.simd, simd => self.paint_strip(simd, number, pixels)),
        );
        self.marks_in_strip.iter_mut().for_each(Vec::clear);
        self.marks.clear();
        self.sheets.clear();
        picture.write(&frame);
        self.frame = frame;
    }

    #[inline(always)]
    fn paint_strip<S: Simd>(&self, simd: S, number: usize, pixels: &mut [u32]) {
        let (top, width) = (number * STRIP_ROWS, self.size.x as usize);
        let images = [&self.static_layer[top * width..], &self.mask[top * width..]];
        let mut strip = Strip::new(simd, width, top..top + pixels.len() / width, images);
        for &index in &self.marks_in_strip[number] {
            let (mark, blend_mode) = &self.marks[index as usize];
            strip.blend_mode = *blend_mode;
            match mark {
                Mark::Shape(shape) => shapes::paint(shape, &mut strip),
                Mark::Bird(bird) => bird.paint(&mut strip),
                Mark::Triangle(sheet, corners) => self.sheets[*sheet].paint(*corners, &mut strip),
            }
        }
        strip.finish(pixels);
    }

    fn note(&mut self, bounds: [Vec2; 2], mark: Mark, blend_mode: BlendMode) {
        let [first, last] = bounds.map(|corner| corner.y as usize / STRIP_ROWS);
        for marks in self.marks_in_strip.iter_mut().take(last + 1).skip(first) {
            marks.push(self.marks.len() as u32);
        }
        self.marks.push((mark, blend_mode));
    }
}
