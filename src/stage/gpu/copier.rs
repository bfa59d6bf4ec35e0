//! Lays a whole canvas on a target of its size, by the way that the renderer does best.

use macroquad::miniquad::gl;

use super::context::{Renderer, with_gl};
use super::{Canvas, Mesh, Program, Target, shaders};
use crate::model::Fault;

pub enum Copier {
    Blit,
    /// A card's driver can be set to multisample every window, and a blit then fails.
    Shader(Program, Mesh),
}

impl Copier {
    pub fn new() -> Result<Self, Fault> {
        Ok(if Renderer::in_use().shares_our_pixels() {
            Self::Blit
        } else {
            Self::Shader(Program::new(&shaders::COPY)?, Mesh::square())
        })
    }

    pub fn copy(&self, canvas: &Canvas, target: &Target) {
        if let Self::Shader(program, square) = self {
            return program.draw(target, square, &[], &[canvas.image]);
        }
        let [width, height] = canvas.size.as_ivec2().to_array();
        let (top, bottom) = if target.is_upside_down() {
            (height, 0)
        } else {
            (0, height)
        };
        // SAFETY: the context is current. The end of the pass binds the window for reading again.
        with_gl(|_| unsafe {
            gl::glDisable(gl::GL_SCISSOR_TEST);
            gl::glBindFramebuffer(gl::GL_READ_FRAMEBUFFER, canvas.framebuffer);
            let (what, filter) = (gl::GL_COLOR_BUFFER_BIT, gl::GL_NEAREST);
            gl::glBlitFramebuffer(0, 0, width, height, 0, top, width, bottom, what, filter);
        });
    }
}
