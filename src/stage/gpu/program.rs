//! Shaders, and drawing with them.

use glam::Vec4;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderId, ShaderMeta, ShaderSource, TextureId, UniformBlockLayout,
    UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep,
};

use super::{Buffer, Mesh, with_gl};
use crate::model::Fault;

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
    pub fn new(recipe: &Recipe) -> Result<Self, Fault> {
        with_gl(|gl| {
            let version = glsl_version(gl)?;
            let shared = include_str!("../shaders/prelude.glsl");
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
                    Fault::new(
                        format!("the graphics driver refused a shader ({error})"),
                        "update the driver",
                    )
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

fn glsl_version(gl: &dyn RenderingBackend) -> Result<&'static str, Fault> {
    let info = gl.info();
    match info.glsl_support {
        support if support.v300es => Ok("#version 300 es\nprecision highp float;"),
        support if support.v330 || support.v150 => Ok("#version 150"),
        support if support.v130 => Ok("#version 130"),
        _ => Err(Fault::new(
            format!(
                "the picture needs OpenGL 3, and this display offers {:?}",
                info.gl_version_string
            ),
            "update the graphics driver",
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
