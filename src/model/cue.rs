//! What the world tells the band.

use super::{Ratings, Stroke};

/// Plain data, so the audio callback can take it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(
    clippy::large_enum_variant,
    reason = "the audio callback must not free a box"
)]
pub enum Cue {
    /// The verdict in force, at each step.
    Ratings(Ratings),
    /// A stroke from within the world, told early so that it sounds on time.
    Stroke(Stroke),
    /// A visitor has taken over, so the crowd's strokes that have yet to sound never do.
    CrowdDismissed,
}
