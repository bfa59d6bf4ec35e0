//! What a guide has to show at one moment. Call and echo and the circle games share one language:
//! the bird on the drum means "watch", a hand means "you", and a hollow light waits for her stroke.

use crate::model::Micros;

/// From the decision to call until the first tap: one leap from the perch.
pub const LEAP: Micros = Micros::from_millis(450);
pub const MOST_LIGHTS: usize = 10;
/// Slow, so that an invitation is not taken for a phrase.
const PAT: Micros = Micros::from_millis(1100);

/// A moment, with its velocity.
pub type Accent = (Micros, u8);

#[derive(Default)]
pub struct Prompt {
    /// It has its visitor's whole attention.
    pub has_stage: bool,
    pub is_on_drum: bool,
    /// Its head is cocked, for an answer.
    pub heeds: bool,
    /// It lands at each, on the drum or on its perch.
    pub hops: Vec<Accent>,
    pub hand: Option<Hand>,
    pub lights: Vec<Light>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hand {
    /// How far it is from one landing on the drum to the next, 0..1.
    pub through: f32,
    /// 1 for an ordinary stroke.
    pub force: f32,
    /// It is held up, to say "stop".
    pub halts: bool,
}

#[derive(Clone, Copy)]
pub struct Light {
    /// Seconds from the middle of the row.
    pub place_s: f32,
    pub size: f32,
    pub is_risen: bool,
    pub is_filled: bool,
    /// How near its stroke is, 0..1.
    pub due: f32,
}

impl Hand {
    /// It pats the drum until she begins.
    pub fn inviting(now: Micros) -> Self {
        Self {
            through: now.0.rem_euclid(PAT.0) as f32 / PAT.0 as f32,
            force: 1.0,
            halts: false,
        }
    }

    /// It lands at each of `strokes`, and is only there within `reach` of one.
    pub fn striking(now: Micros, strokes: &[Accent], reach: Micros) -> Option<Self> {
        let next = strokes.partition_point(|(time, _)| *time <= now);
        let [last, next] = [next.wrapping_sub(1), next].map(|at| strokes.get(at));
        let (until, velocity) = match (last, next) {
            (_, Some(next)) if next.0 - now <= reach => *next,
            (Some(last), _) if now - last.0 <= reach => (last.0 + reach + reach, last.1),
            _ => return None,
        };
        let earliest = until - reach - reach;
        let from = last.map_or(earliest, |last| last.0.max(earliest));
        Some(Self {
            through: (now - from).0 as f32 / (until - from).0 as f32,
            force: f32::from(velocity) / 100.0,
            halts: false,
        })
    }
}
