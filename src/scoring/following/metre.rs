//! Where the bar begins, and whether it has three beats or four.

use super::beat_pattern::BEAT;
use super::sound::{KICK, OnsetSound, SNARE};

/// For each beat of a bar, how much more often than another it has an onset, a kick and a snare.
const FOUR: [[f32; 3]; 4] = [
    [0.37, 0.8, -1.23],
    [-0.092, -0.35, 0.54],
    [-0.095, -0.11, -0.52],
    [-0.12, -0.27, 0.56],
];
const THREE: [[f32; 3]; 3] = [[0.3, 1.0, -0.6], [-0.15, -0.5, 0.3], [-0.15, -0.5, 0.3]];
/// On one pad, loudness does what the kick does.
const ACCENT_WORTH: f32 = 3.0;
const CRASH_WORTH: f32 = 1.9;
/// Most people begin on a downbeat.
const FIRST_ONSET_WORTH: f32 = 2.4;
/// Repeating after three or six beats, and not after four or eight, speaks for three.
const REPEAT_WORTH: f32 = 1.6;
/// What three must prove beyond four, and any bar beyond the one that the band plays.
const THREE_NEEDS: f32 = 4.0;
const CHANGE_NEEDS: f32 = 3.6;
const MOST_BEATS: usize = 32;

/// An onset at its place, in twelfths of a beat.
#[derive(Clone, Copy)]
pub struct Struck {
    pub place: i32,
    pub sound: OnsetSound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metre {
    pub beats: u8,
    /// One of the downbeats, in the beats that places count.
    pub downbeat: i32,
}

/// The bar that suits `struck` best, which has the latest onset first. Where it shows none,
/// `present` stays.
pub fn of(struck: &[Struck], present: Option<Metre>) -> Option<Metre> {
    let oldest = struck.first()?.place - MOST_BEATS as i32 * BEAT as i32;
    let recent = &struck[..struck.partition_point(|onset| onset.place > oldest)];
    let first = recent
        .last()
        .filter(|_| present.is_none())
        .map(|onset| onset.place);
    let for_three =
        REPEAT_WORTH * (repeats(recent, [3, 6]) - repeats(recent, [4, 8])) - THREE_NEEDS;
    let worth = |metre: &Metre| {
        let bar = i32::from(metre.beats) * BEAT as i32;
        let is_downbeat = |place: i32| (place - metre.downbeat * BEAT as i32) % bar == 0;
        let is_present = present
            .is_some_and(|it| it.beats == metre.beats && is_downbeat(it.downbeat * BEAT as i32));
        marked(recent, *metre)
            + FIRST_ONSET_WORTH * f32::from(first.is_some_and(is_downbeat))
            + CHANGE_NEEDS * f32::from(is_present)
            + for_three * f32::from(metre.beats == 3)
    };
    let all = [3, 4]
        .into_iter()
        .flat_map(|beats| (0..beats.into()).map(move |downbeat| Metre { beats, downbeat }));
    all.max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

/// How well the sounds on the beats fit a bar.
fn marked(struck: &[Struck], metre: Metre) -> f32 {
    let table: &[[f32; 3]] = if metre.beats == 3 { &THREE } else { &FOUR };
    let is_kit = struck.iter().any(|onset| onset.sound.marks[KICK]);
    let on_beats = || struck.iter().filter(|onset| onset.place % BEAT as i32 == 0);
    let usual =
        on_beats().map(|onset| onset.sound.loudness).sum::<f32>() / on_beats().count() as f32;
    let each = on_beats().map(|Struck { place, sound }| {
        let beat = (place / BEAT as i32 - metre.downbeat).rem_euclid(metre.beats.into());
        let [onset, kick, snare] = table[beat as usize];
        let drums = if is_kit {
            kick * f32::from(sound.marks[KICK]) + snare * f32::from(sound.marks[SNARE])
        } else {
            kick * ACCENT_WORTH * (sound.loudness / usual - 1.0)
        };
        onset + drums + CRASH_WORTH * f32::from(sound.has_crash && beat == 0)
    });
    each.sum()
}

/// How many onsets sound like the one so many beats before. Each lag has the same onsets to try.
fn repeats(struck: &[Struck], lags: [i32; 2]) -> f32 {
    let Some(oldest) = struck.last() else {
        return 0.0;
    };
    let tried = struck
        .iter()
        .filter(|onset| onset.place - oldest.place >= 8 * BEAT as i32);
    let likeness = |onset: &Struck, lag: i32| {
        let place = onset.place - lag * BEAT as i32;
        let earlier = struck.iter().find(|other| other.place == place);
        earlier.map_or(0.0, |Struck { sound, .. }| {
            let (one, other) = (sound.loudness, onset.sound.loudness);
            let differences =
                [KICK, SNARE].map(|mark| f32::from(sound.marks[mark] != onset.sound.marks[mark]));
            one.min(other) / one.max(other) * (1.0 - 0.5 * differences.iter().sum::<f32>())
        })
    };
    tried
        .map(|onset| likeness(onset, lags[0]).midpoint(likeness(onset, lags[1])))
        .sum()
}
