//! How to count a player's strokes: which of them are beats, where the bar begins, and whether a
//! beat falls into two or three.
//!
//! Each way to count is scored by a weighted sum of what it finds in each part of its bar.
//! `scripts/metre/fit.sh` fits the weights, so a change here needs new ones.

use super::beat_pattern::BEAT;
use super::sound::{KICK, OnsetSound, PEDAL, SNARE};
use crate::scoring::curves::{bell, wrapped};

/// The lengths that a beat may have, in the places' twelfths and in seconds.
const LENGTHS: [i32; 8] = [6, 8, 9, 12, 16, 18, 24, 36];
const BEAT_S: std::ops::Range<f32> = 0.28..1.25;
/// Three quicker beats are one, of a jig.
const QUICKEST_WALTZ_S: f32 = 0.325;
const USUAL_BEAT_S: f32 = 0.55;
/// In beats. Counting back to her first onset is not exact.
const BEGAN_SPREAD: f32 = 0.2;
/// An onset counts less with age, over about this long.
const MEMORY_S: f32 = 12.0;

/// The four beats of a bar, the half beat after each, and the three beats of a waltz. Then its half
/// beats, the two sixteenths, the two triplets, and anywhere else.
const PARTS: usize = 17;
const WALTZ: usize = 8;
const THIRDS: [usize; 2] = [14, 15];
/// See `Survey::of`.
const TRAITS: usize = 8;
pub const TERMS: usize = PARTS * TRAITS + 16;

/// For one drum and for a kit, in the order of `Survey::terms`.
static WEIGHTS: [[f32; TERMS]; 2] = include!("metre_weights.in");

/// An onset at its place, in twelfths of the tracker's beat.
#[derive(Clone, Copy)]
pub struct Struck {
    pub place: i32,
    pub sound: OnsetSound,
}

/// One way to count, in places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub length: i32,
    pub downbeat: i32,
    pub beats: u8,
}

impl Count {
    fn part(self, place: i32) -> usize {
        let in_bar = (place - self.downbeat).rem_euclid(self.length * i32::from(self.beats));
        let (beat, past) = (
            (in_bar / self.length) as usize,
            in_bar % self.length * BEAT as i32,
        );
        match (past % self.length, past / self.length, self.beats) {
            (0, 0, 4) => beat,
            (0, 6, 4) => 4 + beat,
            (0, 0, _) => WALTZ + beat,
            (0, 6, _) => 11,
            (0, 3, _) => 12,
            (0, 9, _) => 13,
            (0, 4, _) => THIRDS[0],
            (0, 8, _) => THIRDS[1],
            _ => PARTS - 1,
        }
    }
}

/// What any way to count is judged on.
pub struct Survey {
    /// The latest first, each with its traits times its weight.
    onsets: Vec<(i32, [f32; TRAITS])>,
    place_s: f32,
    /// The weight of all the places that have passed, with an onset or without.
    places: f32,
    /// Where her very first onset was, and how much that still counts. Most people begin on a downbeat,
    /// but a drummer who opens with no kick or crash is leading into one.
    first: (f32, f32),
    /// For each length, how well the playing repeats after one, two, three, four, six and eight beats.
    repeats: [[f32; 6]; LENGTHS.len()],
    pub is_kit: bool,
}

impl Survey {
    /// `struck` has the latest first, and she began `playing_s` before that, with the `opening`.
    pub fn of(
        struck: &[Struck],
        beat_s: f32,
        (opening, playing_s): (&OnsetSound, f32),
    ) -> Option<Self> {
        let (latest, oldest) = (struck.first()?.place, struck.last()?.place);
        let (place_s, is_kit) = (beat_s / BEAT as f32, struck[0].sound.is_kit);
        let weight = |place: i32| ((place - latest) as f32 * place_s / MEMORY_S).exp();
        let gap = |newer: usize| {
            let pair = struck.get(newer..newer.wrapping_add(2));
            pair.map(|pair| ((pair[0].place - pair[1].place).clamp(2, 36) as f32).ln())
        };
        let traits = |(index, Struck { place, sound }): (usize, &Struck)| {
            let (after, before) = (gap(index.wrapping_sub(1)), gap(index));
            let growth = |newer: Option<f32>, older: Option<f32>| {
                newer.zip(older).map_or(0.0, |(a, b)| a - b)
            };
            // A long note after a short one is heard as a beat.
            let lengthens = growth(after, before);
            let [a, b, c, d, e] = if is_kit {
                let [kick, snare, pedal] = [KICK, SNARE, PEDAL].map(|mark| sound.marks[mark]);
                [kick, snare, pedal, sound.has_crash, sound.has_cymbal].map(f32::from)
            } else {
                // One drum has only the shape of its figure.
                let (next, last) = (gap(index.wrapping_sub(2)), gap(index + 1));
                let (ahead, behind) = (growth(next, after), growth(before, last));
                [lengthens.abs(), ahead, ahead.abs(), behind, behind.abs()]
            };
            let traits = [
                1.0,
                2.0 * sound.loudness.ln().clamp(-1.0, 0.6),
                lengthens,
                a,
                b,
                c,
                d,
                e,
            ];
            (*place, traits.map(|it| it * weight(*place)))
        };
        let mut onsets: Vec<_> = struck.iter().enumerate().map(traits).collect();
        // Twice the evidence makes a count surer, but not twice as sure.
        let total = sum(onsets.iter().map(|it| &it.1));
        let scale = (total[0] + 2.0).sqrt().recip();
        for (_, traits) in &mut onsets {
            traits[1] -= total[1] / total[0] * traits[0];
            *traits = traits.map(|it| it * scale);
        }
        let repeats =
            LENGTHS.map(|length| [1, 2, 3, 4, 6, 8].map(|beats| repeats(struck, beats * length)));
        Some(Self {
            onsets,
            place_s,
            places: (1.0 - weight(oldest)) * MEMORY_S / place_s * scale,
            first: (
                latest as f32 - playing_s / place_s,
                (-playing_s / MEMORY_S).exp() * f32::from(!is_kit || opening.is_weighty),
            ),
            repeats,
            is_kit,
        })
    }

    /// Every way to count in which some onset is on a beat. Those that share their beats come together.
    pub fn counts(&self) -> impl Iterator<Item = Count> {
        // A beat holds a whole number of her shortest steps.
        let is_step =
            |step: &i32| (self.onsets.iter()).all(|it| (it.0 - self.onsets[0].0) % step == 0);
        let step = [12, 6, 4, 3].into_iter().find(is_step).unwrap_or(1);
        let lengths = LENGTHS.into_iter().filter(move |length| length % step == 0);
        let lengths = lengths.filter(|length| BEAT_S.contains(&self.beat_s(*length)));
        lengths.flat_map(move |length| {
            let phases =
                (self.onsets.iter()).fold(0_u64, |bits, it| bits | 1 << it.0.rem_euclid(length));
            let phases = (0..length).filter(move |phase| phases >> phase & 1 == 1);
            phases.flat_map(move |phase| {
                [(4, 0), (4, 1), (4, 2), (4, 3), (3, 0), (3, 1), (3, 2)]
                    .map(|(beats, beat)| Count {
                        length,
                        downbeat: phase + beat * length,
                        beats,
                    })
                    .into_iter()
                    .filter(move |it| it.beats == 4 || self.beat_s(length) > QUICKEST_WALTZ_S)
            })
        })
    }

    pub fn beat_s(&self, length: i32) -> f32 {
        length as f32 * self.place_s
    }

    /// The logarithm of the odds of a count.
    pub fn score(&self, count: Count) -> f32 {
        let pairs = self
            .terms(count)
            .into_iter()
            .zip(WEIGHTS[usize::from(self.is_kit)]);
        pairs.map(|(term, weight)| term * weight).sum()
    }

    /// Whether a beat falls into three, as in 6/8, with its middle third played too.
    pub fn is_compound(&self, count: Count) -> bool {
        let parts = self.parts(count).map(|it| it[0]);
        let halves: f32 = parts[4..WALTZ].iter().chain(&parts[11..THIRDS[0]]).sum();
        parts[THIRDS[0]] > (0.3 * self.places / count.length as f32).max(halves)
    }

    fn parts(&self, count: Count) -> [[f32; TRAITS]; PARTS] {
        let mut parts = [[0.0; TRAITS]; PARTS];
        for (place, traits) in &self.onsets {
            let part = &mut parts[count.part(*place)];
            *part = sum([&*part, traits].into_iter());
        }
        parts
    }

    pub fn terms(&self, count: Count) -> [f32; TERMS] {
        let Count { length, beats, .. } = count;
        let slowness = (self.beat_s(length) / USUAL_BEAT_S).ln();
        let index = LENGTHS.iter().position(|it| *it == length).unwrap_or(0);
        let [one, two, three, four, six, eight] = self.repeats[index];
        let (bar, two_bars) = if beats == 3 {
            (three, six)
        } else {
            (four, eight)
        };
        let began = (self.first.0 - count.downbeat as f32) / length as f32;
        let began_on =
            |every: f32| self.first.1 * bell(wrapped(began / every) * every, BEGAN_SPREAD);
        let is_waltz = f32::from(beats == 3);
        let is_the_trackers = length == BEAT as i32;
        let others: [f32; TERMS - PARTS * TRAITS] = [
            one,
            two,
            bar,
            two_bars,
            two * is_waltz,
            self.places / length as f32,
            slowness,
            slowness.powi(2),
            slowness.powi(3),
            is_waltz,
            is_waltz * slowness,
            is_waltz * self.places / length as f32,
            f32::from(is_the_trackers),
            f32::from(is_the_trackers && count.downbeat % length == 0),
            began_on(beats.into()),
            began_on(1.0),
        ];
        let mut terms = [0.0; TERMS];
        terms[..PARTS * TRAITS].copy_from_slice(self.parts(count).as_flattened());
        terms[PARTS * TRAITS..].copy_from_slice(&others);
        terms
    }
}

fn sum<'a>(traits: impl Iterator<Item = &'a [f32; TRAITS]>) -> [f32; TRAITS] {
    traits.fold([0.0; TRAITS], |sum, it| {
        std::array::from_fn(|index| sum[index] + it[index])
    })
}

/// How much more than chance the onsets sound like those `lag` places before.
fn repeats(struck: &[Struck], lag: i32) -> f32 {
    let (mut earlier, mut tried, mut likeness) = (struck.iter().peekable(), 0.0, 0.0);
    for onset in struck {
        while earlier.next_if(|it| it.place > onset.place - lag).is_some() {}
        let Some(other) = earlier.peek() else { break };
        let (one, two) = (onset.sound, other.sound);
        let differences = [KICK, SNARE].map(|mark| f32::from(one.marks[mark] != two.marks[mark]));
        tried += 1.0;
        likeness += f32::from(other.place == onset.place - lag)
            * (one.loudness.min(two.loudness) / one.loudness.max(two.loudness))
            * (1.0 - 0.5 * differences.iter().sum::<f32>());
    }
    4.0 * (likeness - 0.55 * tried) / (tried + 6.0)
}
