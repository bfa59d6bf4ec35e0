//! What a simulated drummer plays: a simple figure on the shared beat.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::model::{Beat, Micros, Rng, Source, StationId, Stroke};

/// One bar in eighths: `L` is the low voice, `h` the high one.
const FIGURES: [&[u8; 8]; 6] = [
    b"L.h.LLh.",
    b"L.hhL.h.",
    b"L..hL.h.",
    b"L.h.L.hh",
    b"Lh.hL.h.",
    b"L.hL.Lh.",
];
const LOW_NOTE: u8 = 36;
const HIGH_NOTE: u8 = 38;
const LOW_VELOCITY: u8 = 54;
const HIGH_VELOCITY: u8 = 42;
/// Strokes are announced this early, so that they can sound on time.
const NOTICE: Micros = Micros::from_millis(34);
/// The time for the drummer's hands to rise before the first stroke.
const READYING: Micros = Micros::from_millis(400);
/// Above this tempo a figure is played at half speed.
const FASTEST_BPM: f64 = 135.0;

#[derive(Clone, Debug)]
pub struct Rhythm {
    station: StationId,
    figure: &'static [u8; 8],
    /// 2, or 1 at a fast tempo. It is set when the first stroke is planned.
    ticks_per_beat: f64,
    /// The next stroke, in ticks of the beat's count.
    next_tick: Option<i64>,
    /// Landings of a hand so far. Its fraction is the way to the next.
    landings: f32,
    announced: u32,
    last_announced: Micros,
}

impl Rhythm {
    pub fn new(station: StationId, rng: &mut Rng) -> Self {
        Self {
            station,
            figure: FIGURES.choose(rng).unwrap_or(&FIGURES[0]),
            ticks_per_beat: 2.0,
            next_tick: None,
            landings: 0.0,
            announced: 0,
            last_announced: Micros::ZERO,
        }
    }

    /// The drum gesture's loop count: a hand lands at every half.
    pub fn gesture_loops(&self) -> f32 {
        self.landings / 2.0
    }

    pub fn step(&mut self, now: Micros, beat: &Beat, rng: &mut Rng) -> Option<Stroke> {
        // The beat's count starts afresh when the music changes.
        let lost = |&tick: &i64| !(-0.1..4.0).contains(&(self.time_of(tick, beat) - now).seconds());
        let tick = self
            .next_tick
            .filter(|tick| !lost(tick))
            .unwrap_or_else(|| {
                self.ticks_per_beat = if beat.bpm > FASTEST_BPM { 1.0 } else { 2.0 };
                self.sounding_after((beat.count_at(now + READYING) * self.ticks_per_beat) as i64)
            });
        self.next_tick = Some(tick);
        let time = self.time_of(tick, beat);
        self.move_hands(now, time);
        if time > now + NOTICE {
            return None;
        }
        self.next_tick = Some(self.sounding_after(tick));
        (self.announced, self.last_announced) = (self.announced + 1, time);
        let (note, velocity) = match self.letter(tick) {
            b'L' => (LOW_NOTE, LOW_VELOCITY),
            _ => (HIGH_NOTE, HIGH_VELOCITY),
        };
        Some(Stroke {
            time: time.max(now),
            station: self.station,
            note,
            velocity: rng.random_range(velocity - 5..=velocity + 5),
            source: Source::Crowd,
        })
    }

    fn move_hands(&mut self, now: Micros, next: Micros) {
        let (landing, at) = if self.announced > 0 && now <= self.last_announced {
            (self.announced, self.last_announced)
        } else {
            (self.announced + 1, next)
        };
        let step_s = Micros::of_step(1).seconds();
        let share = step_s / (step_s + (at - now).seconds().max(0.0));
        self.landings += (landing as f32 - self.landings) * share as f32;
    }

    fn letter(&self, tick: i64) -> u8 {
        self.figure[tick.rem_euclid(8) as usize]
    }

    fn sounding_after(&self, tick: i64) -> i64 {
        let sounding = (tick + 1..tick + 8).find(|&tick| self.letter(tick) != b'.');
        sounding.unwrap_or(tick + 8)
    }

    fn time_of(&self, tick: i64, beat: &Beat) -> Micros {
        let beats = tick as f64 / self.ticks_per_beat - beat.count;
        beat.at + Micros::from_seconds(beats * 60.0 / beat.bpm)
    }
}
