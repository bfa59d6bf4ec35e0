//! A bird's wingbeat, which is its own until its player keeps a pulse, and then falls into step.

use super::cycles::nearest_whole;
use crate::model::{Beat, Micros, STEP_SECONDS};

/// The wings are at their lowest this far through a wingbeat.
const DOWN_TURNS: f32 = 0.75;
/// Wingbeats a second more, for each whole wingbeat that a bird is late.
const CATCH_UP_HZ: f32 = 4.0;
/// In step, no bird beats more often than this in a beat, or the pulse could not be told.
const MOST_IN_A_BEAT: f32 = 2.0;
/// The furthest bird of a flock is this many beats behind the nearest.
pub const RIPPLE_BEATS: f32 = 0.12;

#[derive(Clone, Copy, Debug)]
pub struct Wings {
    /// How far through a wingbeat, in -0.5..0.5 at each look.
    pub turns: f32,
    pub rate_hz: f32,
}

/// The wingbeat with which a species keeps the pulse.
#[derive(Clone, Copy, Default)]
pub struct PulseBeat {
    own_hz: f32,
    in_a_beat: f32,
    rate_hz: f32,
    turns: f32,
}

impl PulseBeat {
    pub fn new(own_hz: f32, beat: &Beat, now: Micros) -> Self {
        let beat_hz = beat.bpm() as f32 / 60.0;
        let in_a_beat = (0.7 * own_hz / beat_hz).round().clamp(1.0, MOST_IN_A_BEAT);
        let turns = in_a_beat * beat.count_at(now).rem_euclid(1.0) as f32 + DOWN_TURNS;
        Self {
            own_hz,
            in_a_beat,
            rate_hz: in_a_beat * beat_hz,
            turns,
        }
    }
}

impl Wings {
    /// Sets the wingbeat until the next look. `temper` is the bird's own, in -1..1, and `reach` how
    /// far it is across its flock, in 0..1.
    pub fn set_rate(&mut self, pulse: &PulseBeat, in_step: f32, temper: f32, reach: f32) {
        self.turns -= nearest_whole(self.turns);
        let late =
            pulse.turns - pulse.in_a_beat * RIPPLE_BEATS * reach + 0.05 * temper - self.turns;
        let keeping_hz = pulse.rate_hz + CATCH_UP_HZ * (late - nearest_whole(late));
        let own_hz = pulse.own_hz * (1.0 + 0.12 * temper);
        self.rate_hz = own_hz + (keeping_hz.max(0.0) - own_hz) * in_step;
    }

    pub fn advance(&mut self) {
        self.turns += self.rate_hz * STEP_SECONDS;
    }
}
