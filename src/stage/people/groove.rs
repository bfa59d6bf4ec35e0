//! How a listener keeps a player's beat: with the head, then the hands, then the whole body.
//! Lengths are in their own height, with x forward, y left and z up.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use crate::crowd::PersonView;
use crate::model::smoothstep;
use crate::stage::paint::{mix, quirk};
use crate::stage::view::DrawContext;
use crate::visit::CircleView;

/// Above this tempo they move on every second beat.
const FASTEST_BPM: f64 = 150.0;

#[derive(Clone, Copy)]
pub struct Groove {
    /// How far the head has dropped, and the hips.
    pub nod: f32,
    pub dip: f32,
    /// To the left, in about -1..1.
    pub sway: f32,
    /// Each in 0..1.
    clapping: f32,
    hands_apart: f32,
    hands_up: f32,
    dancing: f32,
}

impl Groove {
    pub const NONE: Self = Self {
        nod: 0.0,
        dip: 0.0,
        sway: 0.0,
        clapping: 0.0,
        hands_apart: 0.0,
        hands_up: 0.0,
        dancing: 0.0,
    };

    pub fn of(person: &PersonView, circle: &CircleView, context: &DrawContext) -> Self {
        let Some(station) = person
            .listens_to
            .filter(|_| person.groove > 0.0)
            .map(|it| it.index())
        else {
            return Self::NONE;
        };
        let game = circle.clapping[station];
        let [nodding, clapping, dancing] =
            [0.0, 1.0, 2.0].map(|from| smoothstep(from, from + 1.0, person.groove));
        let (joined, zest) = (
            game.joined * nodding,
            mix(0.5, 1.0, context.motion()) * if person.is_child() { 1.4 } else { 1.0 },
        );
        let beats = if context.beats[station].bpm() > FASTEST_BPM {
            4.0
        } else {
            2.0
        };
        let pair = context.through_beats_of(station, beats) + 0.03 * (quirk(person.id, 21) - 0.5);
        // 0 on the beat. It comes down hard and turns gently at the top, as a ball does.
        let lift = mix((TAU * pair).sin().abs(), game.hands_apart, joined);
        let (dancing, hand) = (
            dancing * (1.0 - joined),
            (quirk(person.id, 22) - 0.5).signum(),
        );
        Self {
            nod: 0.026 * nodding * (1.0 - lift),
            dip: zest * (0.012 * nodding + 0.04 * dancing) * (0.5 * PI * lift).cos(),
            sway: zest
                * (0.25 * nodding * (1.0 - joined) + 1.2 * dancing)
                * (TAU * pair).cos()
                * hand,
            clapping: clapping.max(joined),
            hands_apart: lift,
            hands_up: joined * mix(0.35, 1.0, circle.gale),
            dancing,
        }
    }

    /// How far the foot on this `side` leaves its place. A dancer lifts the one that has no weight on it.
    pub fn step(&self, side: f32) -> Vec3 {
        Vec3::new(0.03, 0.04 * side, 0.07)
            * self.dancing
            * (-side * self.sway).clamp(0.0, 1.0).powi(2)
    }

    /// Where the hand on this `side` is, which would else be `at_rest`.
    pub fn hand(&self, side: f32, at_rest: Vec3, chest: Vec3) -> Vec3 {
        let clap = Vec3::new(
            0.18,
            side * (0.012 + 0.17 * self.hands_apart),
            -0.05 + 0.36 * self.hands_up,
        );
        let dance = Vec3::new(
            0.08,
            side * 0.2 + 0.08 * self.sway,
            0.16 + 0.13 * (side * self.sway).clamp(-1.0, 1.0),
        );
        at_rest.lerp(chest + clap.lerp(dance, self.dancing), self.clapping)
    }
}
