//! Owning handles for miniquad's resources: each frees what it holds when dropped.

mod context;
mod copier;
mod image;
mod mesh;
mod program;
mod recipe;
mod target;

pub use context::Renderer;
pub use copier::Copier;
pub use image::{Canvas, Image};
pub use mesh::{Buffer, Mesh, QUAD, finish_frame};
pub use program::Program;
#[cfg(test)]
pub use recipe::Dialect;
pub use recipe::{Blend, Recipe};
pub use target::{OcclusionMask, Target};
