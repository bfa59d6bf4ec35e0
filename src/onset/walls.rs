//! What the walls give back. Each echo that `reflection_filter` proves tells of one wall's delay
//! and gain, by which its later echoes are foretold, even those that fall under a stroke.

use std::collections::VecDeque;

use super::history::History;
use super::spectrum::{BANDS, Bands};
use super::waveform::points_in;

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

/// Each with the place at which it was last heard, the latest first.
#[derive(Default)]
pub struct Walls(VecDeque<(Reflection, i64)>);

impl Walls {
    /// Takes the echo that an attack at `place` is, if it is one. Returns whether that wall is new.
    pub fn learn(&mut self, reflection: Option<Reflection>, place: i64) -> bool {
        self.0.retain(|(_, heard)| place - *heard <= REMEMBERED);
        let Some(mut reflection) = reflection else {
            return false;
        };
        let index =
            (self.0.iter()).position(|(it, _)| (it.delay - reflection.delay).abs() <= SAME_DELAY);
        let known = index.and_then(|index| self.0.remove(index));
        if let Some((before, _)) = known {
            reflection.gain = before.gain.abs() + (reflection.gain.abs() - before.gain.abs()) / 4.0;
        }
        self.0.truncate(MOST_WALLS - 1);
        self.0.push_front((reflection, place));
        known.is_none()
    }

    /// The power that they put into the frame of this age.
    pub fn echo(&self, history: &History, age: usize) -> Bands {
        let mut echo = [0.0; BANDS];
        for (wall, _) in &self.0 {
            let sent = history.power_before(age, wall.delay);
            for (band, (echo, sent)) in echo.iter_mut().zip(sent).enumerate() {
                *echo +=
                    MARGIN * wall.gain.powi(2) * sent * DULLING.powi(band as i32 - MEASURED_BAND);
            }
        }
        echo
    }
}
