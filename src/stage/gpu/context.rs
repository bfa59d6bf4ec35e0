//! The window's OpenGL context, and what its driver says of itself.

use std::cell::RefCell;
use std::ffi::CStr;

use macroquad::miniquad::{RenderingBackend, gl};

const GL_RENDERER: u32 = 0x1F01;
/// What OpenGL 3 promises.
const LEAST_LARGEST_SIDE_PX: u32 = 1024;

thread_local! {
    /// Stands for macroquad's one backend, which `with_gl` borrows.
    static BACKEND: RefCell<()> = const { RefCell::new(()) };
}

/// Lends the window's backend to `work`, during which OpenGL's own functions may be called too.
/// Panics on any thread but the window's, before the window opens, and if calls are nested.
///
/// Only `gpu` can call this, and it runs no caller's code in `work` and uses nothing else of
/// macroquad's context, so no second reference to the backend can arise meanwhile.
pub(super) fn with_gl<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    BACKEND.with_borrow_mut(|()| {
        // SAFETY: macroquad asserts the thread and the window, `BACKEND` refuses a second loan,
        // and the reference cannot outlive `work`.
        work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
    })
}

/// The states of OpenGL that are one integer. Others would write past the end of one.
#[repr(u32)]
pub(super) enum GlNumber {
    MaxTextureSize = gl::GL_MAX_TEXTURE_SIZE,
    FramebufferBinding = gl::GL_FRAMEBUFFER_BINDING,
}

pub(super) fn gl_number(name: GlNumber) -> u32 {
    let mut number = 0;
    // SAFETY: the context is current within `with_gl`, and each `GlNumber` has one value.
    with_gl(|_| unsafe { gl::glGetIntegerv(name as u32, &mut number) });
    number.max(0) as u32
}

fn gl_text(name: u32) -> String {
    // SAFETY: the context is current within `with_gl`, and GL returns null or a static C string.
    let text = with_gl(|_| unsafe {
        let text = gl::glGetString(name);
        (!text.is_null()).then(|| CStr::from_ptr(text.cast()))
    });
    text.unwrap_or_default().to_string_lossy().into_owned()
}

/// What OpenGL draws with.
pub struct Renderer {
    pub name: String,
    pub version: String,
    /// The longest side that an image may have.
    pub largest_side_px: u32,
}

impl Renderer {
    /// Panics unless it is called on the thread of an open window.
    pub fn in_use() -> Self {
        Self {
            name: gl_text(GL_RENDERER),
            version: gl_text(gl::GL_VERSION),
            largest_side_px: gl_number(GlNumber::MaxTextureSize).max(LEAST_LARGEST_SIDE_PX),
        }
    }

    /// Whether the processor is doing the graphics card's work.
    pub fn is_software(&self) -> bool {
        [
            "llvmpipe",
            "softpipe",
            "swrast",
            "SwiftShader",
            "Software",
            "Basic Render",
        ]
        .iter()
        .any(|mark| self.name.contains(mark))
    }

    /// Whether one long mesh is quicker than many instances, each of which SwiftShader draws apart.
    pub fn unrolls_instances(&self) -> bool {
        self.name.contains("SwiftShader")
    }

    /// Whether canvases are in the processor's memory and in the window's order of bytes, so that
    /// a blit or an upload is a plain copy. OpenGL ES and WebGL cannot ask for that order.
    pub fn shares_our_pixels(&self) -> bool {
        self.is_software()
            && !["OpenGL ES", "WebGL"]
                .iter()
                .any(|it| self.version.starts_with(it))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[should_panic(expected = "THREAD_ID")]
    fn asking_for_the_renderer_without_a_window_panics_before_it_reaches_opengl() {
        super::Renderer::in_use();
    }
}
