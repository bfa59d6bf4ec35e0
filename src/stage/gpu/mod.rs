//! Owning handles for miniquad's resources: each frees what it holds when dropped.

mod image;
mod mesh;
mod program;

use std::ffi::CStr;

use macroquad::miniquad::{PassAction, RenderingBackend, gl};

pub use image::{Canvas, Image};
pub use mesh::{Buffer, Mesh, QUAD};
pub use program::{Blend, Program, Recipe};

fn with_gl<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: the stage lives on the window's thread, and no `work` here asks for the context again.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

/// What OpenGL draws with.
pub struct Renderer {
    pub name: String,
}

impl Renderer {
    /// Needs the window to be open.
    pub fn in_use() -> Self {
        const GL_RENDERER: u32 = 0x1F01;
        // SAFETY: with a current context, GL returns null or a static C string.
        let name = unsafe {
            let name = gl::glGetString(GL_RENDERER);
            (!name.is_null()).then(|| CStr::from_ptr(name.cast()))
        };
        Self {
            name: name.unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// Whether the processor is doing the graphics card's work.
    pub fn is_software(&self) -> bool {
        ["llvmpipe", "softpipe", "swrast", "Software", "Basic Render"]
            .iter()
            .any(|mark| self.name.contains(mark))
    }
}

/// Runs `paint` with the window as the target. Unless it `covers` all of it, the rest is black.
pub fn paint_window(covers: bool, paint: impl FnOnce()) {
    let action = if covers {
        PassAction::Nothing
    } else {
        PassAction::clear_color(0.0, 0.0, 0.0, 1.0)
    };
    with_gl(|gl| gl.begin_default_pass(action));
    paint();
    with_gl(|gl| gl.end_render_pass());
}

/// Limits drawing to these rows of the current target.
pub fn clip_rows(width: u32, rows: std::ops::Range<u32>) {
    with_gl(|gl| gl.apply_scissor_rect(0, rows.start as i32, width as i32, rows.len() as i32));
}
