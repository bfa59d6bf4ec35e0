//! The size of buffer to ask for: as small as the sound card can hold.

use crate::model::Micros;

/// This many glitches within the window mean that the card cannot hold its buffer.
const TOO_MANY_GLITCHES: u32 = 5;
const GLITCH_WINDOW: Micros = Micros::from_millis(10_000);
/// Past this buffer size, drumming is so late that glitches are the lesser evil.
const LARGEST_FRAMES: u32 = 1024;
/// One busy minute must not slow the drums for months, so a calm buffer is halved again.
/// The calm that this takes doubles with each halving that fails.
const FIRST_CALM: Micros = Micros::from_millis(5 * 60_000);
const LONGEST_CALM: Micros = Micros::from_millis(12 * 3_600_000);

pub struct BufferSizer {
    asked_frames: u32,
    frames: u32,
    glitches: u32,
    window_start: Micros,
    calm_since: Micros,
    calm_needed: Micros,
    was_halved: bool,
}

impl BufferSizer {
    pub fn new(asked_frames: u32, now: Micros) -> Self {
        Self {
            asked_frames,
            frames: asked_frames,
            glitches: 0,
            window_start: now,
            calm_since: now,
            calm_needed: FIRST_CALM,
            was_halved: false,
        }
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// Takes in one check of the stream, and returns whether the size has changed. Opening the
    /// device again is heard, so the buffer shrinks only while `nobody_plays`.
    pub fn review(&mut self, glitched: bool, nobody_plays: bool, now: Micros) -> bool {
        if glitched {
            if now - self.window_start > GLITCH_WINDOW {
                (self.window_start, self.glitches) = (now, 0);
            }
            self.glitches += 1;
        }
        // A rare glitch happens at any size, and does not break the calm.
        if glitched && self.glitches > 1 {
            self.calm_since = now;
        }
        let calm = now - self.calm_since > self.calm_needed;
        if self.glitches >= TOO_MANY_GLITCHES && self.frames < LARGEST_FRAMES {
            if std::mem::take(&mut self.was_halved) {
                self.calm_needed = (self.calm_needed + self.calm_needed).min(LONGEST_CALM);
            }
            self.frames = (self.frames * 2).min(LARGEST_FRAMES);
        } else if calm && nobody_plays && self.frames > self.asked_frames {
            self.was_halved = true;
            self.frames = (self.frames / 2).max(self.asked_frames);
        } else {
            if calm && self.frames == self.asked_frames {
                (self.was_halved, self.calm_needed) = (false, FIRST_CALM);
            }
            return false;
        }
        (self.glitches, self.calm_since) = (0, now);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size after each second, on a card that `glitches` at that second and size.
    fn sizes(seconds: i64, played: bool, glitches: impl Fn(i64, u32) -> bool) -> Vec<u32> {
        let mut buffer = BufferSizer::new(128, Micros::ZERO);
        let review = |second| {
            let glitched = glitches(second, buffer.frames());
            buffer.review(glitched, !played, Micros::from_millis(second * 1000));
            buffer.frames()
        };
        (0..seconds).map(review).collect()
    }

    #[test]
    fn a_rare_glitch_changes_nothing_and_constant_ones_stop_at_the_largest_buffer() {
        assert!(sizes(3600, false, |second, _| second % 20 == 0) == [128; 3600]);
        assert_eq!(sizes(3600, false, |_, _| true).last(), Some(&1024));
    }

    #[test]
    fn a_buffer_of_any_size_stays_between_what_was_asked_and_the_largest() {
        let mut buffer = BufferSizer::new(96, Micros::ZERO);
        for second in 0..3600 {
            buffer.review(second < 60, true, Micros::from_millis(second * 1000));
            assert!((96..=1024).contains(&buffer.frames()));
        }
        assert_eq!(buffer.frames(), 96);
    }

    #[test]
    fn after_a_busy_minute_the_buffer_shrinks_again_but_not_under_a_player() {
        let busy = |second, _| second < 60;
        assert_eq!(sizes(1200, false, busy).last(), Some(&128));
        assert_eq!(sizes(1200, true, busy).last(), Some(&1024));
    }

    #[test]
    fn a_busy_minute_each_day_is_forgotten_as_quickly_on_the_twentieth() {
        let busy = |second, _| second % 86_400 < 60;
        assert_eq!(sizes(19 * 86_400 + 1200, false, busy).last(), Some(&128));
    }

    #[test]
    fn a_card_that_needs_more_keeps_it_and_is_tried_ever_more_seldom() {
        let day = sizes(86_400, false, |_, frames| frames < 512);
        assert_eq!(day[15], 512);
        let tries = day.windows(2).filter(|pair| pair[1] < pair[0]).count();
        assert!((2..10).contains(&tries), "{tries}");
    }
}
