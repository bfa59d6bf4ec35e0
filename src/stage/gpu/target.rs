//! Where drawing goes: the window or a canvas, some rows of it, and what stands in front.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec4};
use macroquad::miniquad::{PassAction, RenderPass, TextureId, gl, window};

use super::context::with_gl;

/// What hides new drawing, though it was painted before. The image has the target's size.
#[derive(Clone, Copy)]
pub struct OcclusionMask {
    pub image: TextureId,
    /// 1 for the channel that says how much is hidden.
    pub channel: Vec4,
}

/// Pixels and rows count from the top left of the picture, whichever way OpenGL holds it.
#[derive(Clone, Copy)]
pub struct Target {
    /// The window has none.
    pass: Option<RenderPass>,
    pub size: UVec2,
    rows: [u32; 2],
    pub(super) mask: Option<OcclusionMask>,
}

impl Target {
    pub fn window() -> Self {
        let size = Vec2::from(window::screen_size()).as_uvec2();
        Self::whole(None, size.max(UVec2::ONE))
    }

    pub(super) fn whole(pass: Option<RenderPass>, size: UVec2) -> Self {
        Self {
            pass,
            size,
            rows: [0, size.y],
            mask: None,
        }
    }

    pub fn within(self, rows: Range<u32>) -> Self {
        let [top, bottom] = self.rows;
        let start = rows.start.clamp(top, bottom);
        Self {
            rows: [start, rows.end.clamp(start, bottom)],
            ..self
        }
    }

    pub fn behind(self, mask: Option<OcclusionMask>) -> Self {
        Self { mask, ..self }
    }

    pub fn rows(&self) -> Range<u32> {
        self.rows[0]..self.rows[1]
    }

    /// All drawing on this target happens within `paint`, on top of what is there.
    pub fn paint(&self, paint: impl FnOnce()) {
        with_gl(|gl| gl.begin_pass(self.pass, PassAction::Nothing));
        paint();
        with_gl(|gl| gl.end_render_pass());
    }

    pub fn clear(&self, colour: Vec4) {
        self.clip();
        with_gl(|gl| gl.clear(Some(colour.into()), None, None));
    }

    /// The window's rows run upwards.
    pub(super) fn is_upside_down(&self) -> bool {
        self.pass.is_none()
    }

    pub(super) fn clip(&self) {
        let [top, bottom] = self.rows;
        let first = if self.is_upside_down() {
            self.size.y - bottom
        } else {
            top
        };
        // SAFETY: the context is current.
        with_gl(|_| unsafe {
            gl::glEnable(gl::GL_SCISSOR_TEST);
            gl::glScissor(0, first as i32, self.size.x as i32, (bottom - top) as i32);
        });
    }

    /// `TARGET` and `MASK_CHANNEL` of `prelude.glsl`.
    pub(super) fn uniforms(&self) -> [Vec4; 2] {
        let size = self.size.as_vec2();
        let down = if self.is_upside_down() {
            Vec2::new(-1.0, size.y)
        } else {
            Vec2::X
        };
        [
            (size.recip(), down).into(),
            self.mask.map_or(Vec4::ZERO, |mask| mask.channel),
        ]
    }
}
