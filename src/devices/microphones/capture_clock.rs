//! Places a stream's samples on the show's clock.

use crate::model::Micros;

/// A callback can only run late, so an early reading is believed quickly and a late one slowly.
const EARLY_SECONDS: f64 = 0.05;
const LATE_SECONDS: f64 = 2.0;
/// A disagreement this large is no jitter: the stream stood still.
const JUMP: Micros = Micros::from_millis(250);

/// Counts samples, and leans on the callbacks' times just enough to follow the card's drift.
pub struct CaptureClock {
    rate_hz: f64,
    next_seconds: Option<f64>,
}

impl CaptureClock {
    pub fn new(rate_hz: u32) -> Self {
        Self {
            rate_hz: rate_hz.into(),
            next_seconds: None,
        }
    }

    /// Samples were lost, so counting starts afresh.
    pub fn restart(&mut self) {
        self.next_seconds = None;
    }

    /// When the first of the next `frames` was heard, given the callback's own `reading` of that.
    pub fn place(&mut self, reading: Micros, frames: usize) -> Micros {
        let reading = reading.seconds();
        let counted = self
            .next_seconds
            .filter(|counted| (reading - counted).abs() < JUMP.seconds());
        let counted = counted.unwrap_or(reading);
        let length = frames as f64 / self.rate_hz;
        let settling = if reading < counted {
            EARLY_SECONDS
        } else {
            LATE_SECONDS
        };
        // Time never runs backwards: at most half of the block's length is taken back.
        let correction = ((reading - counted) * (length / settling).min(1.0)).max(-0.5 * length);
        self.next_seconds = Some(counted + correction + length);
        Micros::from_seconds(counted + correction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_callbacks_and_a_drifting_card_move_no_stroke_even_on_day_180() {
        let start = 180.0 * 86_400.0;
        for drift in [0.9998, 1.0002] {
            let mut capture_clock = CaptureClock::new(48_000);
            for block in 0..100_000 {
                let truth = start + f64::from(block) * 0.005 * drift;
                let lateness = if block % 7 == 3 { 0.02 } else { 0.0 };
                let placed = capture_clock.place(Micros::from_seconds(truth + lateness), 240);
                assert!((placed.seconds() - truth).abs() < 0.001, "block {block}");
            }
        }
    }

    #[test]
    fn a_stream_that_stood_still_is_placed_afresh() {
        let mut capture_clock = CaptureClock::new(48_000);
        capture_clock.place(Micros::ZERO, 240);
        assert_eq!(
            capture_clock.place(Micros::from_millis(900), 240),
            Micros::from_millis(900)
        );
    }
}
