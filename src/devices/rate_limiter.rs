//! A ration of strokes for each device, so that one flood cannot starve the rest.

use crate::model::Micros;

/// Real playing peaks at about 40 a second, for each of up to 12 players on one module.
pub const STROKES_PER_SECOND: i64 = 500;
const SPACING: Micros = Micros(1_000_000 / STROKES_PER_SECOND);
/// How far a device may run ahead of its ration: a burst of 1,000 strokes.
const CREDIT: Micros = Micros::from_millis(2000);

#[derive(Clone, Copy, Default)]
pub struct RateLimiter {
    spent_until: Micros,
}

impl RateLimiter {
    pub fn admits(&mut self, now: Micros) -> bool {
        let spent_until = self.spent_until.max(now) + SPACING;
        let admitted = spent_until - now <= CREDIT;
        if admitted {
            self.spent_until = spent_until;
        }
        admitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(strokes: i64, apart: i64) -> usize {
        let mut limiter = RateLimiter::default();
        let times = (0..strokes).map(|n| Micros(n * apart));
        times.filter(|&now| limiter.admits(now)).count()
    }

    #[test]
    fn a_flood_is_cut_to_the_ration_and_fast_playing_is_not() {
        assert_eq!(admitted(100_000, 100), 5999);
        assert_eq!(admitted(100_000, 2500), 100_000);
    }
}
