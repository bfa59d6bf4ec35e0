//! Drawing with OpenGL: the shaders, and handles for miniquad's buffers and images, each of which
//! frees what it holds when it is dropped.

mod context;
mod copier;
mod image;
mod instances;
mod mesh;
mod pacer;
mod painter;
mod program;
mod recipe;
pub mod shaders;
mod target;

pub use context::Renderer;
pub use copier::Copier;
pub use image::{Canvas, Image};
pub use instances::Instances;
use mesh::Buffer;
pub use mesh::{Mesh, QUAD, finish_frame};
pub use pacer::{Pacer, Sliced};
pub use painter::Painter;
pub use program::Program;
pub use target::{OcclusionMask, Target};
