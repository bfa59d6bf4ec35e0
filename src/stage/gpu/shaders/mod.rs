//! Every program that the picture is drawn with.

use super::recipe::{Blend, Recipe};

const FILL: &str = include_str!("fill.glsl");
const GROUND: &str = include_str!("ground.glsl");
const KEYSTONE: &str = include_str!("keystone.glsl");

/// What most have in common: they cover one square.
const SQUARE: Recipe = Recipe {
    source: &[],
    per_vertex: &["corner"],
    per_instance: &[],
    uniforms: 0,
    images: &[],
    blend: Blend::Replace,
    takes_mask: false,
};

pub const SKY: Recipe = Recipe {
    source: &[FILL, GROUND, include_str!("sky.glsl")],
    uniforms: 48,
    blend: Blend::Shadowed,
    ..SQUARE
};
pub const TERRACE: Recipe = Recipe {
    source: &[FILL, GROUND, include_str!("terrace.glsl")],
    ..SKY
};
pub const DISC: Recipe = Recipe {
    source: &[FILL, GROUND, include_str!("disc.glsl")],
    ..SKY
};
pub const COPY: Recipe = Recipe {
    source: &[FILL, include_str!("copy.glsl")],
    images: &["image"],
    ..SQUARE
};
pub const HUSH: Recipe = Recipe {
    source: &["#define HUSH", FILL, include_str!("copy.glsl")],
    uniforms: 1,
    ..COPY
};
pub const TURNING: Recipe = Recipe {
    source: &[
        "#define HUSH",
        "#define TURNING",
        FILL,
        include_str!("copy.glsl"),
    ],
    images: &["image", "coming"],
    ..HUSH
};

pub const BRUSH: Recipe = Recipe {
    source: &[include_str!("brush.glsl")],
    per_instance: &["ends", "extra", "size", "ink_from", "ink_to"],
    blend: Blend::Over,
    takes_mask: true,
    ..SQUARE
};
pub const SHADOW: Recipe = Recipe {
    source: &["#define SHADOW", include_str!("brush.glsl")],
    images: &["unshaded"],
    blend: Blend::Darkest,
    ..BRUSH
};
pub const SHEET: Recipe = Recipe {
    source: &[include_str!("sheet.glsl")],
    per_vertex: &["corner", "glow"],
    uniforms: 6,
    images: &["sheet"],
    blend: Blend::Over,
    ..SQUARE
};
pub const BIRD: Recipe = Recipe {
    source: &[include_str!("bird.glsl")],
    per_instance: &["centre", "axes", "wings", "tint"],
    uniforms: 5,
    images: &["plumage"],
    ..BRUSH
};
pub const FINE_BIRD: Recipe = Recipe {
    source: &["#define FINE", include_str!("bird.glsl")],
    ..BIRD
};
pub const LABEL: Recipe = Recipe {
    source: &[include_str!("label.glsl")],
    uniforms: 3,
    images: &["label"],
    blend: Blend::Over,
    ..SQUARE
};
pub const BLUR: Recipe = Recipe {
    source: &[FILL, include_str!("blur.glsl")],
    uniforms: 2,
    blend: Blend::Over,
    ..COPY
};
pub const PRESENT: Recipe = Recipe {
    source: &[KEYSTONE, include_str!("present.glsl")],
    uniforms: 5,
    ..COPY
};
pub const PRESENT_WITH_BLOOM: Recipe = Recipe {
    source: &["#define BLOOM", KEYSTONE, include_str!("present.glsl")],
    images: &["image", "bloom"],
    ..PRESENT
};
pub const BLOOM_IN_PLACE: Recipe = Recipe {
    source: &[
        "#define BLOOM",
        "#define IN_PLACE",
        FILL,
        include_str!("present.glsl"),
    ],
    ..PRESENT_WITH_BLOOM
};
pub const POND: Recipe = Recipe {
    source: &[KEYSTONE, include_str!("pond.glsl")],
    uniforms: 6,
    blend: Blend::Over,
    ..COPY
};

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::process::Command;

    use super::*;
    use crate::stage::gpu::recipe::Dialect;

    const ALL: [Recipe; 17] = [
        SKY,
        TERRACE,
        DISC,
        COPY,
        HUSH,
        TURNING,
        BRUSH,
        SHADOW,
        SHEET,
        BIRD,
        FINE_BIRD,
        LABEL,
        BLUR,
        PRESENT,
        PRESENT_WITH_BLOOM,
        BLOOM_IN_PLACE,
        POND,
    ];

    /// Each file's name and text, but for the prelude.
    fn files() -> Vec<(String, String)> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/stage/gpu/shaders");
        let names = folder
            .read_dir()
            .unwrap()
            .map(|file| file.unwrap().file_name());
        names
            .map(|name| name.into_string().unwrap())
            .filter(|name| name.ends_with(".glsl") && name != "prelude.glsl")
            .map(|name| {
                (
                    name.clone(),
                    std::fs::read_to_string(folder.join(name)).unwrap(),
                )
            })
            .collect()
    }

    /// What the reference compiler has against the pair.
    fn complaints(sources: [String; 2]) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["it.vert", "it.frag"].map(|name| folder.path().join(name));
        for (path, source) in paths.iter().zip(sources) {
            std::fs::write(path, source).unwrap();
        }
        let output = Command::new("glslangValidator")
            .arg("-l")
            .args(paths)
            .output();
        let output = output.expect("glslangValidator, from `scripts/packages.sh tests`");
        let said = String::from_utf8_lossy(&output.stdout).into_owned();
        (!output.status.success() || said.contains("WARNING")).then_some(said)
    }

    #[test]
    fn glslang_accepts_every_program_in_every_dialect() {
        assert_eq!(
            include_str!("mod.rs").matches("\npub const ").count(),
            ALL.len()
        );
        for (name, text) in files() {
            assert!(
                ALL.iter().any(|recipe| recipe.source.contains(&&*text)),
                "{name} is unused"
            );
        }
        for (index, recipe) in ALL.iter().enumerate() {
            for dialect in [Dialect::Glsl130, Dialect::Glsl150, Dialect::Es300] {
                for is_masked in [false, true]
                    .into_iter()
                    .take(1 + usize::from(recipe.takes_mask))
                {
                    let said = complaints(recipe.glsl(dialect, is_masked));
                    assert_eq!(said, None, "program {index} in {dialect:?}");
                }
            }
        }
        // Desktop drivers let this pass.
        let lax = Recipe {
            source: &[
                FILL,
                "#ifdef FRAGMENT\nvoid main() { colour = vec4(0.5 * 2); }\n#endif",
            ],
            ..SQUARE
        };
        assert!(complaints(lax.glsl(Dialect::Es300, false)).is_some());
    }

    #[test]
    fn no_shader_calls_a_function_that_glsl_leaves_undefined_for_some_numbers() {
        const PARTIAL: [&str; 12] = [
            "pow",
            "sqrt",
            "inversesqrt",
            "log",
            "log2",
            "atan",
            "asin",
            "acos",
            "acosh",
            "atanh",
            "normalize",
            "smoothstep",
        ];
        for (name, text) in files() {
            let code = text.lines().filter_map(|line| line.split("//").next());
            let mut words =
                code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
            let found = words.find(|word| PARTIAL.contains(word));
            assert_eq!(
                found, None,
                "{name} must use the guarded form in prelude.glsl"
            );
        }
    }
}
