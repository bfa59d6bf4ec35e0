//! Puts a brush's shapes on a target.

use super::mesh::{QUAD, SQUARE};
use super::{Canvas, Instances, Program, Target, shaders};
use crate::model::Fault;
use crate::stage::paint::Brush;

pub struct Painter {
    paint: Program,
    shadow: Program,
    squares: Instances,
}

impl Painter {
    pub fn new() -> Result<Self, Fault> {
        Ok(Self {
            paint: Program::new(&shaders::BRUSH)?,
            shadow: Program::new(&shaders::SHADOW)?,
            squares: Instances::of(SQUARE.into(), QUAD.into()),
        })
    }

    /// Paints all that the brush holds, and empties it.
    pub fn flush(&mut self, brush: &mut Brush, target: &Target) {
        brush.keep_rows(target.rows());
        (self.squares).draw(
            &self.paint,
            target,
            brush.shapes.drain(..).as_slice(),
            (&[], &[]),
        );
    }

    /// Draws the brush's shapes as shadows, on a target that shows `unshaded`. Where they overlap
    /// they grow no darker.
    pub fn shade(&mut self, brush: &mut Brush, target: &Target, unshaded: &Canvas) {
        brush.keep_rows(target.rows());
        (self.squares).draw(
            &self.shadow,
            target,
            brush.shapes.drain(..).as_slice(),
            (&[], &[unshaded.image]),
        );
    }
}
