//! Brings the band's beats onto the players' by bending its tempo a little, and then lets be.

use super::curves::ramp;

/// A gap in phase closes with this lag, bending the tempo by this share at most.
const LAG_S: f32 = 2.5;
const MOST_BEND: f32 = 0.035;
/// Whoever plays along stays early or late however the band moves, and would drive it for ever.
/// So an offset up to this, which is left after a time of trying, is forgiven.
const FORGIVEN_S: f32 = 0.09;
const TRYING_S: f32 = 6.0;
/// Players whose tempo is within this share of the band's may be playing along.
const ALONG_WITHIN: f32 = 0.015;
/// A gap under this is only the players' unevenness.
const SLACK_S: f32 = 0.012;
/// A band that is in phase sits out this much of a fill or a run of off-beats.
const ASTRAY_S: f32 = 3.5;

#[derive(Default)]
pub struct PhaseLock {
    /// Whether the band has had to look for the players. If not, they are playing along.
    strayed: bool,
    near_s: f32,
    astray_s: f32,
    forgiven_s: f32,
}

impl PhaseLock {
    /// By what share to hurry, when the band is `behind_s` and the tempos are a share `apart`.
    pub fn bend(&mut self, behind_s: f32, apart: f32, elapsed_s: f32) -> f32 {
        let near = behind_s.abs() <= FORGIVEN_S;
        self.strayed |= !near || apart > ALONG_WITHIN;
        let gap_s = if self.near_s < TRYING_S {
            self.near_s = if near { self.near_s + elapsed_s } else { 0.0 };
            self.forgiven_s = behind_s;
            if self.strayed { behind_s } else { 0.0 }
        } else if near {
            self.astray_s = 0.0;
            let gap_s = behind_s - self.forgiven_s;
            gap_s - gap_s.clamp(-SLACK_S, SLACK_S)
        } else {
            self.astray_s += elapsed_s;
            if self.astray_s > ASTRAY_S {
                *self = Self::default();
            }
            0.0
        };
        // Phase means nothing until the tempos are close.
        (gap_s / LAG_S).clamp(-MOST_BEND, MOST_BEND) * ramp(apart, 2.0 * MOST_BEND, MOST_BEND)
    }
}
