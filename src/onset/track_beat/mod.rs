//! Finds the beat of a whole recording, if it keeps a steady one.

mod novelty;
mod periodicity;

use self::novelty::Novelty;
use self::periodicity::Periodicity;
use crate::model::TrackBeat;

/// No more of a track is heard, which bounds the memory taken.
const LONGEST_S: usize = 30 * 60;
/// Fewer beats than this show no tempo.
const FEWEST_BEATS: f64 = 3.9;
/// A beat is cut into this many parts, to compare one stretch of the track with the rest.
const PARTS: usize = 48;
/// A stretch keeps the beat if its parts correlate this well, and so must this share of the track.
const ALIKE: f32 = 0.4;
const STEADY_SHARE: f32 = 0.7;
/// A tempo is taken for a rounder one if the whole track moves by less than this.
const UNSEEN_S: f64 = 0.006;
/// A typed tempo agrees with the track's if it is this near, as a share.
const AGREES: f64 = 0.001;
/// A sound this near to a beat is on it.
const ON_BEAT_S: f64 = 0.035;
/// Most tracks begin on a beat, so the place of their first sound counts this much more.
const FIRST_SOUND_WORTH: f32 = 1.5;

/// What is known of a track beforehand.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// These two rule.
    pub typed_bpm: Option<f64>,
    pub typed_first_beat_s: Option<f64>,
    /// This only chooses among tempos that the sound has.
    pub tagged_bpm: Option<f64>,
}

pub fn track_beat(mono: impl Iterator<Item = f32>, rate_hz: u32, hints: Hints) -> TrackBeat {
    let novelty = Novelty::of(mono.take(LONGEST_S * rate_hz as usize), rate_hz);
    let whole_beats =
        |bpm: f64| (novelty.seconds * bpm / 60.0).round().max(1.0) * 60.0 / novelty.seconds;
    let steady = Periodicity::of(&novelty)
        .tempos(hints.typed_bpm.or(hints.tagged_bpm))
        .find(|bpm| {
            novelty.seconds * bpm / 60.0 >= FEWEST_BEATS && is_steady(&novelty, 60.0 / bpm)
        });
    let own_bpm = steady.map(|bpm| {
        let is_near = |other: &f64| (other / bpm - 1.0).abs() * novelty.seconds < UNSEEN_S;
        let round = Some(bpm.round()).filter(|round| (round / bpm - 1.0).abs() < AGREES / 2.0);
        let rounder = round.into_iter().chain([whole_beats(bpm)]).find(is_near);
        rounder.unwrap_or((bpm * 1000.0).round() / 1000.0)
    });
    let agreed = |own: f64| match hints.typed_bpm {
        None => Some(own),
        Some(typed) => [0.25, 1.0 / 3.0, 0.5, 1.0, 2.0, 3.0, 4.0]
            .into_iter()
            .map(|fold| own * fold)
            .find(|bpm| (bpm / typed - 1.0).abs() <= AGREES),
    };
    // With no beat, a whole number of them lets it loop without a gap.
    let any_bpm = || Some(whole_beats(TrackBeat::USUAL_BPM)).filter(|bpm| *bpm < 300.0);
    let found_first_beat_s =
        || own_bpm.map(|own| first_beat_s(&novelty, 60.0 / agreed(own).unwrap_or(own)));
    TrackBeat {
        bpm: (hints.typed_bpm.or(own_bpm).or_else(any_bpm)).unwrap_or(TrackBeat::USUAL_BPM),
        first_beat_s: (hints.typed_first_beat_s.or_else(found_first_beat_s)).unwrap_or(0.0),
        own_bpm,
        is_typed: hints.typed_bpm.is_some(),
        disagrees: own_bpm.is_some_and(|own| agreed(own).is_none()),
    }
}

/// The sum of `values` at each of `parts` places in a beat.
fn folded(values: &[f32], first: usize, frames_a_beat: f64, parts: usize) -> Vec<f32> {
    let mut sums = vec![0.0; parts];
    for (frame, value) in (first..).zip(values) {
        let place = (frame as f64 / frames_a_beat).fract() * parts as f64;
        sums[place as usize] += value * (1.0 - place.fract() as f32);
        sums[(place as usize + 1) % parts] += value * place.fract() as f32;
    }
    sums
}

/// Whether most of the track has its attacks in the same parts of the beat as the rest.
fn is_steady(novelty: &Novelty, beat_s: f64) -> bool {
    let beats = (novelty.seconds / beat_s / 4.0).floor().clamp(2.0, 16.0);
    let frames_a_beat = beat_s / novelty.frame_s;
    let length = (beats * frames_a_beat) as usize;
    let stretches = (0..).step_by(length).zip(novelty.attacks.chunks(length));
    let stretches: Vec<_> = stretches
        .map(|(first, values)| {
            let sums = folded(values, first, frames_a_beat, PARTS);
            let mean = sums.iter().sum::<f32>() / PARTS as f32;
            Vec::from_iter(sums.iter().map(|sum| sum - mean))
        })
        .collect();
    let whole: Vec<f32> = (0..PARTS)
        .map(|part| stretches.iter().map(|it| it[part]).sum())
        .collect();
    let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    // A quiet passage with few attacks says little either way.
    let weights = Vec::from_iter(
        novelty
            .attacks
            .chunks(length)
            .map(|it| it.iter().sum::<f32>()),
    );
    let all: f32 = weights.iter().sum();
    let is_alike = |(stretch, weight): &(&Vec<f32>, f32)| {
        let rest: Vec<f32> = whole
            .iter()
            .zip(*stretch)
            .map(|(all, own)| all - own)
            .collect();
        let size = product(&rest, &rest).sqrt();
        // At another tempo its attacks cancel out, and what is left may be alike by chance.
        let due = product(stretch, stretch)
            .sqrt()
            .max(size * weight / (all - weight));
        product(stretch, &rest) > ALIKE * due * size
    };
    let alike = stretches.iter().zip(weights).filter(is_alike);
    alike.map(|(_, weight)| weight).sum::<f32>() > STEADY_SHARE * all
}

/// The first beat that is not before the first sound.
fn first_beat_s(novelty: &Novelty, beat_s: f64) -> f64 {
    let frames_a_beat = beat_s / novelty.frame_s;
    let (parts, reach) = (
        frames_a_beat as usize,
        (ON_BEAT_S / novelty.frame_s) as usize,
    );
    let near = |part: usize| (part + parts - reach..=part + parts + reach).map(|it| it % parts);
    let time_s = |part: usize| part as f64 / parts as f64 * beat_s;
    let [attacks, weighty] =
        [&novelty.attacks, &novelty.weighty].map(|it| folded(it, 0, frames_a_beat, parts));
    let sum_near = |sums: &[f32], part: usize| near(part).map(|it| sums[it]).sum::<f32>();
    let worth = |part: usize| {
        let apart = ((time_s(part) - novelty.begins_s) / beat_s + 0.5).rem_euclid(1.0) - 0.5;
        let is_first = apart.abs() * beat_s < ON_BEAT_S;
        sum_near(&weighty, part) * if is_first { FIRST_SOUND_WORTH } else { 1.0 }
    };
    let roughly = (0..parts).max_by(|a, b| worth(*a).total_cmp(&worth(*b)));
    // Low sounds tell which place is the beat, and the sharpest tell when.
    let exactly = near(roughly.unwrap_or(0)).max_by(|a, b| attacks[*a].total_cmp(&attacks[*b]));
    let earliest_s = novelty.begins_s - ON_BEAT_S;
    let first_s = earliest_s + (time_s(exactly.unwrap_or(0)) - earliest_s).rem_euclid(beat_s);
    if first_s < UNSEEN_S {
        0.0
    } else {
        (first_s * 1000.0).round() / 1000.0
    }
}
