//! `groove`: a judge that a drummer respects and a child can please.
//!
//! Timing decides what share of the prize is won, and variety how great the prize is.
//! Whoever has no groove yet still wins a little for strokes that come evenly at any pace, or in bursts.

mod bursts;
mod evenness;
mod phrasing;
mod slow;
mod swell;
mod timing;
mod variety;

use super::curves::{approach, ramp};
use super::{Heuristic, Playing, blur};
use crate::model::Micros;

/// The prize for one stroke over and over, at a walking pace.
const PLAIN_PRIZE: f32 = 0.68;
/// Between these paces plain playing becomes a roll, and its prize falls to nothing.
const ROLL_HZ: (f32, f32) = (3.5, 13.0);
/// The prize for rough but even playing, and for a groove that has only just begun.
const BEGINNER_PRIZE: f32 = 0.44;
/// The prize for clean phrases that need not repeat, and for a toddler's bursts.
const PHRASING_PRIZE: f32 = 0.72;
const BURSTS_PRIZE: f32 = 0.33;
/// Merit rises faster than it falls, which carries a flock through a fill or a miss.
const RISE_S: f32 = 0.9;
const FALL_S: f32 = 1.6;
/// Weighing is the costly part, and less playing than this changes little.
const WEIGHED_EVERY: Micros = Micros::from_millis(200);
const STOPPED_AFTER: Micros = Micros::from_millis(400);

#[derive(Default)]
pub struct Groove {
    merit: f32,
    rated_at: Option<Micros>,
    /// What the strokes up to `weighed_until` have earned. Silence does not change it.
    earned: f32,
    weighed_until: Option<Micros>,
    was_silent: bool,
    /// The silence between the strokes of a slow beat, which costs nothing.
    usual_rest_s: f32,
}

impl Heuristic for Groove {
    fn rate(&mut self, playing: &Playing<'_>) -> f32 {
        let before = self.rated_at.replace(playing.now());
        let Some(latest) = playing.strokes().last() else {
            (self.merit, self.weighed_until) = (0.0, None);
            return 0.0;
        };
        // Once more as the playing stops, for its last stroke may be a bang.
        let is_silent = playing.now() - latest.time >= STOPPED_AFTER;
        let has_stopped = is_silent && !self.was_silent;
        self.was_silent = is_silent;
        if (self.weighed_until).is_none_or(|until| latest.time - until >= WEIGHED_EVERY) {
            let (slow, rest_s) = slow::of(playing);
            self.earned = (earned(playing).max(swell::earned(playing))).max(BEGINNER_PRIZE * slow);
            (self.weighed_until, self.usual_rest_s) = (Some(latest.time), rest_s);
        } else if has_stopped {
            self.earned = self.earned.max(swell::earned(playing));
        }
        let elapsed_s = before.map_or(0.0, |before| (playing.now() - before).seconds().max(0.0));
        let lag_s = if self.earned > self.merit {
            RISE_S
        } else {
            FALL_S
        };
        approach(&mut self.merit, self.earned, elapsed_s as f32, lag_s);
        self.merit * playing.presence_through(self.usual_rest_s)
    }
}

fn earned(playing: &Playing<'_>) -> f32 {
    let clarity = blur::clarity(playing);
    if clarity <= 0.0 {
        return 0.0;
    }
    let plain = PLAIN_PRIZE * ramp(playing.pace_hz(), ROLL_HZ.1, ROLL_HZ.0);
    let prize = plain + (1.0 - plain) * variety::of(playing);
    let groove = timing::kept(playing) * prize;
    let groove = if groove < PHRASING_PRIZE {
        groove.max(PHRASING_PRIZE * phrasing::of(playing))
    } else {
        groove
    };
    if groove >= BEGINNER_PRIZE {
        return groove * clarity;
    }
    let promise = evenness::of(playing).max(timing::just_found(playing) * prize);
    groove
        .max(BEGINNER_PRIZE * promise)
        .max(BURSTS_PRIZE * bursts::of(playing))
        * clarity
}
