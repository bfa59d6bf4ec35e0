//! Puts a brush's shapes on a target.

use super::{Buffer, Canvas, Mesh, Program, Target, shaders};
use crate::model::Fault;
use crate::stage::paint::Brush;

pub struct Painter {
    paint: Program,
    shadow: Program,
    square: Mesh,
    shapes: Buffer,
}

impl Painter {
    pub fn new() -> Result<Self, Fault> {
        Ok(Self {
            paint: Program::new(&shaders::BRUSH)?,
            shadow: Program::new(&shaders::SHADOW)?,
            square: Mesh::square(),
            shapes: Buffer::for_vertices(),
        })
    }

    /// Paints all that the brush holds, and empties it.
    pub fn flush(&mut self, brush: &mut Brush, target: &Target) {
        self.take(brush, target);
        self.paint
            .draw(target, &self.square, Some(&self.shapes), &[], &[]);
    }

    /// Draws the brush's shapes as shadows, on a target that shows `unshaded`. Where they overlap
    /// they grow no darker.
    pub fn shade(&mut self, brush: &mut Brush, target: &Target, unshaded: &Canvas) {
        self.take(brush, target);
        self.shadow.draw(
            target,
            &self.square,
            Some(&self.shapes),
            &[],
            &[unshaded.image],
        );
    }

    fn take(&mut self, brush: &mut Brush, target: &Target) {
        brush.keep_rows(target.rows());
        self.shapes.fill(&brush.shapes);
        brush.shapes.clear();
    }
}
