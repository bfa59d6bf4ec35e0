//! The window's OpenGL context, and what its driver says of itself.

use std::ffi::CStr;

use macroquad::miniquad::{RenderingBackend, gl};

const GL_RENDERER: u32 = 0x1F01;
/// What OpenGL 3 promises.
const LEAST_LARGEST_SIDE_PX: u32 = 1024;

pub fn with_gl<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: the stage lives on the window's thread, and no `work` here asks for the context again.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

pub fn gl_number(name: u32) -> u32 {
    let mut number = 0;
    // SAFETY: the context is current, and each name that is asked for has one value.
    unsafe { gl::glGetIntegerv(name, &mut number) };
    number.max(0) as u32
}

fn gl_text(name: u32) -> String {
    // SAFETY: with a current context, GL returns null or a static C string.
    let text = unsafe {
        let text = gl::glGetString(name);
        (!text.is_null()).then(|| CStr::from_ptr(text.cast()))
    };
    text.unwrap_or_default().to_string_lossy().into_owned()
}

/// What OpenGL draws with.
pub struct Renderer {
    pub name: String,
    pub version: String,
    /// Of an image.
    pub largest_side_px: u32,
}

impl Renderer {
    /// Needs the window to be open.
    pub fn in_use() -> Self {
        Self {
            name: gl_text(GL_RENDERER),
            version: gl_text(gl::GL_VERSION),
            largest_side_px: gl_number(gl::GL_MAX_TEXTURE_SIZE).max(LEAST_LARGEST_SIDE_PX),
        }
    }

    /// Whether the processor is doing the graphics card's work.
    pub fn is_software(&self) -> bool {
        ["llvmpipe", "softpipe", "swrast", "Software", "Basic Render"]
            .iter()
            .any(|mark| self.name.contains(mark))
    }

    /// Whether canvases are in the processor's memory and in the window's order of bytes, so that
    /// a blit or an upload is a plain copy. OpenGL ES cannot ask for that order.
    pub fn shares_our_pixels(&self) -> bool {
        self.is_software() && !self.version.starts_with("OpenGL ES")
    }
}
