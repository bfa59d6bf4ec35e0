//! Puts the parts of the picture together into a frame: the order of painting, the cached layers,
//! and the post-processing.

mod backdrop_cache;
mod fade;
mod fitted_scenery;
mod frame;
mod post_process;
mod render_targets;
mod scenery;
mod screen_mapping;
mod sweep;

pub use fade::Fade;
pub use fitted_scenery::FittedScenery;
pub use post_process::{PostProcess, Projection};
pub use render_targets::{FittedTargets, RenderTargets};
pub use scenery::Scenery;
pub use screen_mapping::ScreenMapping;
