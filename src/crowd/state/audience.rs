//! The places from which people listen to each drum, and how strongly its playing draws them.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::crowd::plaza::{FloorPoint, PlazaLayout};
use crate::model::{Micros, Performer, Ratings, Stroke};

/// The rows of the half ring in which listeners stand behind a drum.
const ROWS_M: [f32; 3] = [3.0, 3.9, 4.8];
const SHOULDER_TO_SHOULDER_M: f32 = 1.0;
/// The ring stays open right behind the drum, where its guide is seen: half the gap's width, and its depth.
const GAP_M: Vec2 = Vec2::new(1.3, 4.4);
/// A circle game draws at least as a player of this merit does.
const GAME_DRAW: f32 = 0.55;
/// The share of the crowd that one perfect drummer holds, and that all together can.
const SHARE_FOR_ONE: f32 = 0.35;
const SHARE_FOR_ALL: f32 = 0.65;
/// The crowd is less taken with its own drumming.
const OWN_DRUMMING: f32 = 0.3;
const FAINTEST_DRAW: f32 = 0.12;
/// A drummer has stopped after this long without a stroke.
const SILENCE: Micros = Micros::from_millis(2500);

/// One drum, as the crowd hears it.
#[derive(Clone, Debug, Default)]
pub struct Pitch {
    pub places: Vec<FloorPoint>,
    pub taken: Vec<bool>,
    pub listeners: usize,
    last_stroke: Option<Micros>,
    /// The merit of the playing while it lasts, in 0..1.
    pub draw: f32,
    pub is_in_a_game: bool,
}

#[derive(Clone, Debug)]
pub struct Audience {
    pub pitches: Vec<Pitch>,
    crowd_size: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Listening {
    pub pitch: usize,
    pub place: usize,
    pub interest_s: f32,
    /// How long the listener stays once the playing no longer holds them.
    pub linger_s: f32,
    pub applause_s: f32,
    /// The best playing that the listener has heard since they last applauded.
    pub impression: f32,
}

impl Audience {
    pub fn new(plaza: &PlazaLayout, crowd_size: usize) -> Self {
        let mut pitches: Vec<Pitch> = Vec::new();
        for &drum in &plaza.drums {
            let nearest_drum = |at: Vec2| {
                let theirs = |other: &Vec2| other.distance(at) < drum.distance(at) - 0.5;
                !plaza.drums.iter().any(theirs)
            };
            let unclaimed = |at: Vec2| {
                let mut claimed = pitches.iter().flat_map(|pitch| &pitch.places);
                claimed.all(|place| place.at.distance(at) > SHOULDER_TO_SHOULDER_M * 0.8)
            };
            let places: Vec<FloorPoint> = rows_round(drum)
                .filter(|&at| {
                    nearest_drum(at)
                        && unclaimed(at)
                        && is_in_the_half_ring(at - drum, plaza.behind(drum))
                })
                .filter(|&at| !plaza.upstages_a_drum(at) && !plaza.is_in_the_way(at))
                .filter(|&at| {
                    plaza.masonry.is_in_sight(at, drum) || !plaza.masonry.has_room(drum, 0.0)
                })
                .filter_map(|at| plaza.place(at))
                .collect();
            pitches.push(Pitch {
                taken: vec![false; places.len()],
                places,
                ..Pitch::default()
            });
        }
        Self {
            pitches,
            crowd_size: crowd_size as f32,
        }
    }

    pub fn on_stroke(&mut self, stroke: &Stroke) {
        if let Some(pitch) = self.pitches.get_mut(stroke.station.index()) {
            pitch.last_stroke = Some(stroke.time);
        }
    }

    pub fn update_draws(&mut self, now: Micros, ratings: &Ratings) {
        for (pitch, rating) in self.pitches.iter_mut().zip(&ratings.stations) {
            let playing = pitch.last_stroke.is_some_and(|last| now - last < SILENCE);
            let draw = rating.merit
                * match rating.performer {
                    Performer::Visitor => 1.0,
                    Performer::Crowd => OWN_DRUMMING,
                };
            pitch.draw = if playing && draw >= FAINTEST_DRAW {
                draw
            } else {
                0.0
            };
            pitch.draw = pitch.draw.max(GAME_DRAW * f32::from(pitch.is_in_a_game));
        }
    }

    pub fn best_drum(&self, plaza: &PlazaLayout) -> Option<Vec2> {
        let pitches = self.pitches.iter().zip(&plaza.drums);
        let best = pitches.max_by(|a, b| a.0.draw.total_cmp(&b.0.draw));
        best.filter(|(pitch, _)| pitch.draw > 0.0)
            .map(|(_, &at)| at)
    }

    /// How many listeners a drum can hold: more for the better player.
    pub fn deserved(&self, pitch: usize) -> f32 {
        let all: f32 = self.pitches.iter().map(|pitch| pitch.draw).sum();
        let share = SHARE_FOR_ONE.min(SHARE_FOR_ALL / all.max(FAINTEST_DRAW));
        let Pitch { draw, places, .. } = &self.pitches[pitch];
        draw * (share * self.crowd_size).min(places.len() as f32)
    }

    pub fn release(&mut self, listening: &Listening) {
        let pitch = &mut self.pitches[listening.pitch];
        pitch.taken[listening.place] = false;
        pitch.listeners -= 1;
    }

    #[cfg(test)]
    pub fn places_taken(&self) -> usize {
        let taken = self.pitches.iter().flat_map(|pitch| &pitch.taken);
        taken.filter(|&&taken| taken).count()
    }
}

/// `off` is from the drum, and `behind` the way that its player looks.
fn is_in_the_half_ring(off: Vec2, behind: Vec2) -> bool {
    let (aside_m, back_m) = (behind.perp_dot(off).abs(), behind.dot(off));
    back_m > 0.0 && (aside_m > GAP_M.x || back_m > GAP_M.y)
}

/// Places in rows round a drum, staggered so that they do not look drawn with compasses.
fn rows_round(drum: Vec2) -> impl Iterator<Item = Vec2> {
    ROWS_M.into_iter().flat_map(move |row_m| {
        let count = (TAU * row_m / SHOULDER_TO_SHOULDER_M) as usize;
        (0..count).map(move |place| {
            let stagger_m = 0.14 * (place as f32 * 2.4 + drum.x).sin();
            drum + Vec2::from_angle(TAU * place as f32 / count as f32 + row_m) * (row_m + stagger_m)
        })
    })
}
