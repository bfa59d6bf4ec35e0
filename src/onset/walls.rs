//! What the walls give back. Each echo that `reflection_filter` proves tells of one wall's delay
//! and gain, by which its later echoes are foretold, even those that fall under a stroke.

use std::collections::VecDeque;

use super::spectrum::{BANDS, Bands, SpectrumFrame, louder};
use super::waveform::points_in;

/// About two seconds, the longest delay.
const KEPT_FRAMES: usize = 700;
const MOST_WALLS: usize = 16;
/// Echoes this near in delay are of one wall.
const SAME_DELAY: i64 = points_in(1);
/// A wall is forgotten unless it is heard again within this long.
const REMEMBERED: i64 = points_in(20_000);
/// An echo may be this many times what was foretold in a band, as it adds to what is ringing.
const MARGIN: f32 = 1.5;
/// A wall gives back this share as much of each band as of the one below. Its gain is measured about this band.
const DULLING: f32 = 0.92;
const MEASURED_BAND: i32 = 16;

/// A copy of a sound, so many points of the waveform later.
#[derive(Clone, Copy)]
pub struct Reflection {
    pub delay: i64,
    pub gain: f32,
}

#[derive(Default)]
pub struct Walls {
    /// Each with the place at which it was last heard, the latest first.
    known: VecDeque<(Reflection, i64)>,
    /// The place and power of the last frames, the latest first.
    past: VecDeque<(i64, Bands)>,
}

impl Walls {
    pub fn process(&mut self, frame: &SpectrumFrame) {
        self.past.truncate(KEPT_FRAMES - 1);
        self.past.push_front((frame.place, frame.power));
        self.known
            .pop_back_if(|(_, heard)| frame.place - *heard > REMEMBERED);
    }

    /// Returns whether this wall was known.
    pub fn learn(&mut self, mut reflection: Reflection, place: i64) -> bool {
        let index = (self.known.iter())
            .position(|(it, _)| (it.delay - reflection.delay).abs() <= SAME_DELAY);
        let known = index.and_then(|index| self.known.remove(index));
        if let Some((before, _)) = known {
            reflection.gain = before.gain.abs() + (reflection.gain.abs() - before.gain.abs()) / 4.0;
        }
        self.known.truncate(MOST_WALLS - 1);
        self.known.push_front((reflection, place));
        known.is_some()
    }

    /// The power of the frame of this age.
    pub fn heard(&self, age: usize) -> &Bands {
        self.past.get(age).map_or(&[0.0; BANDS], |it| &it.1)
    }

    /// The power that they put into the frame of this age.
    pub fn echo(&self, age: usize) -> Bands {
        let mut echo = [0.0; BANDS];
        for (wall, _) in &self.known {
            let then = self.past.get(age).map_or(0, |it| it.0) - wall.delay;
            // It began somewhere within one of two frames.
            let older = self.past.partition_point(|(place, _)| *place > then);
            let near = self.past.iter().skip(older.saturating_sub(1)).take(2);
            let power = near.fold([0.0; BANDS], |most, it| louder(&most, &it.1));
            for (band, (echo, power)) in echo.iter_mut().zip(power).enumerate() {
                *echo +=
                    MARGIN * wall.gain.powi(2) * power * DULLING.powi(band as i32 - MEASURED_BAND);
            }
        }
        echo
    }
}
