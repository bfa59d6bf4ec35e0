//! Noticing a picture that is too slow for visitors.

use crate::model::{Fault, Micros};

/// Well under the slowest displays.
const SLOWEST_FRAME: Micros = Micros::from_millis(50);
const SPELL: Micros = Micros::from_millis(10_000);

#[derive(Default)]
pub struct Pace {
    lasted: Micros,
    frames: u32,
    slow_frames: u32,
    is_slow: bool,
}

impl Pace {
    /// Most frames of a spell must be slow, so that one stall is no fault.
    pub fn observe(&mut self, frame: Micros) {
        self.lasted += frame;
        self.frames += 1;
        self.slow_frames += u32::from(frame > SLOWEST_FRAME);
        if self.lasted >= SPELL && self.frames >= 3 {
            *self = Self {
                is_slow: 2 * self.slow_frames > self.frames,
                ..Self::default()
            };
        }
    }

    pub fn fault(&self) -> Option<Fault> {
        self.is_slow.then(|| Fault::new(
            "the picture is slow, at under 20 frames a second",
            "set its quality to auto or lower the screen's resolution, and see what `worldtree doctor` says of OpenGL",
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_picture_is_a_fault_until_it_is_quick_again_and_a_stall_is_none() {
        let mut pace = Pace::default();
        let mut is_slow_after = |frames: usize, millis: i64| {
            (0..frames).for_each(|_| pace.observe(Micros::from_millis(millis)));
            pace.fault().is_some()
        };
        let verdicts = [(300, 41), (1, 20_000), (300, 80), (1500, 17)]
            .map(|(frames, millis)| is_slow_after(frames, millis));
        assert_eq!(verdicts, [false, false, true, false]);
    }
}
