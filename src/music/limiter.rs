//! Keeps every sample under a ceiling. It does not look ahead, which would delay the drums.

/// Peaks under this share of the ceiling pass untouched.
const KNEE: f32 = 0.7;
/// The share of the ceiling that the loudest peaks approach, with room to round to 16 bits.
const TOP: f32 = 0.99;
/// Longer than half a wave of the lowest drum, so that the gain does not follow its shape.
const HOLD_SECONDS: f32 = 0.03;
const RELEASE_SECONDS: f32 = 0.15;
/// The envelope rests here, where it cannot turn denormal.
const QUIET: f32 = 1e-6;

pub struct Limiter {
    envelope: f32,
    held_frames: u32,
    hold_frames: u32,
    release: f32,
}

impl Limiter {
    pub fn new(rate_hz: f32) -> Self {
        Self {
            envelope: QUIET,
            held_frames: 0,
            hold_frames: (HOLD_SECONDS * rate_hz) as u32,
            release: (-1.0 / (RELEASE_SECONDS * rate_hz)).exp(),
        }
    }

    /// The gain for the next frame, whose loudest channel is at `peak`.
    pub fn gain(&mut self, peak: f32, ceiling: f32) -> f32 {
        if peak >= self.envelope {
            (self.envelope, self.held_frames) = (peak, 0);
        } else if self.held_frames < self.hold_frames {
            self.held_frames += 1;
        } else {
            self.envelope = (self.envelope * self.release).max(peak).max(QUIET);
        }
        let knee = KNEE * ceiling;
        if self.envelope <= knee {
            return 1.0;
        }
        // A curve with no corner and no flat top rounds a new peak off; later waves are only scaled.
        let (over, room) = (self.envelope - knee, TOP * ceiling - knee);
        (knee + room * over / (room + over)) / self.envelope
    }
}
