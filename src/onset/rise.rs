//! The shape of an attack: how far it stands over an echo, and whether it is only a pop or a whine.

use super::decibels::{self, NO_POWER};
use super::history::History;
use super::spectrum::{BANDS, Bands, louder};
use super::waveform::{Waveform, points_in};

/// Beside an echo, an attack need keep no more than this share of its rise.
const LEFT_SHARE: f32 = 0.8;
/// No band counts for more, so a rise must be broad.
const LARGEST_RISE_DB: f32 = 10.0;
/// What sounded before an attack goes on at about this share of its loudest.
const STILL_RINGING: f32 = 0.7;
/// A crackle can move half of a band's power to others.
const OVER_HEARD: f32 = 2.0;
/// Under 500 Hz, where a waveform shows little.
const BOOM_BANDS: usize = 6;
/// A sound is held if it has leapt to so many times its power, and keeps this share of that.
const HELD: (f32, f32) = (4.0, 0.9);

/// An attack that is `age` frames old.
pub struct Rise<'a> {
    history: &'a History,
    age: usize,
    heard: Bands,
    before: Bands,
}

impl<'a> Rise<'a> {
    pub fn of(history: &'a History, age: usize) -> Self {
        let before =
            (age + 1..age + 4).fold([0.0; BANDS], |most, age| louder(&most, history.power(age)));
        Self {
            history,
            age,
            heard: mean_since(age, |age| *history.power(age)),
            before: before.map(|power| power * STILL_RINGING),
        }
    }

    pub fn level_dbfs(&self) -> f32 {
        decibels::of_amplitude(self.history.peak(0..self.age + 1))
    }

    /// Where the waveform, which ends at `now`, had reached when the attack was at most so many frames old.
    pub fn place_at(&self, age: usize, now: i64) -> i64 {
        now - points_in(3) * self.age.saturating_sub(age) as i64
    }

    /// Whether most of it, or `enough_db` as a mean over the bands, is left when `echo` is allowed for.
    pub fn is_over(&self, echo: &Bands, enough_db: f32) -> bool {
        self.decibels_over(echo) >= (LEFT_SHARE * self.decibels_over(&[0.0; BANDS])).min(enough_db)
    }

    /// The power of an echo's bound, as far as it is heard. A bound that is not yet learned lies far too high.
    pub fn power_within(&self, echo: &Bands) -> f32 {
        (0..BANDS)
            .map(|band| echo[band].min(OVER_HEARD * self.heard[band]))
            .sum()
    }

    pub fn is_a_pop(&self, waveform: &Waveform, now: i64) -> bool {
        let boom: f32 = (0..BOOM_BANDS)
            .map(|band| self.heard[band] - self.before[band])
            .sum();
        boom < 0.5 * self.heard.iter().sum::<f32>() && waveform.is_a_pop(self.place_at(3, now))
    }

    /// Whether it has not begun to fade, as a whine does not.
    pub fn is_held(&self) -> bool {
        let level = |age: usize| {
            (age..age + 3)
                .flat_map(|age| self.history.power(age))
                .sum::<f32>()
        };
        let loudest = (0..self.age).map(level).fold(0.0, f32::max);
        loudest > HELD.0 * level(self.age + 1) && level(0) > HELD.1 * loudest
    }

    fn decibels_over(&self, echo: &Bands) -> f32 {
        let over = |band: usize| self.heard[band] / (self.before[band] + echo[band] + NO_POWER);
        let each =
            (0..BANDS).map(|band| decibels::of_power(over(band)).clamp(0.0, LARGEST_RISE_DB));
        each.sum::<f32>() / BANDS as f32
    }
}

/// The mean of a power over the frames up to this age.
pub fn mean_since(age: usize, power: impl Fn(usize) -> Bands) -> Bands {
    let add = |sum: Bands, it: Bands| std::array::from_fn(|band| sum[band] + it[band]);
    let sum = (0..=age).map(power).fold([0.0; BANDS], add);
    sum.map(|sum| sum / (age + 1) as f32)
}
