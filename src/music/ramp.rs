//! A gain that slides to its target, since a step would click.

pub struct Ramp {
    value: f32,
    target: f32,
    step: f32,
}

impl Ramp {
    /// `seconds` is the time for the whole way from 0 to 1.
    pub fn new(value: f32, seconds: f32, rate_hz: f32) -> Self {
        Self {
            value,
            target: value,
            step: 1.0 / (seconds * rate_hz),
        }
    }

    pub fn aim(&mut self, target: f32) {
        self.target = target;
    }

    /// Sets off for a new target at another pace: the whole way from 0 to 1 takes so many `frames`.
    pub fn aim_over(&mut self, target: f32, frames: f32) {
        if std::mem::replace(&mut self.target, target) != target {
            self.step = frames.recip();
        }
    }

    /// The gain for the next frame.
    pub fn advance(&mut self) -> f32 {
        self.value = (self.target).clamp(self.value - self.step, self.value + self.step);
        self.value
    }

    /// Whether it is at zero and will stay there.
    pub fn is_shut(&self) -> bool {
        self.value == 0.0 && self.target == 0.0
    }
}
