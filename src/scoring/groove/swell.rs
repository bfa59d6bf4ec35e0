//! A roll that swells, and the bang that ends it.

use crate::scoring::curves::{bell, correlation, doubtful_mean, ramp};
use crate::scoring::playing::Onset;
use crate::scoring::{Playing, blur};

/// The prize while it swells, and for the bang.
const SWELL_PRIZE: f32 = 0.5;
const BANG_PRIZE: f32 = 0.85;
/// A roll has no longer gaps, and the bang comes within this time of it.
const ROLL_GAP_S: f32 = 0.26;
const BANG_WITHIN_S: f32 = 1.0;
/// From a flurry to a roll.
const ONSETS: (f32, f32) = (10.0, 20.0);
const LASTS_S: (f32, f32) = (1.2, 2.2);
/// How surely the velocity climbs, and the ratio of its end to its start.
const CLIMB: (f32, f32) = (0.55, 0.75);
const GROWTH: (f32, f32) = (1.15, 1.4);
/// How far the logarithms of two gaps may differ, and their likeness from mashing to a roll.
const TOLERANCE: f32 = 0.35;
const EVEN: (f32, f32) = (0.5, 0.65);
/// A bang is at least this many times as hard as the roll was on the whole, and silence follows.
const BANG: (f32, f32) = (1.15, 1.35);
const SILENCE_S: f32 = 0.3;

/// A roll may be as fast as a blur.
pub fn earned(playing: &Playing<'_>) -> f32 {
    let Some((last, before)) = playing.onsets.split_last() else {
        return 0.0;
    };
    let mut runs = before.chunk_by(|a, b| a.age_s - b.age_s <= ROLL_GAP_S);
    let roll = runs.next_back().unwrap_or_default();
    if roll.len() as f32 <= ONSETS.0 || roll[roll.len() - 1].age_s - last.age_s > BANG_WITHIN_S {
        return 0.0;
    }
    let velocity =
        |part: &[Onset]| doubtful_mean(part.iter().map(|onset| (onset.velocity, 1.0)), 0.0);
    let quarter = roll.len() / 4;
    let growth = velocity(&roll[roll.len() - quarter..]) / velocity(&roll[..quarter]);
    let climb = correlation(roll.iter().map(|onset| (-onset.age_s, onset.velocity)));
    let alike = roll.array_windows().map(|[a, b, c]| {
        (
            bell(((a.age_s - b.age_s) / (b.age_s - c.age_s)).ln(), TOLERANCE),
            1.0,
        )
    });
    let swell = ramp(roll.len() as f32, ONSETS.0, ONSETS.1)
        * ramp(roll[0].age_s - last.age_s, LASTS_S.0, LASTS_S.1)
        * (1.0 - blur::stuck(playing))
        * ramp(growth, GROWTH.0, GROWTH.1)
        * ramp(climb, CLIMB.0, CLIMB.1)
        * ramp(doubtful_mean(alike, 0.0), EVEN.0, EVEN.1);
    let bang =
        ramp(last.velocity / velocity(roll), BANG.0, BANG.1) * f32::from(last.age_s >= SILENCE_S);
    swell * (SWELL_PRIZE + (BANG_PRIZE - SWELL_PRIZE) * bang)
}
