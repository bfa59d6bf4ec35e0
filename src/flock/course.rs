//! How a place would have a bird fly, were it alone.

use glam::Vec3A;

/// Metres a second of climb for each metre too low.
pub const HEIGHT_RESPONSE: f32 = 1.5;

pub struct Course {
    pub velocity: Vec3A,
    /// How the course itself bends here; positive is to the left.
    pub curve_per_m: f32,
    /// How much the bird may mind its neighbours, from 0 to 1.
    pub freedom: f32,
    /// How much the bird may bob and weave as its kind does, from 0 to 1.
    pub flair: f32,
}
