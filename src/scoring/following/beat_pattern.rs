//! The ways in which people fill a beat, and how exactly they keep it.
//! The figures were fitted on the performances that `docs/following.md` names.

use super::sound::MARKS;

/// Places are counted in twelfths of a beat, which holds both sixteenths and triplets.
pub const BEAT: u32 = 12;

pub struct BeatPattern {
    /// How many of the people who walk up play so.
    pub share: f32,
    /// The odds of an onset at each of the even places in a beat.
    pub odds: &'static [f32],
    /// How far an onset falls from its place.
    pub spread_s: f32,
    /// How far the phase and the tempo wander in one beat, as shares of it.
    pub slip: f32,
    pub wander: f32,
    /// Onsets a second that belong to no place.
    pub strays_hz: f32,
    /// The usual length of its beat.
    pub beat_s: f32,
}

impl BeatPattern {
    /// From 48 beats a minute to 190, or to 215 for a plain beat.
    pub fn allows(&self, beat_s: f32) -> bool {
        let shortest_s = if self.odds.len() == 1 { 0.28 } else { 0.316 };
        (shortest_s..1.25).contains(&beat_s)
    }

    /// From one place to the next.
    pub fn stride(&self) -> u32 {
        BEAT / self.odds.len() as u32
    }
}

pub const BEAT_PATTERNS: [BeatPattern; 8] = [
    // A plain beat.
    BeatPattern {
        share: 0.2,
        odds: &[34.0],
        spread_s: 0.017,
        slip: 0.017,
        wander: 0.012,
        strays_hz: 0.019,
        beat_s: 0.43,
    },
    // A small child's.
    BeatPattern {
        share: 0.24,
        odds: &[13.0],
        spread_s: 0.043,
        slip: 0.069,
        wander: 0.049,
        strays_hz: 0.036,
        beat_s: 0.45,
    },
    // An amateur's eighths.
    BeatPattern {
        share: 0.14,
        odds: &[5.4, 0.76],
        spread_s: 0.023,
        slip: 0.02,
        wander: 0.0045,
        strays_hz: 0.016,
        beat_s: 0.6,
    },
    // A sure player's.
    BeatPattern {
        share: 0.12,
        odds: &[7.0, 0.9],
        spread_s: 0.011,
        slip: 0.01,
        wander: 0.003,
        strays_hz: 0.03,
        beat_s: 0.65,
    },
    // A drummer's sixteenths.
    BeatPattern {
        share: 0.19,
        odds: &[5.2, 0.33, 2.2, 0.89],
        spread_s: 0.015,
        slip: 0.0089,
        wander: 0.0015,
        strays_hz: 0.27,
        beat_s: 0.57,
    },
    // Quick eighths, as on a hand drum.
    BeatPattern {
        share: 0.18,
        odds: &[2.4, 0.65],
        spread_s: 0.01,
        slip: 0.015,
        wander: 0.0041,
        strays_hz: 0.11,
        beat_s: 0.44,
    },
    // Free sixteenths.
    BeatPattern {
        share: 0.069,
        odds: &[2.0, 0.57, 1.24, 1.5],
        spread_s: 0.013,
        slip: 0.011,
        wander: 0.0045,
        strays_hz: 0.047,
        beat_s: 0.5,
    },
    // Triplets, and swing.
    BeatPattern {
        share: 0.024,
        odds: &[3.0, 0.23, 1.8],
        spread_s: 0.018,
        slip: 0.0074,
        wander: 0.0025,
        strays_hz: 0.27,
        beat_s: 0.5,
    },
];

/// Playing repeats itself. An onset so many beats ago multiplies the odds of one now, and a rest
/// divides them.
pub const ECHO_BEATS: [u32; 5] = [1, 2, 3, 4, 8];
pub const ONSET_ECHOES: [f32; 5] = [1.4, 1.8, 0.982, 1.6, 1.9];
/// The factors by which a mark of a sound, so many beats ago, multiplies the odds of that mark now.
pub const MARK_ECHOES: [f32; 5] = [1.3, 1.7, 0.944, 1.23, 1.4];
/// On a plain beat, accents mark the bar, and a waltz is no rarity.
pub const PLAIN_MARK_ECHOES: [f32; 5] = [1.0, 1.2, 2.6, 1.7, 1.2];

/// How much likelier than usual each mark is on the beat, halfway, and elsewhere.
pub const MARK_ODDS: [[f32; 3]; MARKS] = [
    [1.5, 0.47, 0.68],
    [1.12, 1.15, 0.61],
    [1.11, 0.904, 0.38],
    [1.5, 1.24, 0.44],
];
