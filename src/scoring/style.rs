//! How one player plays: steady, syncopated, soft or strong.

use super::Playing;
use super::curves::{bell, doubtful_mean, ease, ramp};
use super::pulse::{Pulse, phase, wrapped};
use crate::model::Style;

/// Mean velocities from not soft to fully soft, and from not strong to fully strong.
const SOFT_VELOCITY: (f32, f32) = (75.0, 40.0);
const STRONG_VELOCITY: (f32, f32) = (70.0, 112.0);
/// How surely the playing keeps a beat, from not at all to well enough to play against.
const HAS_BEAT: (f32, f32) = (0.1, 0.3);
/// How far the logarithms of two gaps may differ and still be even.
const EVEN_TOLERANCE: f32 = 0.22;
/// The mean likeness of successive gaps, from random to steady.
const EVEN_GAPS: (f32, f32) = (0.25, 0.85);
/// What a sure beat is worth as steadiness when its gaps are uneven, as in a shuffle.
const SURE_BEAT_WORTH: f32 = 0.7;
const SURE_BEAT: (f32, f32) = (0.25, 0.8);
/// An onset within this many beats of one is on it.
const ON_THE_BEAT: f32 = 0.125;
/// The share of loudness that falls against the beat, from straight to fully syncopated.
const AGAINST_THE_BEAT: (f32, f32) = (0.04, 0.28);
/// A style changes slowly, so that a species is not called and sent away by turns.
const LAG_S: f32 = 2.0;

/// Moves all of `style` but `together` towards what is being played.
pub fn listen(style: &mut Style, playing: &Playing<'_>, pulse: &Pulse, elapsed_s: f32) {
    let velocities = playing.judged().iter().map(|o| (o.velocity, o.weight));
    let velocity = doubtful_mean(velocities, 0.0);
    let sureness = pulse.keeps(pulse.beat_s);
    let syncopated = syncopation(playing, pulse) * ramp(sureness, HAS_BEAT.0, HAS_BEAT.1);
    let sure = SURE_BEAT_WORTH * ramp(sureness, SURE_BEAT.0, SURE_BEAT.1);
    let steady = even_gaps(playing).max(sure) * (1.0 - syncopated / 2.0);
    let soft = ramp(velocity, SOFT_VELOCITY.0, SOFT_VELOCITY.1);
    let strong = ramp(velocity, STRONG_VELOCITY.0, STRONG_VELOCITY.1);
    for (quality, heard) in [
        (&mut style.steady, steady),
        (&mut style.syncopated, syncopated),
        (&mut style.soft, soft),
        (&mut style.strong, strong),
    ] {
        ease(quality, heard, elapsed_s, LAG_S);
    }
}

fn even_gaps(playing: &Playing<'_>) -> f32 {
    let pairs = playing.gaps().zip(playing.gaps().skip(1));
    let alike = pairs.map(|((before_s, _), (gap_s, weight))| {
        (bell((gap_s / before_s).ln(), EVEN_TOLERANCE), weight)
    });
    ramp(doubtful_mean(alike, 1.0), EVEN_GAPS.0, EVEN_GAPS.1)
}

/// An onset off the beat is syncopated by as much as it outweighs the beat that follows it.
fn syncopation(playing: &Playing<'_>, pulse: &Pulse) -> f32 {
    let onsets = playing.judged();
    // Only music can show that someone plays nothing but off-beats.
    let music = (playing.music())
        .map(|beat| ((60.0 / beat.bpm()) as f32, beat.count_at(playing.now())))
        .filter(|&(beat_s, _)| pulse.keeps(beat_s) > 0.8 * pulse.keeps(pulse.beat_s));
    let (beat_s, passed) = match music {
        Some((beat_s, count)) => (beat_s, count.rem_euclid(1.0) as f32),
        None => (pulse.beat_s, phase(onsets, pulse.beat_s, 0.0)),
    };
    let beats_ago = |age_s: f32| age_s / beat_s - passed;
    let shares = onsets.iter().enumerate().filter_map(|(index, onset)| {
        let place = beats_ago(onset.age_s);
        let loudness = onset.energy.sqrt();
        if wrapped(place).abs() <= ON_THE_BEAT {
            return Some((0.0, loudness * onset.weight));
        }
        let next_beat = place.floor();
        let answer = (onsets[index..].iter())
            .filter(|later| (beats_ago(later.age_s) - next_beat).abs() <= ON_THE_BEAT)
            .fold(0.0, |loudest, later| later.energy.sqrt().max(loudest));
        let answered_by_now = next_beat - ON_THE_BEAT > beats_ago(0.0);
        answered_by_now.then(|| ((1.0 - answer / loudness).max(0.0), loudness * onset.weight))
    });
    let share = doubtful_mean(shares, 0.0);
    ramp(share, AGAINST_THE_BEAT.0, AGAINST_THE_BEAT.1)
}
