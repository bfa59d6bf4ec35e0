//! The size of buffer to ask for: as small as the sound card can hold.

use crate::model::Micros;

/// This many glitches within the window mean that the card cannot hold its buffer.
const TOO_MANY_GLITCHES: u32 = 5;
const GLITCH_WINDOW: Micros = Micros::from_millis(10_000);
/// Past this, drumming is so late that glitches are the lesser evil.
const LARGEST_FRAMES: u32 = 1024;
/// One busy minute must not slow the drums for months, so a calm buffer is halved again.
/// The calm that this takes doubles with each halving that fails.
const FIRST_CALM: Micros = Micros::from_millis(5 * 60_000);
const LONGEST_CALM: Micros = Micros::from_millis(12 * 3_600_000);

pub struct Buffer {
    asked_frames: u32,
    frames: u32,
    glitches: u32,
    window_start: Micros,
    calm_since: Micros,
    calm_needed: Micros,
    was_halved: bool,
}

impl Buffer {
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

    /// Takes one look at the stream, and says whether the size has changed.
    /// Opening the device again is heard, so it shrinks only while `nobody_plays`.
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
            self.frames *= 2;
        } else if calm && nobody_plays && self.frames > self.asked_frames {
            self.was_halved = true;
            self.frames /= 2;
        } else {
            return false;
        }
        (self.glitches, self.calm_since) = (0, now);
        true
    }
}
