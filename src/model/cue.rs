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
    /// The taps of this station's guide that have yet to sound never do.
    CallEnded(StationId),
    Occasion(Occasion),
    /// Ten times a second.
    AmbienceLevels(AmbienceLevels),
    /// For a technician: a tone on this channel alone, counted from 0.
    TestTone(usize),
    /// A click on each beat, for a while.
    Click,
}

/// What the band marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Hatching,
    GameBegins,
    GameWon,
}

/// A sound that a guide or an own bird makes. It is no stroke: nobody rates, records or counts it.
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
    YourTurn,
    /// For a good echo, or a game won.
    Chirp,
    Miss,
    /// A circle game begins.
    Rally,
    /// The signs of `stop`: freeze, get ready, and the great stroke.
    Halt,
    WindUp,
    Boom,
    Hatch,
    /// A whistle on the first note of the band's chord from this pitch up.
    Song(u8),
    /// The same from the roost, in attract mode.
    RoostSong(u8),
}

impl TapKind {
    /// Whether it is part of what a guide asks, which ends with the asking.
    pub fn is_prompt(self) -> bool {
        matches!(self, Self::Peck | Self::Call | Self::YourTurn)
    }
}
