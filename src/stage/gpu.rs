//! Owning handles for miniquad's resources: each frees what it holds when dropped.

use std::ffi::CStr;

use glam::{UVec2, Vec2, Vec4};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, FilterMode, MipmapFilterMode, PassAction, Pipeline, PipelineParams,
    RenderPass, RenderingBackend, ShaderId, ShaderMeta, ShaderSource, TextureId, TextureParams,
    UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep, gl,
};

/// The two triangles of four corners in strip order.
pub const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];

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

#[derive(Clone, Copy)]
pub enum Blend {
    Replace,
    /// Premultiplied, so an ink without alpha adds light.
    Over,
    /// What is already there darkens the new colour, as a shadow does.
    Shadowed,
}

/// A pair of shaders. Every attribute is a `vec4`, and the uniforms are one array, `vec4 u[]`.
pub struct Recipe<'a> {
    /// Pieces of one source, with `#ifdef VERTEX` round the vertex shader.
    pub source: &'a [&'a str],
    pub per_vertex: &'a [&'static str],
    pub per_instance: &'a [&'static str],
    pub uniforms: usize,
    pub images: &'a [&'a str],
    pub blend: Blend,
}

pub struct Program {
    shader: ShaderId,
    pipeline: Pipeline,
    uniforms: usize,
}

impl Program {
    pub fn new(recipe: &Recipe) -> Result<Self, String> {
        with_gl(|gl| {
            let version = glsl_version(gl)?;
            let shared = include_str!("shaders/prelude.glsl");
            let (count, body) = (recipe.uniforms, recipe.source.join("\n"));
            let source = |stage| {
                format!("{version}\n#define {stage}\nuniform vec4 u[{count}];\n{shared}\n{body}")
            };
            let meta = ShaderMeta {
                images: recipe.images.iter().map(ToString::to_string).collect(),
                uniforms: UniformBlockLayout {
                    uniforms: vec![UniformDesc::new("u", UniformType::Float4).array(count)],
                },
            };
            let (vertex, fragment) = (&source("VERTEX"), &source("FRAGMENT"));
            let shader = gl
                .new_shader(ShaderSource::Glsl { vertex, fragment }, meta)
                .map_err(|error| {
                    format!("the graphics driver refused a shader ({error}); update the driver")
                })?;
            Ok(Self {
                shader,
                pipeline: pipeline_for(gl, recipe, shader),
                uniforms: count,
            })
        })
    }

    /// Draws `mesh` once, or once for each of the `instances`.
    pub fn draw(
        &self,
        mesh: &Mesh,
        instances: Option<&Buffer>,
        uniforms: &[Vec4],
        images: &[TextureId],
    ) {
        assert_eq!(uniforms.len(), self.uniforms);
        let copies = instances.map_or(1, |buffer| buffer.count);
        if copies == 0 || mesh.indices.count == 0 {
            return;
        }
        let buffers = [mesh.vertices.id, instances.unwrap_or(&mesh.vertices).id];
        with_gl(|gl| {
            gl.apply_pipeline(&self.pipeline);
            gl.apply_bindings_from_slice(&buffers, mesh.indices.id, images);
            gl.apply_uniforms_from_bytes(uniforms.as_ptr().cast(), size_of_val(uniforms));
            gl.draw(0, mesh.indices.count as i32, copies as i32);
        });
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        with_gl(|gl| {
            gl.delete_pipeline(self.pipeline);
            gl.delete_shader(self.shader);
        });
    }
}

fn glsl_version(gl: &dyn RenderingBackend) -> Result<&'static str, String> {
    let info = gl.info();
    match info.glsl_support {
        support if support.v300es => Ok("#version 300 es\nprecision highp float;"),
        support if support.v330 || support.v150 => Ok("#version 150"),
        support if support.v130 => Ok("#version 130"),
        _ => Err(format!(
            "the picture needs OpenGL 3, and this display offers {:?}; update the graphics driver",
            info.gl_version_string
        )),
    }
}

fn pipeline_for(gl: &mut dyn RenderingBackend, recipe: &Recipe, shader: ShaderId) -> Pipeline {
    let layouts = [VertexStep::PerVertex, VertexStep::PerInstance].map(|step_func| BufferLayout {
        step_func,
        ..BufferLayout::default()
    });
    let attributes: Vec<_> = [recipe.per_vertex, recipe.per_instance]
        .iter()
        .enumerate()
        .flat_map(|(buffer, names)| {
            let attribute =
                move |name| VertexAttribute::with_buffer(name, VertexFormat::Float4, buffer);
            names.iter().copied().map(attribute)
        })
        .collect();
    let factors = match recipe.blend {
        Blend::Replace => None,
        Blend::Over => Some((
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        )),
        Blend::Shadowed => Some((
            BlendFactor::OneMinusValue(BlendValue::DestinationColor),
            BlendFactor::Zero,
        )),
    };
    let params = PipelineParams {
        color_blend: factors.map(|(new, old)| BlendState::new(Equation::Add, new, old)),
        ..PipelineParams::default()
    };
    gl.new_pipeline(&layouts, &attributes, shader, params)
}

/// A buffer that grows to the most it has been asked to hold.
pub struct Buffer {
    id: BufferId,
    kind: BufferType,
    bytes: usize,
    count: usize,
}

impl Buffer {
    pub fn for_vertices() -> Self {
        Self::reserve(BufferType::VertexBuffer, 256)
    }

    fn reserve(kind: BufferType, bytes: usize) -> Self {
        let room = BufferSource::empty::<u32>(bytes / size_of::<u32>());
        let id = with_gl(|gl| gl.new_buffer(kind, BufferUsage::Stream, room));
        Self {
            id,
            kind,
            bytes,
            count: 0,
        }
    }

    pub fn fill<T>(&mut self, items: &[T]) {
        if size_of_val(items) > self.bytes {
            *self = Self::reserve(self.kind, size_of_val(items).next_power_of_two());
        }
        self.count = items.len();
        if !items.is_empty() {
            with_gl(|gl| gl.buffer_update(self.id, BufferSource::slice(items)));
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_buffer(self.id));
    }
}

pub struct Mesh {
    pub vertices: Buffer,
    indices: Buffer,
}

impl Mesh {
    pub fn new<T>(vertices: &[T], indices: &[u32]) -> Self {
        let mut mesh = Self {
            vertices: Buffer::for_vertices(),
            indices: Buffer::reserve(BufferType::IndexBuffer, 256),
        };
        mesh.vertices.fill(vertices);
        mesh.indices.fill(indices);
        mesh
    }

    /// The unit square, in `xy`.
    pub fn square() -> Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        Self::new(&corners.map(|corner| corner.extend(0.0).extend(0.0)), &QUAD)
    }
}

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
