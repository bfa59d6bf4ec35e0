//! Tells a player who means a new tempo from one who drifts with the band.
//! One who listens stays close to the band. One who means it leaves the band behind.

use crate::scoring::curves::approach;

/// She is this far from where the band wants her, as a mean over about the second time,
const AWAY_S: f32 = 0.05;
const AWAY_LAG_S: f32 = 0.25;
/// and her tempo has moved by this share within about this long.
const LEAP: f32 = 0.03;
const RECENT_S: f32 = 3.0;
/// Each second that she has been away asks as much again of her, and is forgotten with this lag.
/// Otherwise one who is always far too early would be met for ever.
const FORGIVEN_S: f32 = 8.0;

pub struct Breakaway {
    recent_beat_s: f32,
    away_s: f32,
    spent_s: f32,
}

impl Breakaway {
    pub fn new(beat_s: f32) -> Self {
        Self {
            recent_beat_s: beat_s,
            away_s: 0.0,
            spent_s: 0.0,
        }
    }

    /// She is `ahead_s` of a band that means to sit `behind_s` her.
    pub fn is_meant(&mut self, beat_s: f32, ahead_s: f32, behind_s: f32, elapsed_s: f32) -> bool {
        approach(&mut self.recent_beat_s, beat_s, elapsed_s, RECENT_S);
        approach(&mut self.away_s, ahead_s - behind_s, elapsed_s, AWAY_LAG_S);
        approach(&mut self.spent_s, 0.0, elapsed_s, FORGIVEN_S);
        let is_meant = (self.recent_beat_s / beat_s).ln().abs() > LEAP
            && self.away_s.abs() > AWAY_S * (1.0 + self.spent_s) + 0.5 * behind_s.abs();
        self.spent_s += elapsed_s * f32::from(is_meant);
        is_meant
    }
}
