//! Whether two players are locked in: one's strokes keep falling on, or just between, the other's.

use super::Playing;
use super::curves::{bell, doubtful_mean, ramp};
use super::playing::Onset;

const TOLERANCE_S: f32 = 0.035;
/// At most this share of the denser player's mean gap, or anything would be near a stroke.
const TOLERANCE_OF_GAP: f32 = 0.2;
/// Constant offsets between the two that are forgiven.
const OFFSETS_S: [f32; 5] = [0.0, -0.02, 0.02, -0.04, 0.04];
/// Onsets count until this age: long enough for two near tempos to slide apart.
const MEMORY_S: f32 = 12.0;
const DOUBT: f32 = 4.0;
/// The share of meetings beyond chance, from luck to locked in.
const LOCKED: (f32, f32) = (0.24, 0.44);

/// 0 for two who ignore each other, 1 for two in one groove.
pub fn locked_in(one: &Playing<'_>, other: &Playing<'_>) -> f32 {
    let (sparse, dense) = if one.pace_hz() <= other.pace_hz() {
        (one, other)
    } else {
        (other, one)
    };
    if sparse.pace_hz() <= 0.0 {
        return 0.0;
    }
    let pace_hz = dense.pace_hz();
    let tolerance_s = TOLERANCE_S.min(TOLERANCE_OF_GAP / pace_hz);
    let chance = pace_hz * tolerance_s * std::f32::consts::TAU.sqrt();
    let meetings = |offset_s: f32| {
        let met = sparse.onsets.iter().map(|onset| {
            let miss_s = distance_s(&dense.onsets, onset.age_s + offset_s);
            let beyond_chance = (bell(miss_s, tolerance_s) - chance) / (1.0 - chance);
            (beyond_chance, ramp(onset.age_s, MEMORY_S, MEMORY_S / 2.0))
        });
        doubtful_mean(met, DOUBT)
    };
    // Taking turns, one on the beat and one off it, is playing together too.
    let between_s = 0.5 / pace_hz;
    let offsets = OFFSETS_S.into_iter().chain([between_s]);
    let best = offsets.map(meetings).fold(0.0, f32::max);
    ramp(best, LOCKED.0, LOCKED.1) * one.presence().min(other.presence())
}

/// From the moment `age_s` ago to the nearest of `onsets`.
fn distance_s(onsets: &[Onset], age_s: f32) -> f32 {
    let next = onsets.partition_point(|onset| onset.age_s > age_s);
    let around = onsets.iter().skip(next.saturating_sub(1)).take(2);
    around.fold(f32::MAX, |least, o| least.min((o.age_s - age_s).abs()))
}
