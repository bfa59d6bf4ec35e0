//! What the world tells the band.

use super::{AmbienceLevels, Micros, Ratings, Staging, StationId, Stroke};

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
    /// A visitor has taken over, so the strokes from within the world that have yet to sound never do.
    StandInsDismissed,
    /// At each step.
    Staging(Staging),
    /// Told early, like a stroke.
    Tap(Tap),
    /// The taps that have yet to sound never do.
    CallEnded,
    /// Ten times a second.
    AmbienceLevels(AmbienceLevels),
    /// For a technician: a tone on this channel alone, counted from 0.
    TestTone(usize),
}

/// A sound that a guide makes. It is no stroke: nobody rates, records or counts it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub time: Micros,
    pub station: StationId,
    pub velocity: u8,
    pub kind: TapKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapKind {
    /// An invitation, in attract mode.
    Peck,
    Call,
    /// For a good echo.
    Chirp,
}
