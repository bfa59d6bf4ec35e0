//! Where a place would have a bird fly, were it alone.

use glam::Vec2;

pub struct Course {
    /// Level, and of unit length.
    pub direction: Vec2,
    /// How the course itself bends here; positive is to the left.
    pub curve_per_m: f32,
    /// A part of cruising speed.
    pub pace: f32,
    pub height_m: f32,
    /// From 0, where it must fly true, to 1, where it may mind its neighbours and show off.
    pub freedom: f32,
    /// 1 between places, where the breeze has its way.
    pub open_air: f32,
}
