//! Keeps the band from running away with a player who follows it.
//!
//! People tap a little ahead of what they hear. A band that met them would be met earlier again, for
//! ever. So when the tempo has strayed, the band leans against it. A player who is following comes
//! back, and the band keeps as much of the lean as that takes. To any other it soon gives way.

use super::breakaway::Breakaway;
use crate::scoring::curves::approach;

/// The band leans once the tempo has strayed by this share, and by this much at that tempo.
const LEEWAY: f32 = 0.085;
const LEAN_S: f32 = 0.072;
const LEAN_LAG_S: f32 = 0.4;
/// It gives way to a player who stays out for this long, or goes so many times as far.
const PATIENCE_BEATS: f32 = 13.0;
const MEANT: f32 = 2.1;
/// A newcomer who is still finding a pace gets this share more leeway, which fades with this lag.
const NEW_LEEWAY: f32 = 0.6;
const NEW_S: f32 = 20.0;
const WARY_S: f32 = 60.0;
/// The tempo of the first strokes is a rough one, and is not held to for this long.
const SETTLING_S: f32 = 2.0;

pub struct Restraint {
    home_s: f32,
    settling_s: f32,
    newness: f32,
    is_leaning: bool,
    has_come_back: bool,
    astray_s: f32,
    behind_s: f32,
    breakaway: Breakaway,
    /// How often it has given way lately. Sound that comes very late to a player would drag it on and on.
    wariness: f32,
}

impl Restraint {
    pub fn new(beat_s: f32) -> Self {
        Self {
            home_s: beat_s,
            settling_s: SETTLING_S,
            newness: NEW_LEEWAY,
            is_leaning: false,
            has_come_back: false,
            astray_s: 0.0,
            behind_s: 0.0,
            breakaway: Breakaway::new(beat_s),
            wariness: 0.0,
        }
    }

    /// How far to sit behind a player whose beat is now `beat_s`, and who is `ahead_s` of the band.
    pub fn behind_s(&mut self, beat_s: f32, ahead_s: f32, elapsed_s: f32) -> f32 {
        if self
            .breakaway
            .is_meant(beat_s, ahead_s, self.behind_s, elapsed_s)
        {
            (self.settling_s, self.is_leaning) = (SETTLING_S, false);
        }
        if self.settling_s > 0.0 {
            (self.home_s, self.settling_s) = (beat_s, self.settling_s - elapsed_s);
        }
        let hurry = (self.home_s / beat_s).ln() / LEEWAY;
        approach(&mut self.newness, 0.0, elapsed_s, NEW_S);
        self.is_leaning |= hurry.abs() > 1.0 + self.newness;
        // Whoever passes the old tempo may have needed no leaning, but is believed only once.
        if self.is_leaning && hurry * self.behind_s < 0.0 && !self.has_come_back {
            (self.is_leaning, self.has_come_back) = (false, true);
        }
        // Just inside the leeway is not yet back.
        let is_astray = self.is_leaning && hurry.abs() > 0.85;
        self.astray_s = if is_astray {
            self.astray_s + elapsed_s
        } else {
            0.0
        };
        approach(&mut self.wariness, 0.0, elapsed_s, WARY_S);
        let firmness = 1.0 + self.wariness.min(2.0) / 2.0;
        let lean_s = firmness * LEAN_S * hurry.clamp(-1.3, 1.3) * f32::from(self.is_leaning);
        approach(&mut self.behind_s, lean_s, elapsed_s, LEAN_LAG_S);
        if self.astray_s > firmness * PATIENCE_BEATS * beat_s || hurry.abs() > MEANT + self.newness
        {
            *self = Self {
                wariness: self.wariness + 1.0,
                ..Self::new(beat_s)
            };
        }
        self.behind_s
    }
}
