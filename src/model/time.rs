//! Time as whole microseconds, which stay exact however long the show runs.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

/// The world's fixed rate.
pub const STEPS_PER_SECOND: i64 = 60;
/// The length of one step of the world.
pub const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;

/// A moment on the show's monotonic clock, or the span between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Micros(pub i64);

impl Micros {
    /// The start of the show.
    pub const ZERO: Self = Self(0);

    /// That many milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis * 1000)
    }

    /// That many seconds, to the nearest microsecond.
    pub const fn from_seconds(seconds: f64) -> Self {
        Self((seconds * 1e6).round() as i64)
    }

    /// In seconds. Subtract two moments before narrowing to `f32`.
    pub const fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// This span as a pause to wait for, which is zero if the span is negative.
    pub(crate) fn duration(self) -> Duration {
        Duration::from_micros(self.0.max(0) as u64)
    }

    /// When a step of the world falls. Derived from its number, so rounding never adds up.
    pub(crate) const fn of_step(step: i64) -> Self {
        Self(step * 1_000_000 / STEPS_PER_SECOND)
    }
}

impl Add for Micros {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Micros {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
