//! A drum repeats itself, and a room's clatter does not.

use std::collections::VecDeque;

use super::spectrum::Bands;

const REMEMBERED: usize = 20;
/// An exponent on power, so that the loudest band alone does not decide likeness.
const FLATTENING: f32 = 0.4;

/// How an attack's new power is spread over the bands, whatever its loudness.
#[derive(Clone, Copy)]
pub struct Timbre(Bands);

impl Timbre {
    /// `usual` evens out the colour of the microphone and the room.
    pub fn of(now: &Bands, before: &Bands, usual: &Bands) -> Self {
        let fresh: Bands = std::array::from_fn(|band| {
            ((now[band] - before[band]).max(0.0) / usual[band]).powf(FLATTENING)
        });
        let length = fresh.iter().map(|part| part * part).sum::<f32>().sqrt();
        Self(fresh.map(|part| part / length.max(f32::MIN_POSITIVE)))
    }

    fn likeness(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }
}

/// The timbres of the latest attacks.
#[derive(Default)]
pub struct Timbres(VecDeque<Timbre>);

impl Timbres {
    pub fn remember(&mut self, timbre: Timbre) {
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front(timbre);
    }

    /// 0 for a sound heard three times before, towards 1 for one unlike any.
    pub fn strangeness(&self, timbre: &Timbre) -> f32 {
        let mut nearest = [0.0; 3];
        for known in &self.0 {
            nearest[0] = timbre.likeness(known).max(nearest[0]);
            nearest.sort_by(f32::total_cmp);
        }
        1.0 - nearest.iter().sum::<f32>() / nearest.len() as f32
    }
}
