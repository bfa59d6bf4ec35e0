//! A token bucket, by which a flood of strokes, requests or log lines cannot starve the rest.

use super::Micros;

/// Admits `burst` events at once, and then one in each `spacing`.
#[derive(Clone, Copy)]
pub struct RateLimiter {
    burst: i64,
    spacing: Micros,
    full_at: Micros,
}

impl RateLimiter {
    /// For one device. Real playing peaks at about 40 strokes a second, for each of up to 12
    /// players on one module.
    pub const STROKES: Self = Self::new(1000, Micros::from_millis(2));

    pub const fn new(burst: i64, spacing: Micros) -> Self {
        Self {
            burst,
            spacing,
            full_at: Micros::ZERO,
        }
    }

    /// Counts the event, if there is room for it.
    pub fn admits(&mut self, now: Micros) -> bool {
        let full_at = self.full_at.max(now) + self.spacing;
        let has_room = (full_at - now).0 <= self.burst * self.spacing.0;
        if has_room {
            self.full_at = full_at;
        }
        has_room
    }

    /// Whether it has forgotten all earlier events.
    pub fn is_full(&self, now: Micros) -> bool {
        self.full_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(strokes: i64, apart: i64) -> usize {
        let mut limiter = RateLimiter::STROKES;
        let times = (0..strokes).map(|n| Micros(n * apart));
        times.filter(|&now| limiter.admits(now)).count()
    }

    #[test]
    fn a_flood_is_cut_to_the_limit_and_fast_playing_is_not() {
        assert_eq!(admitted(100_000, 100), 5999);
        assert_eq!(admitted(100_000, 2500), 100_000);
    }
}
