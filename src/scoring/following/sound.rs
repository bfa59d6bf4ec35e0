//! What following needs to know of an onset's sound: the marks that tell beats and bars.

use crate::scoring::playing::Onset;

pub const KICK: usize = 0;
pub const SNARE: usize = 1;
pub const PEDAL: usize = 2;
/// The last is an accent.
pub const MARKS: usize = 4;

/// General MIDI's notes.
const DRUMS: [u128; 3] = [
    1 << 35 | 1 << 36,
    1 << 37 | 1 << 38 | 1 << 39 | 1 << 40,
    1 << 44,
];
const CRASHES: u128 = 1 << 49 | 1 << 52 | 1 << 55 | 1 << 57;
/// Hi-hats and rides, with the edges of an electronic kit's.
const CYMBALS: u128 = 1 << 22 | 1 << 26 | 1 << 42 | 1 << 46 | 1 << 51 | 1 << 53 | 1 << 59;
/// An accent is so many times as loud as the player's usual onset.
const ACCENT_FROM: f32 = 0.994;
/// A snare that is softer than this share of the usual onset is a ghost note.
const GHOST_UNDER: f32 = 0.78;
/// What is usual is a mean over about this many onsets.
const MEMORY: f32 = 24.0;
/// No mark is ever certain, or ruled out.
const RAREST: f32 = 0.01;

#[derive(Clone, Copy)]
pub struct OnsetSound {
    pub marks: [bool; MARKS],
    /// The share of the player's onsets that have each.
    pub usual: [f32; MARKS],
    /// 1 for the usual onset.
    pub loudness: f32,
    pub has_crash: bool,
    pub has_cymbal: bool,
    /// A kick or a crash, even from one who has played nothing else.
    pub is_weighty: bool,
    /// She has played a kick and other drums.
    pub is_kit: bool,
}

/// What is usual for one player.
#[derive(Default)]
pub struct UsualSound {
    heard: f32,
    loudness: f32,
    shares: [f32; MARKS],
    voices: u128,
}

impl UsualSound {
    pub fn on_stroke(&mut self, onset: &Onset) -> OnsetSound {
        self.heard = (self.heard + 1.0).min(MEMORY);
        self.loudness += (onset.loudness() - self.loudness) / self.heard;
        self.voices |= onset.voices;
        let loudness = onset.loudness() / self.loudness;
        // One pad says nothing by its note.
        let is_kit = self.voices.count_ones() > 1;
        let [kick, snare, pedal] = DRUMS.map(|notes| is_kit && onset.voices & notes != 0);
        let marks = [
            kick,
            snare && loudness > GHOST_UNDER,
            pedal,
            loudness > ACCENT_FROM,
        ];
        for (share, mark) in self.shares.iter_mut().zip(marks) {
            *share += (f32::from(mark) - *share) / self.heard;
        }
        OnsetSound {
            marks,
            usual: self.shares.map(|share| share.clamp(RAREST, 1.0 - RAREST)),
            loudness,
            has_crash: is_kit && onset.voices & CRASHES != 0,
            is_weighty: onset.voices & (DRUMS[KICK] | CRASHES) != 0,
            has_cymbal: is_kit && onset.voices & CYMBALS != 0,
            is_kit: is_kit && self.voices & DRUMS[KICK] != 0,
        }
    }
}
