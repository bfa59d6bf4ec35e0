//! What a heuristic is shown: one player's last few seconds.

use super::curves::{doubtful_mean, ramp};
use super::faint;
use crate::model::{Beat, Micros, Stroke};

/// Strokes this close are heard as one: two limbs, a flam, crosstalk, a pad that fires twice.
const MERGED_WITHIN: Micros = Micros::from_millis(35);
/// So that a buzz does not merge into one endless onset.
const LONGEST_ONSET: Micros = Micros::from_millis(55);
/// A stroke under this share of the loudest in its onset may be crosstalk, and is no voice.
const VOICE_SHARE: f32 = 0.55;
/// A silence up to this long is a rest.
const LONGEST_REST_S: f32 = 1.6;
/// After this silence the player has left.
pub const GONE_AFTER_S: f32 = 6.0;
/// Onsets count less with age, and not at all from here.
const JUDGED_S: f32 = 8.0;

/// Strokes that are heard as one.
#[derive(Clone, Copy, Debug)]
pub struct Onset {
    /// How long before now.
    pub age_s: f32,
    /// The velocity of its loudest stroke.
    pub velocity: f32,
    /// The sum of its strokes' squared velocities, with 1 for one full stroke.
    pub energy: f32,
    /// A bit for each note in it.
    pub voices: u128,
    /// How many strokes gave those notes.
    pub limbs: usize,
    /// How much it counts in the verdict, by its age.
    pub weight: f32,
}

impl Onset {
    /// 1 for one full stroke.
    pub fn loudness(&self) -> f32 {
        self.energy.sqrt()
    }

    fn of(strokes: &[Stroke], now: Micros, latest: Micros) -> Self {
        let velocity = |stroke: &Stroke| f32::from(stroke.velocity.clamp(1, 127));
        let energy = |stroke: &Stroke| (velocity(stroke) / 127.0).powi(2);
        let age_s = |time: Micros| (now - time).seconds() as f32;
        let loudest = strokes.iter().map(velocity).fold(0.0, f32::max);
        let voices = strokes
            .iter()
            .filter(|stroke| velocity(stroke) >= VOICE_SHARE * loudest);
        let centre_s = doubtful_mean(strokes.iter().map(|s| (age_s(s.time), energy(s))), 0.0);
        Self {
            age_s: centre_s,
            velocity: loudest,
            energy: strokes.iter().map(energy).sum(),
            voices: (voices.clone()).fold(0, |bits, stroke| bits | 1 << (stroke.note % 128)),
            limbs: voices.count(),
            // Aged from the latest stroke, so that a rest changes no verdict.
            weight: ramp(centre_s - age_s(latest), JUDGED_S, JUDGED_S / 4.0),
        }
    }
}

/// One player's recent playing, as a [`Heuristic`](super::Heuristic) sees it.
#[derive(Debug)]
pub struct Playing<'a> {
    now: Micros,
    strokes: &'a [Stroke],
    music: Option<Beat>,
    /// Oldest first.
    pub(super) onsets: Vec<Onset>,
}

impl<'a> Playing<'a> {
    /// The playing that `strokes` make up. They must be in order of time, and none after `now`.
    pub(super) fn new(now: Micros, strokes: &'a [Stroke], music: Option<Beat>) -> Self {
        let meant = faint::meant(strokes);
        let latest = meant.last().map_or(now, |stroke| stroke.time);
        let mut onsets = Vec::with_capacity(strokes.len());
        let mut rest = &meant[..];
        while let Some(first) = rest.first() {
            let merged = rest.windows(2).take_while(|pair| {
                pair[1].time - pair[0].time <= MERGED_WITHIN
                    && pair[1].time - first.time <= LONGEST_ONSET
            });
            let (together, later) = rest.split_at(1 + merged.count());
            onsets.push(Onset::of(together, now, latest));
            rest = later;
        }
        Self {
            now,
            strokes,
            music,
            onsets,
        }
    }

    /// The moment of the verdict.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// The strokes of the last 16 s, oldest first. Empty after 6 s of silence. While two players
    /// take turns, each has the strokes of both.
    pub fn strokes(&self) -> &'a [Stroke] {
        self.strokes
    }

    /// The beat of the music as it is heard, if any is playing. A band that waits plays none.
    pub fn music(&self) -> Option<Beat> {
        self.music
    }

    /// 1 while the player plays or rests, fading to 0 as a silence grows.
    pub(super) fn presence(&self) -> f32 {
        self.presence_through(LONGEST_REST_S)
    }

    /// The same for a player whose rests may be longer than others'.
    pub(super) fn presence_through(&self, rest_s: f32) -> f32 {
        let rest_s = rest_s.clamp(LONGEST_REST_S, GONE_AFTER_S - 0.5);
        let latest = self.onsets.last();
        latest.map_or(0.0, |onset| ramp(onset.age_s, GONE_AFTER_S, rest_s))
    }

    /// The onsets that still have weight.
    pub(super) fn judged(&self) -> &[Onset] {
        &self.onsets[self.onsets.partition_point(|onset| onset.weight <= 0.0)..]
    }

    /// The length of each gap between judged onsets in seconds, with its weight.
    pub(super) fn gaps(&self) -> impl Iterator<Item = (f32, f32)> {
        let pairs = self.judged().windows(2);
        pairs.map(|pair| (pair[0].age_s - pair[1].age_s, pair[1].weight))
    }

    /// The length of every gap, also between onsets that are too old to have weight.
    pub(super) fn all_gaps_s(&self) -> impl Iterator<Item = f32> {
        let pairs = self.onsets.array_windows();
        pairs.map(|[first, second]| first.age_s - second.age_s)
    }

    /// Onsets a second, or 0 before the second onset.
    pub(super) fn pace_hz(&self) -> f32 {
        let gap_s = doubtful_mean(self.gaps(), 0.0);
        if gap_s > 0.0 { gap_s.recip() } else { 0.0 }
    }
}
