//! Shaders, and drawing with them.

use std::cell::RefCell;

use glam::Vec4;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderId, ShaderMeta, ShaderSource, TextureId, UniformBlockLayout,
    UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep, gl,
};

use super::context::with_gl;
use super::recipe::{Blend, Dialect, Recipe};
use super::{Buffer, Mesh, Renderer, Target};
use crate::model::Fault;

const GL_MIN: u32 = 0x8007;

thread_local! {
    /// Each recipe is compiled once, and kept for as long as the window.
    static COMPILED: RefCell<Vec<Program>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy)]
pub struct Program {
    open: Pipeline,
    /// A second program that reads the occlusion mask, so that only masked drawing pays for that.
    masked: Option<Pipeline>,
    recipe: &'static Recipe,
}

impl Program {
    pub fn new(recipe: &'static Recipe) -> Result<Self, Fault> {
        COMPILED.with_borrow_mut(|compiled| {
            if let Some(known) = compiled.iter().find(|it| it.recipe == recipe) {
                return Ok(*known);
            }
            let masked = recipe.takes_mask.then(|| link(recipe, true));
            Ok(*compiled.push_mut(Self {
                open: link(recipe, false)?,
                masked: masked.transpose()?,
                recipe,
            }))
        })
    }

    pub fn draw(&self, target: &Target, mesh: &Mesh, uniforms: &[Vec4], images: &[TextureId]) {
        self.draw_copies(target, mesh, (&mesh.vertices, 1), uniforms, images);
    }

    /// Draws `mesh` so many times, with `numbers` for the recipe's `per_instance`.
    pub(super) fn draw_copies(
        &self,
        target: &Target,
        mesh: &Mesh,
        (numbers, count): (&Buffer, usize),
        uniforms: &[Vec4],
        images: &[TextureId],
    ) {
        assert_eq!(uniforms.len(), self.recipe.uniforms);
        let buffers = [&mesh.vertices, numbers, &mesh.indices];
        let [Some(vertices), Some(copies), Some(indices)] = buffers.map(Buffer::id) else {
            return;
        };
        if target.rows().is_empty() || mesh.shown.is_empty() {
            return;
        }
        let uniforms = [uniforms, &target.uniforms()].concat();
        let (pipeline, images) = match self.masked.as_ref().zip(target.mask) {
            Some((masked, mask)) => (masked, [images, &[mask.image]].concat()),
            None => (&self.open, images.to_vec()),
        };
        // miniquad has no name for the least of two colours.
        let blend_by = |equation| {
            if self.recipe.blend == Blend::Darkest {
                // SAFETY: the context is current.
                unsafe { gl::glBlendEquationSeparate(equation, equation) };
            }
        };
        target.clip();
        with_gl(|context| {
            context.apply_pipeline(pipeline);
            context.apply_bindings_from_slice(&[vertices, copies], indices, &images);
            context.apply_uniforms_from_bytes(uniforms.as_ptr().cast(), size_of_val(&*uniforms));
            blend_by(GL_MIN);
            context.draw(
                mesh.shown.start as i32,
                mesh.shown.len() as i32,
                count as i32,
            );
            blend_by(gl::GL_FUNC_ADD);
        });
    }
}

fn link(recipe: &Recipe, is_masked: bool) -> Result<Pipeline, Fault> {
    let numbers_step = match Renderer::in_use().unrolls_instances() {
        true => VertexStep::PerVertex,
        false => VertexStep::PerInstance,
    };
    with_gl(|gl| {
        let [vertex, fragment] = &recipe.glsl(dialect(gl)?, is_masked);
        let images = recipe
            .images
            .iter()
            .chain(is_masked.then_some(&"occlusion"));
        let uniforms = UniformDesc::new("u", UniformType::Float4).array(recipe.all_uniforms());
        let meta = ShaderMeta {
            images: images.map(ToString::to_string).collect(),
            uniforms: UniformBlockLayout {
                uniforms: vec![uniforms],
            },
        };
        let shader = gl
            .new_shader(ShaderSource::Glsl { vertex, fragment }, meta)
            .map_err(|error| {
                Fault::new(
                    format!("the graphics driver refused a shader ({error})"),
                    "update the driver",
                )
            })?;
        Ok(pipeline_for(gl, recipe, shader, numbers_step))
    })
}

/// miniquad asks for OpenGL 2.1, and drivers give the newest that they have.
fn dialect(gl: &dyn RenderingBackend) -> Result<Dialect, Fault> {
    let info = gl.info();
    match info.glsl_support {
        support if support.v300es => Ok(Dialect::Es300),
        support if support.v330 || support.v150 => Ok(Dialect::Glsl150),
        support if support.v130 => Ok(Dialect::Glsl130),
        _ => Err(Fault::new(
            format!(
                "the picture needs OpenGL 3, and this display offers {:?}",
                info.gl_version_string
            ),
            "update the graphics driver",
        )),
    }
}

fn pipeline_for(
    gl: &mut dyn RenderingBackend,
    recipe: &Recipe,
    shader: ShaderId,
    numbers_step: VertexStep,
) -> Pipeline {
    let layouts = [VertexStep::PerVertex, numbers_step].map(|step_func| BufferLayout {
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
        Blend::Darkest => Some((BlendFactor::One, BlendFactor::One)),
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
