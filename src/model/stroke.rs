//! One hit on one drum.

use serde::Serialize;

use super::Micros;

/// The most stations that a show can have.
pub const MAX_STATIONS: usize = 12;

/// One of the drums. Code indexes from 0; people count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StationId(u8);

impl StationId {
    /// The station at this place in the config's list.
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < MAX_STATIONS);
        Self(index as u8)
    }

    /// The station that people call `number`, in a show with `count` of them.
    pub(crate) fn from_number(number: usize, count: usize) -> Option<Self> {
        (1..=count.min(MAX_STATIONS))
            .contains(&number)
            .then(|| Self::from_index(number - 1))
    }

    /// Its place in lists, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// What people call it, from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }
}

/// Where a stroke came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// A pad or kit.
    Midi,
    /// The keyboard.
    Key,
    /// A drum at a microphone.
    Mic,
    /// A MIDI file.
    File,
    /// Another sensor, over OSC.
    Osc,
    /// A simulated person in attract mode.
    Crowd,
    /// The made-up visitor of `--demo`.
    Demo,
    /// A click or a touch on a drum in the picture.
    Touch,
    /// A game drum, or a button that appears as a gamepad.
    Gamepad,
}

impl Source {
    /// Whether the show itself played it, for want of a visitor.
    pub(crate) fn is_stand_in(self) -> bool {
        matches!(self, Self::Crowd | Self::Demo)
    }
}

/// Whose playing a stroke or a rating is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Performer {
    /// A real person, or a file or the demo that plays as one.
    #[default]
    Visitor,
    /// A simulated person in attract mode.
    Crowd,
}

/// One hit on one drum.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// The moment of the attack.
    pub time: Micros,
    /// Which drum it was played on.
    pub station: StationId,
    /// The MIDI note, 0 to 127.
    pub note: u8,
    /// How hard, 1 to 127.
    pub velocity: u8,
    /// Where it came from.
    pub source: Source,
}

impl Stroke {
    pub(crate) fn performer(&self) -> Performer {
        match self.source {
            Source::Midi
            | Source::Key
            | Source::Touch
            | Source::Gamepad
            | Source::Mic
            | Source::File
            | Source::Osc
            | Source::Demo => Performer::Visitor,
            Source::Crowd => Performer::Crowd,
        }
    }
}

/// The strokes of a sensor that has turned out to be stuck: all like `last` that came from `since` on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StuckRun {
    pub since: Micros,
    pub last: Stroke,
}
