//! How one player plays: steady, syncopated, soft or strong.

use super::Playing;
use super::curves::{approach, bell, doubtful_mean, ramp, wrapped};
use super::playing::Onset;
use super::pulse::{Pulse, phase};
use crate::model::Style;

/// Mean velocities from not soft to fully soft, and from not strong to fully strong.
const SOFT_VELOCITY: (f32, f32) = (78.0, 45.0);
const STRONG_VELOCITY: (f32, f32) = (70.0, 105.0);
/// How surely the playing keeps a beat, from not at all to well enough to play against.
const HAS_BEAT: (f32, f32) = (0.15, 0.33);
/// How far the logarithms of two gaps may differ and still be even.
const EVEN_TOLERANCE: f32 = 0.22;
/// The mean likeness of successive gaps, from random to steady.
const EVEN_GAPS: (f32, f32) = (0.2, 0.8);
/// What a sure beat is worth as steadiness when its gaps are uneven, as in a shuffle.
const SURE_BEAT_WORTH: f32 = 0.7;
const SURE_BEAT: (f32, f32) = (0.2, 0.6);
/// An onset within this many beats of one is on it.
const ON_THE_BEAT: f32 = 0.125;
/// What an off-beat is worth for a drum heard neither a beat earlier nor on the next beat.
const SURPRISE: f32 = 0.7;
/// The share of loudness that falls against the beat, from straight to fully syncopated.
const AGAINST_THE_BEAT: (f32, f32) = (0.05, 0.28);
/// A style changes slowly, so that a species is not called and sent away by turns.
const LAG_S: f32 = 2.0;

/// Moves all of `style` but `together` towards what is being played.
pub fn listen(style: &mut Style, playing: &Playing<'_>, pulse: &Pulse, elapsed_s: f32) {
    // Weighted by itself, so that ghost notes do not make a loud drummer soft.
    let velocities = playing
        .judged()
        .iter()
        .map(|o| (o.velocity, o.weight * o.velocity));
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
        approach(quality, heard, elapsed_s, LAG_S);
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
        None => (pulse.beat_s, phase(onsets, pulse.beat_s)),
    };
    let beats_ago = |age_s: f32| age_s / beat_s - passed;
    let at = |place: f32| {
        let near = move |onset: &&Onset| (beats_ago(onset.age_s) - place).abs() <= ON_THE_BEAT;
        onsets.iter().filter(near)
    };
    let shares = onsets.iter().filter_map(|onset| {
        let place = beats_ago(onset.age_s);
        let weight = onset.loudness() * onset.weight;
        if wrapped(place).abs() <= ON_THE_BEAT {
            return Some((0.0, weight));
        }
        let next_beat = place.floor();
        let answer = at(next_beat).map(Onset::loudness).fold(0.0, f32::max);
        let usual = (at(next_beat).chain(at(place + 1.0))).fold(0, |all, o| all | o.voices);
        let surprise = SURPRISE * f32::from(onset.voices & !usual != 0);
        let answered_by_now = next_beat - ON_THE_BEAT > beats_ago(0.0);
        answered_by_now.then(|| ((1.0 - answer / onset.loudness()).max(surprise), weight))
    });
    let share = doubtful_mean(shares, 0.0);
    ramp(share, AGAINST_THE_BEAT.0, AGAINST_THE_BEAT.1)
}
