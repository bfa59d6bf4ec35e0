//! What the judge thinks of everyone's playing.

use super::{Beat, MAX_STATIONS, Micros, Performer};

/// How someone plays. Each quality is in 0..1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub steady: f32,
    pub syncopated: f32,
    pub soft: f32,
    pub strong: f32,
    /// Locked in with at least one other player.
    pub together: f32,
}

/// The verdict on one station.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    /// 0 for silence or flailing, about 0.8 and up for a good drummer.
    pub merit: f32,
    /// The part of the merit that it owes to a low difficulty.
    pub lenience: f32,
    pub style: Style,
    /// Who earned it. What the crowd earns must never count for a visitor.
    pub performer: Performer,
    /// So far, each of its strokes may only be a neighbour's, through the stand.
    pub is_leak: bool,
}

/// The verdict on every station at one moment. Plain data, so the audio callback can take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratings {
    pub time: Micros,
    /// By station index; those past the last station stay at zero.
    pub stations: [Rating; MAX_STATIONS],
    pub beat: Beat,
    /// By station: the beat of a player who keeps another than the band's.
    pub own_beats: [Option<Beat>; MAX_STATIONS],
}

impl Ratings {
    /// Nobody has played yet, and the first beat falls at `time`.
    pub fn silent(time: Micros, bpm: f64) -> Self {
        Self {
            time,
            stations: [Rating::default(); MAX_STATIONS],
            beat: Beat::starting(time, bpm),
            own_beats: [None; MAX_STATIONS],
        }
    }

    /// By station: the beat that its player keeps, which is the band's unless she has her own.
    pub fn beats(&self) -> [Beat; MAX_STATIONS] {
        self.own_beats.map(|own| own.unwrap_or(self.beat))
    }
}
