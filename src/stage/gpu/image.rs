//! Images, and images to draw on.

use std::ops::Range;

use glam::UVec2;
use macroquad::miniquad::{
    FilterMode, MipmapFilterMode, RawId, RenderPass, TextureId, TextureParams, gl,
};

use super::Target;
use super::context::{GlNumber, Renderer, gl_number, with_gl};
use crate::model::Fault;

const GL_BGRA: u32 = 0x80E1;
const FLAT: u32 = gl::GL_TEXTURE_2D;
const BYTE: u32 = gl::GL_UNSIGNED_BYTE;
/// A driver holds one error of each kind. A lost context gives errors without end.
const MOST_ERRORS: usize = 8;

/// An RGBA image.
pub struct Image(pub TextureId);

impl Image {
    pub fn new(size: UVec2, rgba: &[u8]) -> Self {
        let params = TextureParams {
            width: size.x,
            height: size.y,
            ..TextureParams::default()
        };
        Self(with_gl(|gl| {
            gl.new_texture_from_data_and_format(rgba, params)
        }))
    }

    pub fn with_mipmaps(self) -> Self {
        with_gl(|gl| {
            gl.texture_generate_mipmaps(self.0);
            gl.texture_set_min_filter(self.0, FilterMode::Linear, MipmapFilterMode::Linear);
        });
        self
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        with_gl(|gl| {
            // Unbinds. miniquad would else take the next texture with this name for already bound.
            gl.commit_frame();
            gl.delete_texture(self.0);
        });
    }
}

/// An image to draw on. Its first row is the top of the picture.
pub struct Canvas {
    pass: RenderPass,
    pub(super) framebuffer: u32,
    pub image: TextureId,
    pub size: UVec2,
}

impl Canvas {
    pub fn new(size: UVec2) -> Result<Self, Fault> {
        let (size, renderer) = (size.max(UVec2::ONE), Renderer::in_use());
        let refusal = |cause: &str| {
            Fault::new(
                format!(
                    "the graphics driver cannot draw {}x{} pixels: {cause}",
                    size.x, size.y
                ),
                "choose a smaller size, or use a graphics card with more memory",
            )
        };
        if size.max_element() > renderer.largest_side_px {
            return Err(refusal(&format!(
                "its limit is {} a side",
                renderer.largest_side_px
            )));
        }
        take_errors();
        let params = TextureParams {
            width: size.x,
            height: size.y,
            ..TextureParams::default()
        };
        let image = with_gl(|gl| gl.new_render_texture(params));
        if renderer.shares_our_pixels() {
            // Mesa stores an image in the order in which it was given. Shaders see no difference.
            let ([width, height], none) = (size.as_ivec2().to_array(), std::ptr::null());
            // SAFETY: the context is current, and no pixels are passed.
            bound(image, || unsafe {
                gl::glTexImage2D(
                    FLAT,
                    0,
                    gl::GL_RGBA as i32,
                    width,
                    height,
                    0,
                    GL_BGRA,
                    BYTE,
                    none,
                );
            });
        }
        let mut canvas = Self {
            pass: with_gl(|gl| gl.new_render_pass(image, None)),
            framebuffer: 0,
            image,
            size,
        };
        let mut status = 0;
        canvas.target().paint(|| {
            canvas.framebuffer = gl_number(GlNumber::FramebufferBinding);
            // SAFETY: the context is current.
            status = with_gl(|_| unsafe { gl::glCheckFramebufferStatus(gl::GL_FRAMEBUFFER) });
        });
        match (take_errors(), status) {
            (None, gl::GL_FRAMEBUFFER_COMPLETE) => Ok(canvas),
            (Some(code), _) | (None, code) => Err(refusal(&format!("it answers {code:#06x}"))),
        }
    }

    /// For a canvas that is only ever read pixel for pixel, which then costs less.
    pub fn unblended(self) -> Self {
        with_gl(|gl| {
            gl.texture_set_filter(self.image, FilterMode::Nearest, MipmapFilterMode::None)
        });
        self
    }

    pub fn target(&self) -> Target {
        Target::whole(Some(self.pass), self.size)
    }

    /// Copies rows to their place in `whole`, as `0xAARRGGBB`. Not for OpenGL ES.
    pub fn read_rows(&self, rows: Range<u32>, whole: &mut [u32]) {
        let width = self.size.x as usize;
        let part = &mut whole[rows.start as usize * width..rows.end as usize * width];
        let (top, count) = (rows.start as i32, rows.len() as i32);
        // SAFETY: the context is current, and `part` has room for just these rows.
        self.target().paint(|| unsafe {
            gl::glReadPixels(
                0,
                top,
                width as i32,
                count,
                GL_BGRA,
                BYTE,
                part.as_mut_ptr().cast(),
            );
        });
    }

    /// Replaces all pixels with those of `whole`, as `0xAARRGGBB`. Not for OpenGL ES.
    pub fn write(&self, whole: &[u32]) {
        let pixels = whole[..self.size.x as usize * self.size.y as usize].as_ptr();
        let [width, height] = self.size.as_ivec2().to_array();
        // SAFETY: the context is current, and there are enough pixels.
        bound(self.image, || unsafe {
            gl::glTexSubImage2D(FLAT, 0, 0, 0, width, height, GL_BGRA, BYTE, pixels.cast());
        });
    }

    /// All pixels, as RGBA.
    pub fn pixels(&self) -> Vec<u8> {
        let mut rgba = vec![0; self.size.x as usize * self.size.y as usize * 4];
        with_gl(|gl| gl.texture_read_pixels(self.image, &mut rgba));
        rgba
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        with_gl(|gl| {
            // Unbinds. miniquad would else take the next texture with this name for already bound.
            gl.commit_frame();
            gl.delete_render_pass(self.pass);
        });
    }
}

/// The first error since the last call.
fn take_errors() -> Option<u32> {
    // SAFETY: the context is current.
    let errors = std::iter::repeat_with(|| with_gl(|_| unsafe { gl::glGetError() }));
    let errors = errors.take(MOST_ERRORS).take_while(|code| *code != 0);
    errors.reduce(|first, _| first)
}

/// Runs `work` with the image as OpenGL's current texture.
fn bound(image: TextureId, work: impl FnOnce()) {
    with_gl(|context| {
        // So that miniquad too believes that no texture is bound.
        context.commit_frame();
        // SAFETY: the context is current, and the texture is alive.
        unsafe {
            #[allow(irrefutable_let_patterns, reason = "only macOS has another kind")]
            if let RawId::OpenGl(name) = context.texture_raw_id(image) {
                gl::glBindTexture(FLAT, name);
                work();
                gl::glBindTexture(FLAT, 0);
            }
        }
    });
}
