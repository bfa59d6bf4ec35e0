//! A person as the picture and the exports see them.

use glam::Vec2;

use crate::config::Gesture;
use crate::model::StationId;

/// Every share is in 0..1 and changes smoothly, so that a pose is a movement and never a swap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PersonView {
    /// An id that is never reused within one crowd.
    pub id: u64,
    /// The body's centre on the ground; over the seat when seated.
    pub position: Vec2,
    /// One step ago the person was at `position - velocity * STEP_SECONDS`.
    pub velocity: Vec2,
    /// The way that the body faces, in radians anticlockwise from +x.
    pub heading: f32,
    /// Where the head looks, in radians from `heading`.
    pub head_turn: f32,
    pub height_m: f32,
    /// The whole distance walked, which drives the stride.
    pub walked_m: f32,
    /// How visible the person is. They fade in and out at a gate.
    pub presence: f32,
    pub seated: f32,
    pub gesture: Gesture,
    /// How far the hands are into the gesture.
    pub gesturing: f32,
    /// Loops of the gesture so far. A drummer's hand lands at every half.
    pub gesture_loops: f32,
    /// How they keep the beat of the drum that they listen to: 1 is nodding, 2 clapping and 3 dancing.
    pub groove: f32,
    pub listens_to: Option<StationId>,
    pub applauding: f32,
    pub chatting: f32,
    /// How far the person is into gazing up at the sky.
    pub gazing: f32,
    pub pointing: f32,
}

impl PersonView {
    pub fn is_child(&self) -> bool {
        is_child_height(self.height_m)
    }
}

pub fn is_child_height(height_m: f32) -> bool {
    height_m < 1.45
}
