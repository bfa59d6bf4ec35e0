//! Images, and images to draw on.

use glam::UVec2;
use macroquad::miniquad::{
    FilterMode, MipmapFilterMode, PassAction, RenderPass, TextureId, TextureParams,
};

use super::with_gl;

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
            // As for a canvas.
            gl.commit_frame();
            gl.delete_texture(self.0);
        });
    }
}

/// An image to draw on. Its first row is the top of the picture.
pub struct Canvas {
    pass: RenderPass,
    pub image: TextureId,
    pub size: UVec2,
}

impl Canvas {
    pub fn new(size: UVec2) -> Self {
        let size = size.max(UVec2::ONE);
        let params = TextureParams {
            width: size.x,
            height: size.y,
            ..TextureParams::default()
        };
        with_gl(|gl| {
            let image = gl.new_render_texture(params);
            Self {
                pass: gl.new_render_pass(image, None),
                image,
                size,
            }
        })
    }

    /// Runs `paint` with this as the target, cleared to nothing.
    pub fn paint(&self, paint: impl FnOnce()) {
        self.open(PassAction::clear_color(0.0, 0.0, 0.0, 0.0), paint);
    }

    /// Runs `paint` on top of what is there.
    pub fn retouch(&self, paint: impl FnOnce()) {
        self.open(PassAction::Nothing, paint);
    }

    fn open(&self, action: PassAction, paint: impl FnOnce()) {
        with_gl(|gl| gl.begin_pass(Some(self.pass), action));
        paint();
        with_gl(|gl| gl.end_render_pass());
    }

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
