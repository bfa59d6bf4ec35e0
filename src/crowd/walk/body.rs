//! The room that a body takes.

/// No step ever brings two centres closer than this,
pub const BODY_GAP_M: f32 = 0.3;
/// or a centre this close to a wall.
pub const WALL_GAP_M: f32 = 0.18;
