//! A microphone's last two seconds of frames.

use std::collections::VecDeque;

use super::spectrum::{BANDS, Bands, SpectrumFrame, louder};

/// The longest delay of a wall's echo.
const KEPT_FRAMES: usize = 700;

/// The latest first.
#[derive(Default)]
pub struct History(VecDeque<SpectrumFrame>);

impl History {
    pub fn remember(&mut self, frame: &SpectrumFrame) {
        self.0.truncate(KEPT_FRAMES - 1);
        self.0.push_front(*frame);
    }

    /// Of the frame that is `age` frames old.
    pub fn power(&self, age: usize) -> &Bands {
        self.0.get(age).map_or(&[0.0; BANDS], |it| &it.power)
    }

    /// The largest sample of the frames of these ages.
    pub fn peak(&self, ages: std::ops::Range<usize>) -> f32 {
        let frames = self.0.iter().take(ages.end).skip(ages.start);
        frames.fold(0.0, |most, it| it.peak.max(most))
    }

    /// The louder of the two frames that lie `delay` points before the one of this age.
    pub fn power_before(&self, age: usize, delay: i64) -> Bands {
        let then = self.0.get(age).map_or(0, |it| it.place) - delay;
        let older = self.0.partition_point(|it| it.place > then);
        let near = self.0.iter().skip(older.saturating_sub(1)).take(2);
        near.fold([0.0; BANDS], |most, it| louder(&most, &it.power))
    }
}
