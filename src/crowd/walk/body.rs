//! The room that a body takes.

/// No step ever brings the centres of two bodies closer than this.
pub const BODY_GAP_M: f32 = 0.3;
/// No step ever brings the centre of a body closer than this to a wall.
pub const WALL_GAP_M: f32 = 0.18;
