//! What a body is doing besides walking, eased so that every change is a movement.

use glam::Vec2;

use crate::config::Gesture;
use crate::crowd::walk::turn_between;
use crate::model::{STEP_SECONDS, StationId};

const FADE_SECONDS: f32 = 0.8;
const SIT_SECONDS: f32 = 1.1;
const HANDS_SECONDS: f32 = 0.45;
/// From standing to nodding, and from each way of keeping the beat to the next.
const GROOVE_SECONDS: f32 = 0.9;
const HEAD_EASE_SECONDS: f32 = 0.25;
const WIDEST_HEAD_TURN_RAD: f32 = 1.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BodyAction {
    #[default]
    None,
    Sitting,
    Gesturing,
    /// Keeping a player's beat: 1 is nodding, 2 clapping and 3 dancing.
    Grooving(u8),
    Applauding,
    Talking,
    /// Fading out at a gate.
    Vanishing,
}

/// What head and free hands make of the finale, whatever else a person is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Awe {
    #[default]
    None,
    Gazing,
    Pointing,
    Applauding,
}

/// `action`, `awe` and `looking_at` are intentions; the shares follow them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub action: BodyAction,
    pub awe: Awe,
    pub looking_at: Option<Vec2>,
    pub presence: f32,
    pub seated: f32,
    pub gesture: Gesture,
    pub gesturing: f32,
    pub gesture_loops: f32,
    pub groove: f32,
    pub listens_to: Option<StationId>,
    pub applauding: f32,
    pub chatting: f32,
    pub gazing: f32,
    pub pointing: f32,
    pub head_turn: f32,
    loops_per_s: f32,
    wanted_head_turn: f32,
}

impl Pose {
    pub fn begin_gesture(&mut self, gesture: Gesture, loop_seconds: f32) {
        (self.action, self.gesture) = (BodyAction::Gesturing, gesture);
        (self.gesture_loops, self.loops_per_s) = (0.0, loop_seconds.recip());
    }

    pub fn aim_head(&mut self, at: Vec2, heading: f32) {
        let turn_to = |sight: Vec2| turn_between(heading, (sight - at).to_angle());
        let turn = self.looking_at.map_or(0.0, turn_to);
        // What is right behind them is let go, or the head would whip from side to side.
        self.wanted_head_turn = if turn.abs() < 2.0 * WIDEST_HEAD_TURN_RAD {
            turn.clamp(-WIDEST_HEAD_TURN_RAD, WIDEST_HEAD_TURN_RAD)
        } else {
            0.0
        };
    }

    pub fn step(&mut self) {
        let fade = |share: &mut f32, on: bool, seconds: f32| {
            let change = if on { STEP_SECONDS } else { -STEP_SECONDS } / seconds;
            *share = (*share + change).clamp(0.0, 1.0);
        };
        let (action, awe) = (self.action, self.awe);
        fade(
            &mut self.presence,
            action != BodyAction::Vanishing,
            FADE_SECONDS,
        );
        fade(&mut self.seated, action == BodyAction::Sitting, SIT_SECONDS);
        fade(
            &mut self.gesturing,
            action == BodyAction::Gesturing,
            HANDS_SECONDS,
        );
        let wanted = match action {
            BodyAction::Grooving(level) if awe == Awe::None => f32::from(level),
            _ => 0.0,
        };
        self.groove += (wanted - self.groove)
            .clamp(-STEP_SECONDS / HANDS_SECONDS, STEP_SECONDS / GROOVE_SECONDS);
        let applauds =
            awe == Awe::Applauding || (action == BodyAction::Applauding && awe == Awe::None);
        fade(&mut self.applauding, applauds, HANDS_SECONDS);
        fade(&mut self.gazing, awe != Awe::None, FADE_SECONDS);
        fade(&mut self.pointing, awe == Awe::Pointing, HANDS_SECONDS);
        fade(
            &mut self.chatting,
            action == BodyAction::Talking,
            HANDS_SECONDS,
        );
        if self.gesturing > 0.0 {
            self.gesture_loops += self.loops_per_s * STEP_SECONDS;
        }
        let left = self.wanted_head_turn - self.head_turn;
        if left.abs() > 1e-3 {
            self.head_turn += left * (STEP_SECONDS / HEAD_EASE_SECONDS);
        }
    }
}
