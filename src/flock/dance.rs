//! What a flock makes of its player's strokes and of her bar.
//!
//! A bird cannot move far in one beat and stay graceful. So a stroke belongs to wings and bank,
//! and the bar, a roll and an accent to the flock's body.

use std::f32::consts::TAU;

use glam::Vec2;

use super::flight::CLIMB_LAG_SECONDS;
use crate::model::{Beat, Micros, STEP_SECONDS, Stroke, follow_share, smoothstep};

/// A stroke's wave takes this long to cross a flock, and this long to pass one bird.
const CROSSING_SECONDS: f32 = 0.3;
const PASSING_SECONDS: f32 = 0.2;
/// A wave is sampled at this many places, from the bird nearest the drum to the furthest.
pub const REACHES: usize = 32;
/// Strokes closer than this are one: two limbs, or a flam.
const TOGETHER: Micros = Micros::from_millis(40);
/// Strokes closer than this share a wave, so this many waves can be under way.
const WAVES_APART: Micros = Micros::from_millis(90);
const WAVES: usize = 7;
/// Waves shrink once the playing is louder than this many full strokes a second.
const MOST_DIN: f32 = 2.6;

/// A roll is this fast, in strokes a second, or at least `BRISK_HZ` and this much faster than usual.
const ROLL_HZ: f32 = 10.5;
const BRISK_HZ: f32 = 6.0;
const BRISKER: f32 = 1.6;
/// An accent is louder than the usual loud strokes by this part of the whole range.
const ACCENT: f32 = 0.15;
const BURST_SECONDS: f32 = 0.9;
/// Accents that come often are a groove. One has its full effect only this long after the last.
const ACCENTS_APART_SECONDS: (f32, f32) = (1.0, 4.0);
/// A rest is a silence this many times the usual long gap, and at least this long.
const REST_GAPS: f32 = 1.8;
const LEAST_REST_SECONDS: f32 = 0.6;
/// Accents and rests are heard only after this many strokes.
const SETTLING_STROKES: u8 = 4;
/// After this long, the next stroke is a newcomer's.
const FORGET_SECONDS: f32 = 8.0;

/// The swing with the bar, outwards and up, and the most acceleration that it may take.
const SWAY_M: Vec2 = Vec2::new(0.5, 0.75);
const SWAY_MPS2: Vec2 = Vec2::new(3.8, 6.4);
/// A bar shorter than this is too quick for a flock, which then swings once in two.
const SHORTEST_SWING_SECONDS: f32 = 1.45;
/// The part of the dance's movement that is left with `picture.calm`.
const CALM: f32 = 0.45;

/// What the flock's body is to do. Shares are in 0..1.
#[derive(Clone, Copy, Debug, Default)]
pub struct DanceFigure {
    pub tightness: f32,
    pub burst: f32,
    pub glide: f32,
    /// How firmly wings keep the pulse.
    pub in_step: f32,
    /// The flock's sway, outwards and up, and the velocity that a bird must aim for to follow it.
    pub sway_m: Vec2,
    pub sway_mps: Vec2,
}

/// How one station is being played. Plain data, so that the picture can take a copy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dance {
    pub figure: DanceFigure,
    /// When each wave began, and its size. Newest first.
    waves: [(Micros, f32); WAVES],
    habit: Habit,
    /// When the last burst began, and its size.
    accent: Option<(Micros, f32)>,
    swinging: f32,
    swings_in_two_bars: bool,
}

/// What is usual for this player.
#[derive(Clone, Copy, Debug, Default)]
struct Habit {
    last: Micros,
    strokes: u8,
    loud: f32,
    /// The squares of loudness, summed over about the last second.
    din: f32,
    /// Gaps between strokes: of the last few, of many, and the longer ones.
    recent_s: f32,
    usual_s: f32,
    long_s: f32,
}

impl Habit {
    fn silence_s(&self, now: Micros) -> f32 {
        (now - self.last).seconds() as f32
    }

    /// Takes in a stroke, and returns whether it is an accent.
    fn on_stroke(&mut self, time: Micros, loudness: f32) -> bool {
        let gap_s = self.silence_s(time);
        if self.strokes == 0 || gap_s > FORGET_SECONDS {
            *self = Self {
                last: time,
                strokes: 1,
                loud: loudness,
                din: loudness * loudness,
                recent_s: 0.3,
                usual_s: 0.5,
                long_s: 0.7,
            };
            return false;
        }
        let is_accent = self.strokes >= SETTLING_STROKES && loudness > self.loud + ACCENT;
        let follow = |value: &mut f32, to: f32, [down, up]: [f32; 2]| {
            *value += (to - *value) * if to < *value { down } else { up };
        };
        if time - self.last >= TOGETHER {
            follow(&mut self.recent_s, gap_s.min(0.3), [0.45, 0.45]);
            follow(
                &mut self.usual_s,
                gap_s.min(1.0),
                [0.25 * gap_s.min(1.0); 2],
            );
            follow(
                &mut self.long_s,
                gap_s.min(1.5),
                [0.25 * gap_s.min(1.0), 0.6],
            );
            self.din = self.din * (-gap_s).exp() + loudness * loudness;
            (self.last, self.strokes) = (time, self.strokes.saturating_add(1));
        }
        follow(&mut self.loud, loudness, [0.015, 0.4]);
        is_accent
    }

    /// Hammering would make the birds a strobe, so waves shrink as loud strokes crowd in.
    fn freshness(&self) -> f32 {
        (MOST_DIN / self.din).min(1.0)
    }

    fn is_rolling(&self, now: Micros) -> bool {
        let rate_hz = self.recent_s.max(self.silence_s(now) * 0.7).recip();
        self.strokes > 0 && (rate_hz > ROLL_HZ || rate_hz > BRISK_HZ.max(BRISKER / self.usual_s))
    }

    fn is_resting(&self, now: Micros) -> bool {
        self.strokes >= SETTLING_STROKES
            && self.silence_s(now) > LEAST_REST_SECONDS.max(REST_GAPS * self.long_s)
    }
}

impl Dance {
    pub fn on_stroke(&mut self, stroke: &Stroke) {
        // A stroke from a clock that ran ahead must not hold up all that follow.
        if self.habit.silence_s(stroke.time) < -1.0 {
            (self.habit, self.waves, self.accent) = Default::default();
        }
        let loudness = f32::from(stroke.velocity.min(127)) / 127.0;
        let is_accent = self.habit.on_stroke(stroke.time, loudness);
        if is_accent {
            let apart_s = self
                .accent
                .map_or(f32::MAX, |(at, _)| (stroke.time - at).seconds() as f32);
            let size = smoothstep(ACCENTS_APART_SECONDS.0, ACCENTS_APART_SECONDS.1, apart_s);
            if size > 0.0 {
                self.accent = Some((stroke.time, size));
                // It ends a roll, whose grip must not hold the burst back.
                (self.figure.tightness, self.habit.recent_s) = (0.0, self.habit.recent_s.max(0.2));
            }
        }
        let freshness = if is_accent {
            1.0
        } else {
            self.habit.freshness()
        };
        let size = (0.15 + 0.85 * loudness * loudness.sqrt()) * freshness;
        let (began, newest) = &mut self.waves[0];
        if *newest > 0.0 && stroke.time - *began < WAVES_APART {
            *newest = newest.max(size);
        } else {
            self.waves.rotate_right(1);
            self.waves[0] = (stroke.time, size);
        }
        self.figure.glide = 0.0;
    }

    /// Moves on by one step of the world, to `now`.
    pub fn step(&mut self, now: Micros, beat: &Beat, is_calm: bool) {
        let (figure, zest) = (&mut self.figure, zest(is_calm));
        let (is_rolling, is_resting) = (self.habit.is_rolling(now), self.habit.is_resting(now));
        let is_playing = self.habit.strokes >= SETTLING_STROKES && !is_resting;
        let has_pulse = f32::from(is_playing && !beat.is_waiting());
        follow_share(
            &mut figure.tightness,
            zest * f32::from(is_rolling),
            if is_rolling { 0.3 } else { 0.6 },
        );
        follow_share(&mut figure.glide, f32::from(is_resting), 0.12);
        follow_share(&mut figure.in_step, has_pulse, 0.4);
        follow_share(&mut self.swinging, zest * has_pulse, 0.8);
        figure.burst = self.accent.map_or(0.0, |(at, size)| {
            zest * size
                * smoothstep(
                    BURST_SECONDS,
                    0.4 * BURST_SECONDS,
                    (now - at).seconds() as f32,
                )
        });
        self.sway(now, beat);
    }

    /// Whether the station has been played in the last so many seconds.
    pub fn is_played_within(&self, seconds: f32, now: Micros) -> bool {
        self.habit.strokes > 0 && self.habit.silence_s(now) < seconds
    }

    /// The flock rises before the downbeat and swoops onto it.
    fn sway(&mut self, now: Micros, beat: &Beat) {
        /// The delay from a new steering target to the push that answers it.
        const REACTION_SECONDS: f32 = 6.0 * STEP_SECONDS;
        let bar_s = f32::from(beat.beats_in_bar()) * 60.0 / beat.bpm() as f32;
        let keeps = if self.swings_in_two_bars { 1.06 } else { 1.0 };
        self.swings_in_two_bars = bar_s < SHORTEST_SWING_SECONDS * keeps;
        let bars = 1.0 + f32::from(self.swings_in_two_bars);
        let rate = TAU / (bar_s * bars);
        let angle = TAU * (beat.bar_at(now) / f64::from(bars)).rem_euclid(1.0) as f32;
        let size_m = SWAY_M.min(SWAY_MPS2 / (rate * rate)) * self.swinging;
        let soon = Vec2::from_angle(angle + rate * REACTION_SECONDS);
        self.figure.sway_m = -size_m * angle.cos();
        self.figure.sway_mps =
            size_m * rate * (soon.y + rate * (CLIMB_LAG_SECONDS - REACTION_SECONDS) * soon.x);
    }

    /// How strongly the strokes' waves move a bird at `time`, in 0..1, from the nearest to the furthest.
    pub fn waves(&self, time: Micros, is_calm: bool) -> [f32; REACHES] {
        let mut sizes = [0.0_f32; REACHES];
        for (began, size) in self.waves {
            let age_s = (time - began).seconds() as f32;
            if !(0.0..CROSSING_SECONDS + PASSING_SECONDS).contains(&age_s) {
                continue;
            }
            for (reach, most) in sizes.iter_mut().enumerate() {
                let past_s = age_s - CROSSING_SECONDS * reach as f32 / (REACHES - 1) as f32;
                let passing =
                    smoothstep(-0.03, 0.0, past_s) * smoothstep(PASSING_SECONDS, 0.02, past_s);
                *most = most.max(size * zest(is_calm) * passing);
            }
        }
        sizes
    }
}

pub fn zest(is_calm: bool) -> f32 {
    if is_calm { CALM } else { 1.0 }
}
