//! How one frame sees the scene: the camera, the quality level, and the `DrawContext` that hands
//! both to every part of the picture.

mod camera;
mod draw_context;
mod quality;
mod quality_governor;

pub use camera::{Camera, Framing, SKY_UNIT};
pub use draw_context::{DrawContext, FrameInputs};
pub use quality::{Detail, LADDER};
pub use quality_governor::QualityGovernor;
