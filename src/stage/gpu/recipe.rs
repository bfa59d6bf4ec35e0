//! What a program is made from, and the GLSL that follows from it.

#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    Replace,
    /// Premultiplied, so an ink without alpha adds light.
    Over,
    /// What is already there darkens the new colour, as a shadow does.
    Shadowed,
    /// The darker of the two, channel by channel.
    Darkest,
}

/// A pair of shaders. Every attribute is a `vec4`, and the uniforms are one array, `vec4 u[]`.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    /// Pieces of one source, with `#ifdef VERTEX` round the vertex shader.
    pub source: &'static [&'static str],
    pub per_vertex: &'static [&'static str],
    pub per_instance: &'static [&'static str],
    pub uniforms: usize,
    pub images: &'static [&'static str],
    pub blend: Blend,
    /// Whether it calls `unmasked()`, and so can draw behind an occlusion mask.
    pub takes_mask: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Dialect {
    Glsl130,
    Glsl150,
    Es300,
}

impl Recipe {
    /// With those that describe the target.
    pub(super) fn all_uniforms(&self) -> usize {
        self.uniforms + 2
    }

    /// The vertex and the fragment shader.
    pub fn glsl(&self, dialect: Dialect, is_masked: bool) -> [String; 2] {
        let version = match dialect {
            Dialect::Glsl130 => "#version 130",
            Dialect::Glsl150 => "#version 150",
            Dialect::Es300 => "#version 300 es\nprecision highp float;\nprecision highp int;",
        };
        let masked = if is_masked { "#define MASKED" } else { "" };
        let (own, all) = (self.uniforms, self.all_uniforms());
        let uniforms = format!(
            "uniform vec4 u[{all}];\n#define TARGET u[{own}]\n#define MASK_CHANNEL u[{own} + 1]"
        );
        let (prelude, body) = (include_str!("shaders/prelude.glsl"), self.source.join("\n"));
        ["VERTEX", "FRAGMENT"].map(|stage| {
            format!("{version}\n#define {stage}\n{masked}\n{uniforms}\n{prelude}\n{body}")
        })
    }
}
