//! How loud the room is while nobody drums.
//!
//! The band falls in with a drummer, whose strokes then look like its echo. But drummers do not
//! change the room, so what was learned without them still holds.

use super::gain_estimate::{GainEstimate, UNKNOWN_GAIN};
use crate::onset::decibels;
use crate::onset::spectrum::{BANDS, Bands};

/// Soft music sinks under the visitors' talk, so it can raise the ceiling only when it is this
/// near the loudest that was learned from,
const TELLING_RANGE: f32 = 0.1;
/// and that fades by about 3 dB in a minute of lessons.
const LEVEL_FADING: f32 = 0.99;
/// The notes of a later tune may ring this much more than those that were learned from.
const LATER_DB: f32 = 3.0;
/// A band that has not been played yet may be this much louder than its neighbour.
const UNPLAYED_DB: f32 = 6.0;
/// No speaker or room favours one band by more than this over the middle one.
const COLOUR_DB: f32 = 15.0;

#[derive(Clone, Copy, Default)]
struct BandCeiling {
    lessons: GainEstimate,
    gain: Option<f32>,
    loudest_played: f32,
}

#[derive(Default)]
pub struct Ceiling([BandCeiling; BANDS]);

impl Ceiling {
    /// Takes a lesson's gain at the loudest delay, and the power that was played for it.
    pub fn learn(&mut self, band: usize, gain: f32, played: f32) {
        let band = &mut self.0[band];
        band.loudest_played = played.max(band.loudest_played * LEVEL_FADING);
        let telling = played > band.loudest_played * TELLING_RANGE;
        if telling || band.gain.is_some_and(|known| gain < known) {
            band.gain = Some(band.lessons.add(gain, false));
        }
    }

    /// The most that the room gives back of each band, at any delay.
    pub fn gains(&self) -> Bands {
        let bands = self.0.iter().enumerate();
        let mut known: Vec<(usize, f32)> = bands
            .filter_map(|(index, band)| Some((index, band.gain?)))
            .collect();
        known.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some(&(_, middle)) = known.get(known.len().saturating_sub(1) / 2) else {
            return [UNKNOWN_GAIN; BANDS];
        };
        let guess = |band: usize| {
            let nearest = known.iter().min_by_key(|(other, _)| other.abs_diff(band));
            nearest.map_or(middle, |(_, gain)| gain.max(middle)) * decibels::to_power(UNPLAYED_DB)
        };
        std::array::from_fn(|band| {
            let learned = self.0[band]
                .gain
                .map(|gain| gain * decibels::to_power(LATER_DB));
            let gain = learned.unwrap_or_else(|| guess(band));
            gain.min(middle * decibels::to_power(COLOUR_DB))
        })
    }
}
