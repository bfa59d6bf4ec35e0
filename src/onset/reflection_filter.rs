//! A stroke, come back from the walls.
//!
//! A ghost note can be as soft and as early as an echo. But an echo is a copy of its stroke, and
//! follows every other stroke too, at a delay more exact than any hand's.

use std::collections::VecDeque;

use super::decibels::{self, NO_POWER};
use super::walls::Reflection;
use super::waveform::{Waveform, dot, energy, points_in};

const REMEMBERED: usize = 24;
const LONGEST_DELAY: i64 = points_in(2000);
const COMPARED: i64 = points_in(7);
/// An echo is softer, and so is announced later in its attack than its stroke was.
const ANNOUNCED_WITHIN: std::ops::Range<i64> = points_in(-4)..points_in(12);
/// A wall gives back at most this much of a stroke's energy,
const LOUDEST_SHARE: f32 = 0.25;
/// and even a cathedral loses this much more in each second.
const DECAY_DB: f32 = 10.0;
/// The copy must explain this much of what is new in the sound,
const COPIED_SHARE: f32 = 0.45;
/// and with no other stroke to ask, this much of all of it.
const COPIED_SHARE_ALONE: f32 = 0.33;
/// The other strokes must have come back at least this strongly, against the copy in hand,
const CONFIRMING_GAIN: f32 = 0.55;
/// within this many points of its delay.
const SLACK: i64 = 2;
/// They tell nothing unless their echoes would make up this much of what followed them.
const TELLING: f32 = 0.1;

/// The part of the sound in hand that repeats an earlier one.
struct Repeat {
    energy: f32,
    delay: i64,
    gain: f32,
}

/// The places of the latest strokes, newest first.
#[derive(Default)]
pub struct ReflectionFilter(VecDeque<i64>);

impl ReflectionFilter {
    pub fn struck(&mut self, place: i64) {
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front(place);
    }

    /// The echo that the attack which has reached `now` is, if it is one.
    pub fn explains(&self, sound: &Waveform, now: i64) -> Option<Reflection> {
        let heard = energy(sound.before(now, COMPARED));
        let before = energy(sound.before(now - points_in(12), COMPARED));
        let fresh = (heard - before).max(0.5 * heard);
        let its_echo = |&stroke: &i64| {
            let loudness = energy(sound.before(stroke + points_in(3), points_in(12)));
            let seconds = (now - stroke) as f32 / points_in(1000) as f32;
            let most = loudness * LOUDEST_SHARE * decibels::to_power(-DECAY_DB * seconds);
            let repeat = (most > heard).then(|| likest(sound, stroke, now));
            repeat.flatten().filter(|repeat| {
                repeat.energy > fresh * COPIED_SHARE
                    && (self.others_confirm(sound, stroke, repeat, now))
                        .unwrap_or(repeat.energy > heard * COPIED_SHARE_ALONE)
            })
        };
        let in_reach = |stroke: &&i64| now - **stroke < LONGEST_DELAY;
        let Repeat { delay, gain, .. } = self.0.iter().take_while(in_reach).find_map(its_echo)?;
        Some(Reflection { delay, gain })
    }

    /// Whether the other strokes came back alike, unless they are too few or soft to tell.
    fn others_confirm(
        &self,
        sound: &Waveform,
        stroke: i64,
        repeat: &Repeat,
        now: i64,
    ) -> Option<bool> {
        let (mut sent, mut returned) = (0.0, [0.0; 2 * SLACK as usize + 1]);
        let ends = self
            .0
            .iter()
            .filter(|other| **other != stroke)
            .map(|other| other + points_in(4));
        for end in ends.filter(|end| end + repeat.delay + points_in(1) < now) {
            let attack = sound.before(end, points_in(9));
            let back = |off: i64| sound.before(end + repeat.delay + off, points_in(9));
            // One whose echo fell under a louder sound tells little.
            let weight = 1.0 / (energy(back(0)) + repeat.gain.powi(2) * energy(attack) + NO_POWER);
            sent += weight * energy(attack);
            for (sum, off) in returned.iter_mut().zip(-SLACK..) {
                *sum += weight * dot(attack, back(off));
            }
        }
        let confirms = |sum: &f32| sum / sent / repeat.gain > CONFIRMING_GAIN;
        (sent * repeat.gain.powi(2) > TELLING).then(|| returned.iter().any(confirms))
    }
}

/// The best match for the sound up to `now` within the attack of `stroke`.
fn likest(sound: &Waveform, stroke: i64, now: i64) -> Option<Repeat> {
    let heard = sound.before(now, COMPARED);
    let least = energy(heard) / LOUDEST_SHARE;
    let mut sent = energy(sound.before(stroke + ANNOUNCED_WITHIN.start, COMPARED));
    let mut repeat_of = |end: i64| {
        let slid = sound.before(end + 1, COMPARED + 1);
        sent += slid[COMPARED as usize].powi(2) - slid[0].powi(2);
        let shared = dot(&slid[1..], heard);
        (sent > least).then(|| Repeat {
            energy: shared * shared / sent,
            delay: now - end - 1,
            gain: shared / sent,
        })
    };
    let repeats = ANNOUNCED_WITHIN.filter_map(|off| repeat_of(stroke + off));
    repeats.max_by(|a, b| a.energy.total_cmp(&b.energy))
}
