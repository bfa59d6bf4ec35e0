//! Cheap waves, and the slow cycles on which a flock's forms drift.

/// Much like the sine of that many whole turns, and far cheaper.
pub fn wave(turns: f32) -> f32 {
    let part = turns - nearest_whole(turns);
    part * (8.0 - 16.0 * part.abs())
}

pub fn nearest_whole(turns: f32) -> f32 {
    // Adding this leaves an `f32` no bits for a fraction, which rounds without a library call.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    (turns + ROUNDER) - ROUNDER
}

/// One moment of the slow cycles. Larger worlds move more slowly.
#[derive(Clone, Copy)]
pub struct Cycles {
    time_s: f64,
    slowness: f32,
}

impl Cycles {
    pub fn at(time_s: f64, scale: f32) -> Self {
        Self {
            time_s,
            slowness: scale.sqrt(),
        }
    }

    pub fn later(self, seconds: f32) -> Self {
        Self {
            time_s: self.time_s + f64::from(seconds),
            ..self
        }
    }

    /// How far through a cycle this moment is. A negative period runs backwards.
    pub fn turns(self, period_s: f32) -> f32 {
        let turns = self.time_s / f64::from(period_s * self.slowness);
        (turns - (turns as i64) as f64) as f32
    }

    /// The value of a wave with this period, in -1..1.
    pub fn swing(self, period_s: f32) -> f32 {
        self.wave(period_s, 0.0)
    }

    /// A swing that is `behind_turns` late, so that it travels.
    pub fn wave(self, period_s: f32, behind_turns: f32) -> f32 {
        wave(self.turns(period_s) - behind_turns)
    }
}
