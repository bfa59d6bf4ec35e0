//! A drum repeats itself, and a room's clatter does not.

use super::decibels::roughly;
use super::spectrum::{BANDS, Bands};
use super::waveform::dot;

const REMEMBERED: usize = 24;
/// A smaller rise has no timbre to speak of,
const LEAST_RISE_DB: f32 = 0.35;
/// and one of this size is remembered, as it was at its steepest.
const MEMORABLE_DB: f32 = 1.1;
/// A rise is over when it has been no steeper for this many frames.
const OVER_FRAMES: u32 = 10;

#[derive(Clone)]
pub struct Familiarity {
    /// How the new power of the latest attacks was spread over the bands, as unit vectors.
    timbres: [Bands; REMEMBERED],
    oldest: usize,
    /// The rise in hand, its timbre, and the frames since then.
    steepest: Option<(f32, Bands, u32)>,
}

impl Familiarity {
    pub fn new() -> Self {
        Self {
            timbres: [[0.0; BANDS]; REMEMBERED],
            oldest: 0,
            steepest: None,
        }
    }

    /// Takes the new power as a share of the usual. Tells how like the likest earlier attack it is,
    /// and how like the third likest, from 0 to about 3.
    #[inline(always)]
    pub fn process(&mut self, fresh: &Bands, rise_db: f32) -> [f32; 2] {
        let over = self.steepest.take_if(|(.., frames)| {
            *frames += 1;
            *frames > OVER_FRAMES
        });
        if let Some((_, timbre, _)) = over {
            self.timbres[self.oldest] = timbre;
            self.oldest = (self.oldest + 1) % REMEMBERED;
        }
        if rise_db < LEAST_RISE_DB {
            return [0.0; 2];
        }
        // To the power of 3/8, so that the loudest band alone does not decide likeness.
        let flattened: Bands = std::array::from_fn(|band| {
            let fourth_root = fresh[band].sqrt().sqrt();
            fourth_root * fourth_root.sqrt()
        });
        let length = dot(&flattened, &flattened).sqrt().max(1e-9);
        let timbre = flattened.map(|part| part / length);
        if rise_db > self.steepest.map_or(MEMORABLE_DB, |it| it.0) {
            self.steepest = Some((rise_db, timbre, 0));
        }
        let mut likest = [0.0_f32; 3];
        for known in &self.timbres {
            let mut likeness = dot(&timbre, known);
            for place in &mut likest {
                (*place, likeness) = (place.max(likeness), place.min(likeness));
            }
        }
        [likest[0], likest[2]].map(|likeness| -roughly(1.01 - likeness) / 6.0)
    }
}
