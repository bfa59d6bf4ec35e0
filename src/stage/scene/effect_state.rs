//! What the picture remembers of the playing: recent strokes, and ratings eased for the eye.

use std::collections::VecDeque;

use crate::flock::FigurePose;
use crate::model::{
    Act, Attendance, MAX_STATIONS, Micros, Ratings, STEP_SECONDS, Stroke, follow_share, slide,
    smoothstep,
};
use crate::music::Pads;

/// Strokes closer than this make one mark, which bounds the light of a roll or a flood.
const MERGE: Micros = Micros::from_millis(90);
/// With `MERGE`, enough for every mark to fade before it is forgotten.
const MARKS_KEPT: usize = 28;
const FLASH_S: f32 = 0.15;
const MERIT_EASING_S: f32 = 0.7;
const HUSH_EASING_S: f32 = 6.0;
const NIGHTFALL_S: f32 = 4.0;
const RADIANCE_S: f32 = 2.5;
/// A drum takes this long to turn back from a kit, and into one.
const KIT_S: [f32; 2] = [1.5, 0.5];
/// The silence after which the caption returns.
const IDLE_AFTER: Micros = Micros::from_millis(12_000);
const CAPTION_FADE_S: f32 = 1.5;

/// A stroke, as it is drawn.
#[derive(Clone, Copy)]
pub struct Mark {
    pub time: Micros,
    /// 0..1.
    pub force: f32,
    /// Differs from mark to mark.
    pub number: u64,
}

#[derive(Clone, Default)]
pub struct StationEffects {
    marks: VecDeque<Mark>,
    last_stroke: Option<Micros>,
    pub merit: f32,
    /// How busy the drum has been in the last seconds, 0..1.
    pub energy: f32,
    pads: Pads,
    /// How far its drum has turned into a whole kit, 0..1.
    pub kit: f32,
    /// How far the finale's figure is into a bow to it, 0..1.
    pub honour: f32,
}

impl StationEffects {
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

#[derive(Clone, Default)]
pub struct EffectState {
    pub players: [StationEffects; MAX_STATIONS],
    /// How far the evening has dimmed for good playing, 0..1.
    pub hush: f32,
    /// How far night has fallen for a finale, 0..1.
    pub nightfall: f32,
    /// How far the sky has lit up for the blossom's flight, 0..1.
    pub radiance: f32,
    /// 1 while the blossom is in the air, and people are part of the picture again.
    pub wonder: f32,
    /// When the blossom of the present finale took flight.
    pub flight_began: Option<Micros>,
    /// 1 while visitors play, 0 when they have gone.
    pub company: f32,
    marks_made: u64,
}

impl EffectState {
    pub fn new(seed: u64) -> Self {
        Self {
            marks_made: u64::from(seed as u32) << 16,
            ..Self::default()
        }
    }

    pub fn on_stroke(&mut self, stroke: &Stroke) {
        let force = 0.45 + 0.55 * f32::from(stroke.velocity.min(127)) / 127.0;
        let player = &mut self.players[stroke.station.index()];
        player.last_stroke = Some(stroke.time);
        player.pads.strike(stroke);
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

    pub fn follow_bows(&mut self, figure: Option<FigurePose>) {
        for (index, player) in self.players.iter_mut().enumerate() {
            let hers = figure.filter(|pose| pose.bows_to.is_some_and(|it| it.index() == index));
            follow_share(
                &mut player.honour,
                hers.map_or(0.0, |pose| 1.3 * pose.bow),
                0.25,
            );
        }
    }

    pub fn step(
        &mut self,
        time: Micros,
        ratings: &Ratings,
        attendance: &Attendance,
        act: Option<Act>,
    ) {
        for (player, rating) in self.players.iter_mut().zip(&ratings.stations) {
            let busy = player.marks(time, 1.5).count() as f32 / 5.0;
            follow_share(&mut player.merit, rating.merit, MERIT_EASING_S);
            follow_share(&mut player.energy, busy, 1.0);
            slide(&mut player.kit, player.pads.is_kit(time), KIT_S);
        }
        let finest = self
            .players
            .iter()
            .map(|player| player.merit)
            .fold(0.0, f32::max);
        let hush = act.map_or(smoothstep(0.2, 0.65, finest), |act| {
            f32::from(act < Act::Settling)
        });
        follow_share(&mut self.hush, hush, HUSH_EASING_S);
        let is_night = act.is_some_and(|act| act < Act::Flight);
        follow_share(
            &mut self.radiance,
            f32::from(act == Some(Act::Flight)),
            RADIANCE_S,
        );
        follow_share(&mut self.nightfall, f32::from(is_night), NIGHTFALL_S);
        follow_share(&mut self.wonder, f32::from(act >= Some(Act::Flight)), 1.0);
        self.flight_began = (act >= Some(Act::Flight)).then(|| self.flight_began.unwrap_or(time));
        let playing = attendance.has_visitor(time, IDLE_AFTER);
        let towards = if playing { 1.0 } else { -1.0 };
        self.company = (self.company + towards * STEP_SECONDS / CAPTION_FADE_S).clamp(0.0, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Source, StationId};

    #[test]
    fn a_flood_leaves_few_marks_and_still_lights_the_drum() {
        let mut effects = EffectState::default();
        let station = StationId::from_index(0);
        for time in (0..100_000).map(|count| Micros(count * 100)) {
            effects.on_stroke(&Stroke {
                time,
                station,
                note: 38,
                velocity: 127,
                source: Source::Midi,
            });
            assert_eq!(effects.players[0].struck(time), 1.0);
        }
        assert_eq!(effects.players[0].marks.len(), MARKS_KEPT);
    }
}
