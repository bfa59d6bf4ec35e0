//! What the picture remembers of the playing: recent strokes, and ratings eased for the eye.

use std::collections::VecDeque;

use super::curves::smoothstep;
use crate::model::{MAX_STATIONS, Micros, Ratings, STEP_SECONDS, Stroke};

/// Strokes closer than this make one mark, which bounds the light of a roll or a flood.
const MERGE: Micros = Micros::from_millis(90);
/// With `MERGE`, enough for every mark to fade before it is forgotten.
const MARKS_KEPT: usize = 28;
const FLASH_S: f32 = 0.15;
const MERIT_EASING_S: f32 = 0.7;
const HUSH_EASING_S: f32 = 6.0;
const BLOSSOM_OPENS_S: f32 = 7.0;
const BLOSSOM_CLOSES_S: f32 = 11.0;
/// The silence after which the caption returns.
const IDLE_AFTER: Micros = Micros::from_millis(12_000);
const CAPTION_FADE_S: f32 = 1.5;
const CURTAIN_S: f32 = 3.0;

/// A stroke, as it is drawn.
#[derive(Clone, Copy)]
pub struct Mark {
    pub time: Micros,
    /// 0..1.
    pub force: f32,
    /// Differs from mark to mark.
    pub number: u64,
}

#[derive(Default)]
pub struct Player {
    marks: VecDeque<Mark>,
    last_stroke: Option<Micros>,
    pub merit: f32,
    /// How much they are part of a group that has locked in.
    pub together: f32,
    /// How busy the drum has been in the last seconds, 0..1.
    pub energy: f32,
}

impl Player {
    /// Each mark younger than `life_s`, with the share of that life that it has lived.
    pub fn marks(&self, now: Micros, life_s: f32) -> impl Iterator<Item = (Mark, f32)> {
        let aged = move |mark: &Mark| (*mark, (now - mark.time).seconds().max(0.0) as f32 / life_s);
        self.marks.iter().map(aged).filter(|(_, age)| *age < 1.0)
    }

    /// 1 at a stroke, dying away.
    pub fn struck(&self, now: Micros) -> f32 {
        let fading = |time| (-(now - time).seconds().max(0.0) as f32 / FLASH_S).exp();
        self.last_stroke.map_or(0.0, fading)
    }
}

#[derive(Default)]
pub struct Impressions {
    pub players: [Player; MAX_STATIONS],
    /// How far the tree is in flower, 0..1.
    pub blossom: f32,
    /// How far the evening has dimmed for good playing, 0..1.
    pub hush: f32,
    /// 1 while visitors play, 0 when they have gone.
    pub company: f32,
    last_visitor: Option<Micros>,
    marks_made: u64,
}

impl Impressions {
    pub fn new(seed: u64) -> Self {
        Self {
            marks_made: u64::from(seed as u32) << 16,
            ..Self::default()
        }
    }

    pub fn hear(&mut self, stroke: &Stroke) {
        if stroke.is_real() {
            self.last_visitor = Some(stroke.time);
        }
        let force = 0.45 + 0.55 * f32::from(stroke.velocity.min(127)) / 127.0;
        let player = &mut self.players[stroke.station.index()];
        player.last_stroke = Some(stroke.time);
        match player.marks.back_mut() {
            Some(last) if stroke.time - last.time < MERGE => last.force = last.force.max(force),
            _ => {
                if player.marks.len() == MARKS_KEPT {
                    player.marks.pop_front();
                }
                self.marks_made += 1;
                player.marks.push_back(Mark {
                    time: stroke.time,
                    force,
                    number: self.marks_made,
                });
            }
        }
    }

    pub fn step(&mut self, time: Micros, ratings: &Ratings) {
        let follow = |value: &mut f32, target: f32, seconds: f32| {
            // A rating that is not a number must not stay in the picture for ever.
            let target = if target.is_finite() {
                target.clamp(0.0, 1.0)
            } else {
                0.0
            };
            *value += (target - *value) * STEP_SECONDS / seconds;
            if *value < 1e-4 && target == 0.0 {
                *value = 0.0;
            }
        };
        let mut best = [0.0f32; 2];
        for (player, rating) in self.players.iter_mut().zip(&ratings.stations) {
            let locked = smoothstep(0.25, 0.65, rating.style.together)
                * smoothstep(0.25, 0.55, rating.merit);
            let busy = player.marks(time, 1.5).count() as f32 / 5.0;
            follow(&mut player.merit, rating.merit, MERIT_EASING_S);
            follow(&mut player.energy, busy, 1.0);
            follow(
                &mut player.together,
                if rating.by_crowd { 0.0 } else { locked },
                1.5,
            );
            best = [
                best[0].max(player.together),
                best[1].max(best[0].min(player.together)),
            ];
        }
        let finest = self
            .players
            .iter()
            .map(|player| player.merit)
            .fold(0.0, f32::max);
        follow(&mut self.hush, smoothstep(0.35, 0.8, finest), HUSH_EASING_S);
        self.blossom += (best[1] - self.blossom).clamp(
            -STEP_SECONDS / BLOSSOM_CLOSES_S,
            STEP_SECONDS / BLOSSOM_OPENS_S,
        );
        let playing = self
            .last_visitor
            .is_some_and(|last| time - last < IDLE_AFTER);
        let towards = if playing { 1.0 } else { -1.0 };
        self.company = (self.company + towards * STEP_SECONDS / CAPTION_FADE_S).clamp(0.0, 1.0);
    }
}

/// The fade to black outside opening hours.
#[derive(Default)]
pub struct Curtain {
    last: Option<(Micros, f32)>,
}

impl Curtain {
    /// How much of the picture shows at `time`. The first frame does not fade.
    pub fn brightness(&mut self, time: Micros, open: bool) -> f32 {
        let target = f32::from(open);
        let (then, level) = self.last.unwrap_or((time, target));
        let stride = (time - then).seconds().abs() as f32 / CURTAIN_S;
        let level = target + (level - target).signum() * ((level - target).abs() - stride).max(0.0);
        self.last = Some((time, level));
        smoothstep(0.0, 1.0, level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Source, StationId};

    fn blossom_with(players: usize, by_crowd: bool) -> f32 {
        let (mut impressions, mut ratings) =
            (Impressions::default(), Ratings::silent(Micros::ZERO, 96.0));
        for rating in &mut ratings.stations[..players] {
            (rating.merit, rating.style.together, rating.by_crowd) = (0.8, 0.9, by_crowd);
        }
        (0..900).for_each(|step| impressions.step(Micros::of_step(step), &ratings));
        impressions.blossom
    }

    #[test]
    fn the_tree_flowers_only_for_two_or_more_visitors() {
        assert!(blossom_with(2, false) > 0.95);
        assert_eq!(blossom_with(1, false), 0.0);
        assert_eq!(blossom_with(4, true), 0.0);
    }

    #[test]
    fn a_flood_leaves_few_marks_and_still_lights_the_drum() {
        let mut impressions = Impressions::default();
        let station = StationId::from_index(0);
        for time in (0..100_000).map(|count| Micros(count * 100)) {
            impressions.hear(&Stroke {
                time,
                station,
                note: 38,
                velocity: 127,
                source: Source::Midi,
            });
            assert_eq!(impressions.players[0].struck(time), 1.0);
        }
        assert_eq!(impressions.players[0].marks.len(), MARKS_KEPT);
    }

    #[test]
    fn closing_fades_to_black_alike_at_any_frame_rate() {
        let after = |millis: i64, frame_ms: usize| {
            let mut curtain = Curtain::default();
            let frames = (0..=millis).step_by(frame_ms);
            frames.fold(1.0, |_, at| {
                curtain.brightness(Micros::from_millis(at), at == 0)
            })
        };
        assert!((after(1500, 5) - 0.5).abs() < 0.01 && (after(1500, 50) - 0.5).abs() < 0.01);
        assert_eq!(after(3100, 20), 0.0);
    }
}
