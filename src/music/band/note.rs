//! What the players are told at each half beat, and what they make of it.

use std::ops::Range;

use crate::music::tone::Tone;

/// The moment to be played.
pub struct Tick {
    /// Half beats since the first, as if every bar had eight.
    pub step: i64,
    pub beat_s: f32,
    pub beats_in_bar: u8,
    /// A beat has three notes. The second step is the last of them.
    pub is_compound: bool,
    /// Until the band is in, it plays nothing that has a pulse.
    pub is_in: bool,
    /// It will be in on the next beat, and takes a breath.
    pub is_coming_in: bool,
    pub energy: f32,
    /// From 0 for any one player to 1 for a class that hammers.
    pub din: f32,
    /// The lowest pitch of the broken chords, and how far the tune is moved.
    pub room: (i32, i32),
    /// The players are listening to a guide.
    pub is_hushed: bool,
}

impl Tick {
    pub fn step_in(&self, steps: usize) -> usize {
        self.step.rem_euclid(steps as i64) as usize
    }

    pub fn is_downbeat(&self) -> bool {
        self.step_in(8) == 0
    }

    /// How far a layer has come in, from 0 to 1.
    pub fn presence(&self, layer: Range<f32>) -> f32 {
        ((self.energy - layer.start) / (layer.end - layer.start)).clamp(0.0, 1.0)
    }
}

pub struct Note {
    pub tone: Tone,
    pub pan: f32,
    pub late_s: f32,
    pub is_bass: bool,
}

impl Note {
    pub fn new(tone: Tone, level: f32, pan: f32) -> Self {
        Self {
            tone: tone.at_level(level),
            pan,
            late_s: 0.0,
            is_bass: false,
        }
    }

    pub fn bass(tone: Tone, level: f32) -> Self {
        Self {
            is_bass: true,
            ..Self::new(tone, level, 0.0)
        }
    }

    pub fn after(self, late_s: f32) -> Self {
        Self { late_s, ..self }
    }
}
