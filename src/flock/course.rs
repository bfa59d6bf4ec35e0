//! How a place would have a bird fly, were it alone.

use glam::Vec3A;

/// Metres a second of climb for each metre too low.
pub const HEIGHT_RESPONSE: f32 = 1.5;

pub struct Course {
    pub velocity: Vec3A,
    /// How the course itself bends here; positive is to the left.
    pub curve_per_m: f32,
    /// From 0, where it must fly true, to 1, where it may mind its neighbours.
    pub freedom: f32,
    /// From 0 to 1, where it may bob and weave as its kind does.
    pub flair: f32,
}
