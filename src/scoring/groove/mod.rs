//! `groove`: a judge that a drummer respects and a child can please.
//!
//! Timing decides what share of the prize is won, and variety how great the prize is.
//! Whoever has no groove yet still wins a little for strokes that come about evenly.

mod evenness;
mod variety;

use super::curves::{ease, ramp};
use super::recurrence::Recurrence;
use super::{Heuristic, Playing, blur};
use crate::model::{Beat, Micros};

/// The recurrence that earns half of the prize, and how sharply more earns more.
const HALF_TIMING: f32 = 0.2;
const TIMING_STEEPNESS: f32 = 2.6;
/// Recurrence with the music counts this much more: no period was picked to suit it.
const WITH_MUSIC: f32 = 1.3;
/// What a groove is worth when it ignores the music.
const OWN_GROOVE: f32 = 0.75;
/// The prize for one stroke over and over, at a walking pace.
const PLAIN_PRIZE: f32 = 0.64;
/// Between these paces plain playing becomes a roll, and its prize falls to nothing.
const ROLL_HZ: (f32, f32) = (3.5, 13.0);
/// The prize for rough but even playing.
const BEGINNER_PRIZE: f32 = 0.46;
/// Merit rises faster than it falls, which carries a flock through a fill or a miss.
const RISE_S: f32 = 0.9;
const FALL_S: f32 = 1.6;

#[derive(Default)]
pub struct Groove {
    merit: f32,
    rated_at: Option<Micros>,
}

impl Heuristic for Groove {
    fn rate(&mut self, playing: &Playing<'_>) -> f32 {
        let before = self.rated_at.replace(playing.now());
        if playing.onsets.is_empty() {
            self.merit = 0.0;
            return 0.0;
        }
        let elapsed_s = before.map_or(0.0, |before| (playing.now() - before).seconds().max(0.0));
        let earned = earned(playing);
        let lag_s = if earned > self.merit { RISE_S } else { FALL_S };
        ease(&mut self.merit, earned, elapsed_s as f32, lag_s);
        self.merit * playing.presence()
    }
}

fn earned(playing: &Playing<'_>) -> f32 {
    let pace_hz = playing.pace_hz();
    let plain = PLAIN_PRIZE * ramp(pace_hz, ROLL_HZ.1, ROLL_HZ.0);
    let prize = plain + (1.0 - plain) * variety::of(playing);
    let beginner = BEGINNER_PRIZE * evenness::of(playing);
    (timing(playing, pace_hz) * prize).max(beginner) * blur::clarity(playing)
}

fn timing(playing: &Playing<'_>, pace_hz: f32) -> f32 {
    let recurrence = Recurrence::of(&playing.onsets, pace_hz, |onset| onset.weight, |_, _| 1.0);
    let own = worth(recurrence.at_best());
    match playing.music() {
        Some(beat) => worth(WITH_MUSIC * with_music(&recurrence, beat)).max(OWN_GROOVE * own),
        None => own,
    }
}

/// Asks only that the playing comes round with the beat, so swing and any constant offset pass.
fn with_music(recurrence: &Recurrence, beat: Beat) -> f32 {
    let beat_s = (60.0 / beat.bpm()) as f32;
    let cycles = [1.0, 2.0, 3.0, 4.0].map(|beats| recurrence.every(beats * beat_s));
    cycles.into_iter().fold(f32::MIN, f32::max)
}

/// An S-curve from 0 for chance to 1 for a machine.
fn worth(recurrence: f32) -> f32 {
    let curve = |share: f32| 1.0 - 1.0 / (1.0 + (share / HALF_TIMING).powf(TIMING_STEEPNESS));
    (curve(recurrence.max(0.0)) / curve(1.0)).min(1.0)
}
